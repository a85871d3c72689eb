"""Prints the tables of docs/performance.md. Arguments pick sections: `make bench ONLY=dice`."""

import _thread
import importlib.metadata
import os
import platform
import random
import re
import subprocess
import sys
import threading
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import arrays
import baselines
import grading
import kernels
import memory
import pig_games
import snakes
import tournament
from kernels import random_jumps
from snakes import Board, Die, pig
from timing import COMPARISON, Table, best_of, compared, duration, fresh_processes

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import plain_homework


def one_thread(length: int, k: int, games: int) -> None:
    snakes.simulate_batch(length, k, games, workers=1, progress=False)


def peers() -> Table:
    """Batches of 42/5 on one thread, against the slower peers"""
    yield COMPARISON
    for peer, games in [(baselines.numpy_games, 100_000), (baselines.python_games, 5000)]:
        ours, theirs = best_of(partial(one_thread, 42, 5, 10**7), partial(peer, 42, 5, games))
        yield compared(f"`{peer.__name__}`", ours / 10**7, theirs / games, " a game")


def scaling() -> Table:
    """Two workers, against one"""
    yield COMPARISON
    for what, arguments in {
        "1,000,000 games of 100/5": (100, 5, 10**6),
        "10,000,000 games of 20/5": (20, 5, 10**7),
        "10,000 games of 300/10": (300, 10, 10_000),
        "1,000 games of 250/5": (250, 5, 1000),
        "10,000 small boards, 1,000 games each": (
            np.arange(2, 102)[:, None],
            np.arange(8, 108),
            1000,
        ),
    }.items():
        two, one = (
            partial(snakes.simulate_batch, *arguments, rng=1, workers=n, progress=False)
            for n in (2, 1)
        )
        yield compared(what, *best_of(two, one))
    with fresh_processes(2) as pair:
        halves = partial(pair.map, one_thread, [100] * 2, [5] * 2, [500_000] * 2)
        times = best_of(lambda: list(halves()), partial(one_thread, 100, 5, 10**6))
    yield compared("For comparison: the first, in two processes", *times)


def homework() -> Table:
    """The homework functions, against plain Python"""

    def repeat(function: Callable[..., object], arguments: tuple[int, ...], calls: int) -> None:
        random.seed(1)
        for _ in range(calls):
            function(*arguments)

    yield COMPARISON
    for name, arguments, calls in [
        ("analyze_game", (42, 5, 10_000), 1),
        ("simulate_game", (20, 5, False), 10_000),
        ("get_throw_total", (), 200_000),
    ]:
        rivals = (
            partial(repeat, getattr(module, name), arguments, calls)
            for module in (snakes, plain_homework)
        )
        ours, theirs = best_of(*rivals)
        yield compared(f"`{name}{arguments}`", ours / calls, theirs / calls)


def exact() -> Table:
    """Exact answers, against NumPy"""
    yield COMPARISON
    jumps = random_jumps(2000, 200)
    matrix = np.eye(2000) - Board(2000, jumps).transition_matrix()[:-1, :-1]
    solve = partial(np.linalg.solve, matrix, np.ones(2000))
    times = best_of(lambda: Board(2000, jumps).expected_turns(), solve)
    yield compared("Mean of 2,000 squares and 200 jumps; `linalg.solve`", *times)
    for length in (20, 100, 500):
        turns, draws = Board.homework(length, 5).distribution(), 10**7
        geometric = partial(np.random.default_rng().geometric, 1 / turns.mean(), draws)
        ours, theirs = best_of(partial(turns.rvs, draws), geometric)
        yield compared(f"`rvs` of {length}/5; `geometric`", ours / draws, theirs / draws, " a draw")


def far_quantiles() -> Table:
    """The median and the 99% point of a long board"""

    def find(length: int, k: int) -> None:
        Board.homework(length, k).distribution().ppf([0.5, 0.99])

    yield "", "Ours"
    for length, k in [(20_000, 1000), (30_000, 1000), (10**5, 100), (10**5, 1000), (10**6, 100)]:
        yield f"{length}/{k}", duration(*best_of(partial(find, length, k), rounds=1))


def seconds_to_stop(call: Callable[[], object]) -> float:
    threading.Timer(0.5, _thread.interrupt_main).start()
    began = time.perf_counter()
    try:
        call()
    except KeyboardInterrupt:
        return time.perf_counter() - began - 0.5
    raise AssertionError("the call was too short to interrupt")


def alone() -> Table:
    """Times with no peer"""
    yield "", "Ours"
    pits = dict.fromkeys(range(2, 100, 2), 1) | dict.fromkeys(range(102, 200, 2), 101)
    tangle, side = random_jumps(10_000, 1000), np.arange(1, 201)
    for what, call in {
        "10,000,000 games of 100/5, one thread": partial(one_thread, 100, 5, 10**7),
        "`expected_turns(100_000, 5)`": partial(snakes.expected_turns, 10**5, 5),
        "`expected_turns(1_000_000, 5)`": partial(snakes.expected_turns, 10**6, 5),
        "A 200 by 50 grid of `expected_turns`": partial(
            snakes.expected_turns, side[:, None], side[:50]
        ),
        "Mean of 10,000 squares and 1,000 jumps": lambda: Board(10_000, tangle).expected_turns(),
        "Median of 1000/5": lambda: Board.homework(1000, 5).distribution().median(),
        "Mean of a million squares with `again`": lambda: Board(
            10**6, die=Die(again=True)
        ).expected_turns(),
        "Showing a distribution that is slow to settle, in a notebook": lambda: (
            Board(200, pits, start=1, die=Die(6, True)).distribution()._repr_html_()
        ),
    }.items():
        yield what, duration(*best_of(call))
    yield "Solving Pig to 1,000", duration(timeit.timeit(partial(pig.optimal, 1000), number=1))
    long_calls = [
        partial(snakes.simulate_game, 530, 5),
        partial(snakes.simulate_batch, 150, 2, 600, progress=False),
        Board.homework(10**6, 10**4).distribution().median,
        partial(pig.optimal, 999),
    ]
    yield "Ctrl-C, at worst", duration(max(map(seconds_to_stop, long_calls)))


SECTIONS = {
    "kernels": kernels.homework_boards,
    "boards": kernels.other_boards,
    "small": arrays.small_batches,
    "arrays": arrays.arrays,
    "dice": kernels.dice,
    "pig": pig_games.batches,
    "few": kernels.few_games,
    "peers": peers,
    "scaling": scaling,
    "memory": memory.memory,
    "homework": homework,
    "exact": exact,
    "quantiles": far_quantiles,
    "optimal": pig_games.solver,
    "alone": alone,
    "grading": grading.classes,
    "tournament": tournament.one_class,
}
# These take minutes, and run only when they are named.
LONG_SECTIONS = {"large-tournament": tournament.ten_classes}


def cpu_name() -> str:
    if sys.platform == "linux":
        names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        return names[0] if names else platform.machine()
    if sys.platform == "darwin":
        return subprocess.check_output(
            ["sysctl", "-n", "machdep.cpu.brand_string"], text=True
        ).strip()
    return platform.processor()


def main() -> None:
    every = SECTIONS | LONG_SECTIONS
    if unknown := set(sys.argv[1:]) - set(every):
        sys.exit(f"no section {', '.join(unknown)}; there are {', '.join(every)}")
    versions = ", ".join(
        f"{name} {importlib.metadata.version(name)}" for name in ("NumPy", "Numba")
    )
    print(f"{cpu_name()}, {os.cpu_count()} cores, Python {platform.python_version()}, {versions}.")
    for name in sys.argv[1:] or SECTIONS:
        headings, *rows = every[name]()
        print(f"\n### {every[name].__doc__}\n")
        for cells in [headings, ["---"] * len(headings), *rows]:
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
