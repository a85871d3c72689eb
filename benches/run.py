"""Prints the tables of docs/performance.md. Arguments pick sections: `make bench ONLY=pig`."""

import _thread
import importlib.metadata
import multiprocessing
import os
import platform
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import baselines
import grading
import snakes
from snakes import Board, pig
from timing import Row, best_of, compared, duration

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import plain_homework

LEVELS = ["portable", "avx2", "avx512"]
KERNEL_GOALS = {
    (20, 5): (2.5, 7, 12),
    (42, 5): (2.5, 7, 20),
    (100, 5): (2.5, 9, 40),
    (1000, 100): (3, 3, 3),
}
SPAWN = multiprocessing.get_context("spawn")


def one_thread(length: int, k: int, games: int) -> None:
    snakes.simulate_batch(length, k, games, workers=1, progress=False)


def seconds_per_turn(length: int, k: int) -> tuple[float, float]:
    """Ours and the peer's, in a process whose SNAKES_SIMD is set."""
    mean = snakes.expected_turns(length, k)
    games = round(3e7 / mean)
    baselines.tuned_numba_games(length, k, 1)
    peer = partial(baselines.tuned_numba_games, length, k, games)
    ours, theirs = best_of(partial(one_thread, length, k, 5 * games), peer)
    return ours / (5 * games * mean), theirs / (games * mean)


def kernels() -> Iterator[Row]:
    """Batches on one thread, against `tuned_numba_games`"""
    for rank in reversed(range(LEVELS.index(snakes.simd_level()) + 1)):
        os.environ["SNAKES_SIMD"] = LEVELS[rank]
        with ProcessPoolExecutor(1, SPAWN) as child:
            for (length, k), goals in KERNEL_GOALS.items():
                times = child.submit(seconds_per_turn, length, k).result()
                yield compared(f"{length}/{k}, {LEVELS[rank]}", *times, goals[rank], " a turn")
        del os.environ["SNAKES_SIMD"]


def peers() -> Iterator[Row]:
    """Batches of 42/5 on one thread, against the slower peers"""
    for peer, games in [(baselines.numpy_games, 100_000), (baselines.python_games, 5000)]:
        ours, theirs = best_of(partial(one_thread, 42, 5, 10**7), partial(peer, 42, 5, games))
        yield compared(f"`{peer.__name__}`", ours / 10**7, theirs / games, None, " a game")


def scaling() -> Iterator[Row]:
    """Two workers, against one"""
    for what, arguments in {
        "5,000,000 games of 100/5": (100, 5, 5_000_000),
        "1,000 games of 256/5": (256, 5, 1000),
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
        yield compared(what, *best_of(two, one), 1.8)
    with ProcessPoolExecutor(2, SPAWN) as pair:
        halves = partial(pair.map, one_thread, [100] * 2, [5] * 2, [2_500_000] * 2)
        times = best_of(lambda: list(halves()), partial(one_thread, 100, 5, 5_000_000))
    yield compared("For comparison: the first, in two processes", *times, None)


def homework() -> Iterator[Row]:
    """The homework functions, against plain Python"""

    def repeat(function: Callable[..., object], arguments: tuple[int, ...], calls: int) -> None:
        random.seed(1)
        for _ in range(calls):
            function(*arguments)

    for name, arguments, calls, goal in [
        ("analyze_game", (42, 5, 10_000), 1, 60),
        ("simulate_game", (20, 5, False), 10_000, 4),
        ("get_throw_total", (), 200_000, 2),
    ]:
        rivals = (
            partial(repeat, getattr(module, name), arguments, calls)
            for module in (snakes, plain_homework)
        )
        ours, theirs = best_of(*rivals)
        yield compared(f"`{name}{arguments}`", ours / calls, theirs / calls, goal)


def random_jumps(length: int, count: int) -> dict[int, int]:
    generator = random.Random(1)
    return {head: generator.randrange(length) for head in generator.sample(range(1, length), count)}


def exact() -> Iterator[Row]:
    """Exact answers, against NumPy"""
    jumps = random_jumps(2000, 200)
    matrix = np.eye(2000) - Board(2000, jumps).transition_matrix()[:-1, :-1]
    solve = partial(np.linalg.solve, matrix, np.ones(2000))
    times = best_of(lambda: Board(2000, jumps).expected_turns(), solve)
    yield compared("Mean of 2,000 squares and 200 jumps; `linalg.solve`", *times, 30)
    for length in (20, 100, 500):
        turns, draws = Board.homework(length, 5).distribution(), 10**7
        geometric = partial(np.random.default_rng().geometric, 1 / turns.mean(), draws)
        ours, theirs = best_of(partial(turns.rvs, draws), geometric)
        yield compared(
            f"`rvs` of {length}/5; `geometric`", ours / draws, theirs / draws, 0.7, " a draw"
        )


def pig_speed() -> Iterator[Row]:
    """Pig, against Numba"""
    baselines.numba_pig_optimal(2)
    baselines.numba_pig_matches(1)
    code = "import timeit, snakes.pig; print(timeit.timeit(snakes.pig.optimal, number=1))"
    fresh = min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))
    (peer,) = best_of(partial(baselines.numba_pig_optimal, 100))
    yield compared("The first solve of goal 100; `numba_pig_optimal`", fresh, peer, 25)
    player, games = pig.hold_at(20), 10**6
    ours, theirs = best_of(
        partial(pig.simulate, player, player, games, workers=1, progress=False),
        partial(baselines.numba_pig_matches, games),
    )
    yield compared("One thread; `numba_pig_matches`", ours / games, theirs / games, 6, " a game")


def seconds_to_stop(call: Callable[[], object]) -> float:
    threading.Timer(0.5, _thread.interrupt_main).start()
    began = time.perf_counter()
    try:
        call()
    except KeyboardInterrupt:
        return time.perf_counter() - began - 0.5
    raise AssertionError("the call was too short to interrupt")


def alone() -> Iterator[Row]:
    """Times with no peer"""
    tangle, side = random_jumps(10_000, 1000), np.arange(1, 201)
    for what, call in {
        "1,000,000 games of 100/5, one thread": partial(one_thread, 100, 5, 10**6),
        "10,000,000 games of 100/5, one thread": partial(one_thread, 100, 5, 10**7),
        "`expected_turns(100_000, 5)`": partial(snakes.expected_turns, 10**5, 5),
        "`expected_turns(1_000_000, 5)`": partial(snakes.expected_turns, 10**6, 5),
        "A 200 by 50 grid of `expected_turns`": partial(
            snakes.expected_turns, side[:, None], side[:50]
        ),
        "Mean of 10,000 squares and 1,000 jumps": lambda: Board(10_000, tangle).expected_turns(),
        "Median of 1000/5": lambda: Board.homework(1000, 5).distribution().median(),
    }.items():
        yield Row(what, duration(*best_of(call)), "", "", "")
    yield Row(
        "Solving Pig to 1,000", duration(*best_of(partial(pig.optimal, 1000), rounds=1)), "", "", ""
    )
    long_calls = [
        partial(snakes.simulate_game, 530, 5),
        partial(snakes.simulate_batch, 150, 2, 600, progress=False),
        Board.homework(10**6, 10**4).distribution().median,
        partial(pig.optimal, 999),
    ]
    yield Row("Ctrl-C, at worst", duration(max(map(seconds_to_stop, long_calls))), "", "", "200 ms")
    yield Row("Grading 60 files", duration(grading.seconds_for_a_class()), "", "", "30 s")


SECTIONS = {
    "kernels": kernels,
    "peers": peers,
    "scaling": scaling,
    "homework": homework,
    "exact": exact,
    "pig": pig_speed,
    "alone": alone,
}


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
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"no section {', '.join(unknown)}; there are {', '.join(SECTIONS)}")
    versions = ", ".join(
        f"{name} {importlib.metadata.version(name)}" for name in ("NumPy", "Numba")
    )
    print(f"{cpu_name()}, {os.cpu_count()} cores, Python {platform.python_version()}, {versions}.")
    for name in sys.argv[1:] or SECTIONS:
        rows = [Row("", "Ours", "Peer", "Speed-up", "Goal"), Row(*["---"] * 5), *SECTIONS[name]()]
        columns = [column for column in zip(*rows, strict=True) if any(column[2:])]
        print(f"\n### {SECTIONS[name].__doc__}\n")
        for cells in zip(*columns, strict=True):
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
