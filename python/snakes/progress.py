"""The progress bar of batches and of the grader."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from snakes.arguments import flag

_SECONDS_BEFORE_SHOWING = 1.0


def _someone_is_watching() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def progress_bar(
    total: int, unit: str, show: bool | None = None
) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each count of newly finished units.

    With `show=None` the bar appears only after a second, and only in a terminal or a notebook.
    """
    if show is not None:
        show = flag("progress", show)
    began = time.monotonic()
    done = 0
    update: Callable[[int], object] | None = None

    def is_due() -> bool:
        if show is not None:
            return show
        waited = time.monotonic() - began >= _SECONDS_BEFORE_SHOWING
        return waited and done < total and _someone_is_watching()

    def advance(count: int) -> None:
        nonlocal done, update
        done += count
        if update is not None:
            update(count)
        elif is_due():
            update = bars.enter_context(_bar(total, unit, done, stays=bool(show)))

    with ExitStack() as bars:
        yield advance


@contextmanager
def _bar(total: int, unit: str, done: int, *, stays: bool) -> Iterator[Callable[[int], object]]:
    # The text bar also works in a notebook, where tqdm.auto would warn without ipywidgets.
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # No thread that outlives the call and upsets a later fork.

    with Bar(
        total=total, initial=done, unit=unit, unit_scale=total >= 10_000, leave=stays, miniters=0
    ) as bar:
        yield bar.update
