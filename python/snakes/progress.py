"""The progress bar of batches, solves and the grader."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Literal, TextIO

from snakes.arguments import flag

_SECONDS_BEFORE_SHOWING = 1.0
# Wide enough for every figure, where there is no terminal to measure.
_USUAL_WIDTH = 72

_Screen = Literal["terminal", "notebook", "idle", "file"]


@contextmanager
def progress_bar(
    total: int | None, unit: str, show: bool | None = None, *, abreast: int = 1
) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each count of newly finished units, or 0 to run the clock.

    With `show=None` the bar appears only after a second, only in a terminal or a notebook, and goes
    away at the end. Without a `total` it gives the time so far, and the count if there is one.
    `abreast` is the number of units, each of a random length, that are worked on at once.
    """
    if show is not None:
        show = flag("progress", show)
    pace = _Pace(total, abreast)
    update: Callable[[int], object] | None = None

    def is_due() -> bool:
        if show is not None:
            return show and sys.stderr is not None
        waited = pace.elapsed >= _SECONDS_BEFORE_SHOWING
        return waited and pace.done != total and _screen() in ("terminal", "notebook")

    def advance(count: int) -> None:
        nonlocal update
        pace.advance(count)
        if update is not None:
            update(count)
        elif is_due():
            update = bars.enter_context(_bar(pace, unit, stays=bool(show)))

    with ExitStack() as bars:
        yield advance


class _Pace:
    """How far a job has come, and how long it should still take."""

    def __init__(self, total: int | None, abreast: int) -> None:
        self.total, self.done, self.elapsed = total, 0, 0.0
        self._abreast, self._began, self._unit_seconds = abreast, time.monotonic(), 0.0

    def advance(self, count: int) -> None:
        elapsed = time.monotonic() - self._began
        self._unit_seconds += min(self._left(), self._abreast) * (elapsed - self.elapsed)
        self.done, self.elapsed = self.done + count, elapsed

    def seconds_left(self) -> float:
        """A long game is as far from its end as when it began. So of n that are under way, the
        next ends after 1/n of the mean length, and the last few take longest."""
        last = min(self._left(), self._abreast)
        lengths = (self._left() - last) / self._abreast + sum(1 / n for n in range(1, last + 1))
        return lengths * self._unit_seconds / self.done

    def _left(self) -> int:
        return (self.total or 0) - self.done


def _screen() -> _Screen:
    """Where standard error goes. IDLE claims to be a terminal, but cannot redraw a line."""
    match type(sys.stderr).__module__.partition(".")[0]:
        case "ipykernel":
            return "notebook"
        case "idlelib":
            return "idle"
    return "terminal" if hasattr(sys.stderr, "isatty") and sys.stderr.isatty() else "file"


@contextmanager
def _bar(pace: _Pace, unit: str, *, stays: bool) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # No thread that outlives the call and upsets a later fork.

        @property
        def format_dict(self) -> Any:
            # The rate is that of the whole call. tqdm's own forgets the time before the bar was
            # shown, and every redraw in which nothing finished.
            figures = {"initial": 0, "elapsed": pace.elapsed, "rate": None}
            return {**super().format_dict, **figures, "bar_format": layout()}

    def layout() -> str:
        if pace.total is None:
            count = f"{pace.done:,} {unit}{'s' * (pace.done != 1)} " * (pace.done > 0)
            return "Working: " + count + "[{elapsed}]"
        left = tqdm.format_interval(pace.seconds_left()) if pace.done else "?"
        return "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<" + left + ", {rate_fmt}]"

    with (
        _line() as line,
        Bar(
            total=pace.total,
            initial=pace.done,
            unit=unit,
            unit_scale=(pace.total or 0) >= 10_000,
            leave=stays,
            miniters=0,
            file=line,
            ncols=None if line is sys.stderr else _USUAL_WIDTH,
        ) as bar,
    ):
        yield bar.update


@contextmanager
def _line() -> Iterator[TextIO | io.TextIOBase]:
    """A stream on which a carriage return begins the line afresh."""
    match _screen():
        case "notebook":
            # Text on stderr would leave its pink box behind, even when it is wiped.
            from IPython.display import DisplayHandle

            output = DisplayHandle()
            output.display({}, raw=True)
            yield _Line(lambda text: output.update({"text/plain": text} if text else {}, raw=True))
        case "idle":
            yield (line := _Line(lambda text: None))
            print(line.text, file=sys.stderr)
        case _:
            yield sys.stderr


class _Line(io.TextIOBase):
    """Keeps the newest drawing of a bar, and hands each one to `show`."""

    encoding = "utf-8"

    def __init__(self, show: Callable[[str], object]) -> None:
        self.text, self._show = "", show

    def write(self, text: str) -> int:
        if "\r" in text:
            self.text = text.rpartition("\r")[2].rstrip()
            self._show(self.text)
        return len(text)
