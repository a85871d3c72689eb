"""Times calls against each other. Machines are noisy, so rivals take turns and the best counts."""

import contextlib
import io
import multiprocessing
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

ROUNDS = 3
SECONDS = 1.5

Row = tuple[str, ...]
Table = Iterator[Row]
"""The headings, and then the rows."""

COMPARISON = ("", "Ours", "Peer", "Speed-up")


def best_of(*calls: Callable[[], object], rounds: int = ROUNDS) -> list[float]:
    """The least seconds that each call took. Quick calls get more rounds, to fill `SECONDS`."""
    best, until = [float("inf")] * len(calls), time.perf_counter() + SECONDS
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        while rounds > 0 or time.perf_counter() < until:
            for index, call in enumerate(calls):
                began = time.perf_counter()
                call()
                best[index] = min(best[index], time.perf_counter() - began)
            rounds -= 1
    return best


def fresh_processes(count: int = 1) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))


def duration(seconds: float) -> str:
    for unit, scale in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= 0.9995 * scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def times(ratio: float) -> str:
    return f"{float(f'{ratio:.3g}'):,g}x"


def speed_up(ours: float, peer: float) -> str:
    return f"{times(peer / ours)} ({duration(ours)})"


def compared(what: str, ours: float, peer: float, per: str = "") -> Row:
    return what, duration(ours) + per, duration(peer) + per, times(peer / ours)
