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
    total: int | None, unit: str, show: bool | None = None
) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each count of newly finished units, or 0 to run the clock.

    With `show=None` the bar appears only after a second, only in a terminal or a notebook, and goes
    away at the end. Without a `total` it gives the time so far, and the count if there is one.
    """
    if show is not None:
        show = flag("progress", show)
    began = time.monotonic()
    done = 0
    update: Callable[[int], object] | None = None

    def is_due() -> bool:
        if show is not None:
            return show and sys.stderr is not None
        waited = time.monotonic() - began >= _SECONDS_BEFORE_SHOWING
        return waited and done != total and _screen() in ("terminal", "notebook")

    def advance(count: int) -> None:
        nonlocal done, update
        done += count
        if update is not None:
            update(count)
        elif is_due():
            update = bars.enter_context(_bar(total, unit, done, began, stays=bool(show)))

    with ExitStack() as bars:
        yield advance


def _screen() -> _Screen:
    """Where standard error goes. IDLE claims to be a terminal, but cannot redraw a line."""
    match type(sys.stderr).__module__.partition(".")[0]:
        case "ipykernel":
            return "notebook"
        case "idlelib":
            return "idle"
    return "terminal" if hasattr(sys.stderr, "isatty") and sys.stderr.isatty() else "file"


@contextmanager
def _bar(
    total: int | None, unit: str, done: int, began: float, *, stays: bool
) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # No thread that outlives the call and upsets a later fork.

        @property
        def format_dict(self) -> Any:
            # The rate is that of the whole call. tqdm's own forgets the time before the bar was
            # shown, and every redraw in which nothing finished.
            figures: dict[str, object] = {"initial": 0, "rate": None}
            figures["elapsed"] = time.monotonic() - began
            if total is None:
                count = f"{self.n:,} {unit}{'s' * (self.n != 1)} " * (self.n > 0)
                figures["bar_format"] = f"Working: {count}[{{elapsed}}]"
            return {**super().format_dict, **figures}

    with (
        _line() as line,
        Bar(
            total=total,
            initial=done,
            unit=unit,
            unit_scale=(total or 0) >= 10_000,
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
