"""Our correct functions, in place of a submission's faulty ones."""

import contextlib
import reprlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from snakes.grading.child.running.harness import Harness
from snakes.grading.child.running.swapping import positional, swapped


class StandIn(NamedTuple):
    name: str
    """Of the student's function."""
    correct: Callable[..., Any]
    function: str
    """The graded function whose work it does."""
    parameters: int
    """How many that has."""


@contextlib.contextmanager
def standing_in(harness: Harness, stand_ins: Iterable[StandIn]) -> Iterator[set[str]]:
    """Yields a set that gains the `function` of each stand-in that gets called."""
    called: set[str] = set()
    ours = {stand_in.name: _wrapped(harness, stand_in, called) for stand_in in stand_ins}
    with swapped(harness.namespace.names, ours):
        yield called


def _wrapped(harness: Harness, stand_in: StandIn, called: set[str]) -> Callable[..., Any]:
    name, correct, function, parameters = stand_in
    theirs = harness.namespace.names.get(name)

    def ours(*args: Any, **kwargs: Any) -> Any:
        called.add(function)
        # The caller may rely on the student's own parameter names and defaults.
        is_unusual = kwargs or len(args) != parameters
        if is_unusual and (in_order := positional(theirs, args, kwargs)) is not None:
            args, kwargs = in_order[:parameters], {}
        with harness.on_our_behalf(lambda: f"{name}({', '.join(map(reprlib.repr, args))})"):
            return correct(*args, **kwargs)

    if callable(theirs):
        vars(ours)["__wrapped__"] = theirs  # For its signature.
    return ours
