"""Times calls against each other. Machines are noisy, so rivals take turns and the best counts."""

import contextlib
import io
import time
from collections.abc import Callable
from typing import NamedTuple

ROUNDS = 5


class Row(NamedTuple):
    what: str
    ours: str
    peer: str
    result: str
    goal: str


def best_of(*calls: Callable[[], object], rounds: int = ROUNDS) -> list[float]:
    """The least seconds that each call took."""
    best = [float("inf")] * len(calls)
    with contextlib.redirect_stdout(io.StringIO()):
        for _ in range(rounds):
            for index, call in enumerate(calls):
                began = time.perf_counter()
                call()
                best[index] = min(best[index], time.perf_counter() - began)
    return best


def duration(seconds: float) -> str:
    for unit, scale in [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]:
        if seconds >= 0.9995 * scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def compared(what: str, ours: float, peer: float, goal: float | None, per: str = "") -> Row:
    return Row(
        what,
        duration(ours) + per,
        duration(peer) + per,
        f"{float(f'{peer / ours:.3g}'):,g}x",
        f"{goal:g}x" if goal else "",
    )
