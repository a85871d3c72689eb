"""A clock that ticks each time it is read. Asking the host's is a hundred times slower."""

import itertools
import time
from collections.abc import Callable

from ..protocol import START_OF_TIME_SECONDS

_NANOSECONDS_PER_TICK = 10_000


class _InSeconds:
    """Like a built-in function, it does not become a method of a class that holds it."""

    def __init__(self, nanoseconds: Callable[[], int]) -> None:
        self._nanoseconds = nanoseconds

    def __call__(self) -> float:
        return self._nanoseconds() / 1e9


def install() -> None:
    starts = {"time": START_OF_TIME_SECONDS, "monotonic": 0, "perf_counter": 0, "process_time": 0}
    for name, start in starts.items():
        read = itertools.count(start * 10**9, _NANOSECONDS_PER_TICK).__next__
        vars(time).update({name: _InSeconds(read), f"{name}_ns": read})
