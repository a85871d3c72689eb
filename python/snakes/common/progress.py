"""The progress bar of batches, solves and the grader."""

import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, Literal, Protocol, TextIO

from snakes.common.arguments import flag

if TYPE_CHECKING:
    from tqdm import tqdm

_SECONDS_BEFORE_SHOWING = 1.0
# Wide enough for every figure, where there is no terminal to measure.
_USUAL_WIDTH = 72
# tqdm's own lock is left held by any other bar that was interrupted while it was drawn.
_LOCK = threading.RLock()

_Screen = Literal["terminal", "notebook", "idle", "file"]


class Advance(Protocol):
    def __call__(self, count: int, in_all: int | None = None, /) -> None:
        """Adds newly finished units, or 0 to run the clock. `in_all` is a total that came late."""


@contextmanager
def progress_bar(total: int | None, unit: str, show: bool | None = None) -> Iterator[Advance]:
    """Yield a function to call as the job advances.

    With `show=None` the bar appears only after a second, only in a terminal or a notebook, and goes
    away at the end. Without a `total` it gives the time so far, and the count if there is one.
    """
    if show is not None:
        show = flag("progress", show)
    began, done = time.monotonic(), 0
    bar: tqdm[Any] | None = None

    def is_due() -> bool:
        if show is not None:
            return show and sys.stderr is not None
        waited = time.monotonic() - began >= _SECONDS_BEFORE_SHOWING
        return waited and done != total and _screen() in ("terminal", "notebook")

    def advance(count: int, in_all: int | None = None, /) -> None:
        nonlocal bar, done, total
        if bar is not None and total is None and in_all is not None:
            bar.reset()  # The wait for the total says nothing of the time left.
        done, total = done + count, total if in_all is None else in_all
        if bar is not None:
            vars(bar).update(_layout(done, total, unit))
            bar.update(count)
        elif is_due():
            layout = _layout(done, total, unit)
            bar = bars.enter_context(_bar(initial=done, leave=bool(show), **layout))

    with ExitStack() as bars:
        yield advance


def _layout(done: int, total: int | None, unit: str) -> dict[str, Any]:
    """Arguments of tqdm, which are its attributes too."""
    count = f"{done:,} {unit}{'s' * (done != 1)} " * (done > 0)
    return {
        "total": total,
        "unit": unit,
        "unit_scale": (total or 0) >= 10_000,
        "bar_format": "Working: " + count + "[{elapsed}]" if total is None else None,
    }


def _screen() -> _Screen:
    """Where standard error goes. IDLE claims to be a terminal, but cannot redraw a line."""
    match type(sys.stderr).__module__.partition(".")[0]:
        case "ipykernel":
            return "notebook"
        case "idlelib":
            return "idle"
    return "terminal" if hasattr(sys.stderr, "isatty") and sys.stderr.isatty() else "file"


@contextmanager
def _bar(**options: Any) -> Iterator["tqdm[Any]"]:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # No thread that outlives the call and upsets a later fork.

        def refresh(self, *_: Any, **__: Any) -> None:
            super().refresh(nolock=True)  # Ctrl-C in the middle would leave the lock held.

    Bar.set_lock(_LOCK)
    with _line() as line:
        if line is not sys.stderr:
            options |= {"ncols": _USUAL_WIDTH, "position": 0}
        # A smoothed rate would leave out every redraw in which nothing finished.
        with Bar(file=line, miniters=0, smoothing=0, **options) as bar:
            yield bar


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
