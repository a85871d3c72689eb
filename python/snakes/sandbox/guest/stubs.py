"""Correct functions that the host sends, in place of the student's faulty ones."""

import reprlib
from collections.abc import Callable, Sequence
from functools import cache
from types import CodeType
from typing import Any

from .harness import Harness
from .namespace import positional
from .protocol import Cause, Stop, Stub


class Stubs:
    def __init__(self, harness: Harness) -> None:
        self._harness = harness
        self._called: set[str] = set()
        self._undo: Callable[[], None] = lambda: None

    def use(self, stubs: Sequence[Stub]) -> list[str]:
        """Replaces the earlier ones. Returns the names of those that were called since then."""
        self._undo()
        called, self._called = self._called, set()
        ours = {stub[0]: self._wrapped(*stub) for stub in stubs}
        self._undo = self._harness.namespace.swap(ours)
        return sorted(called)

    def _wrapped(self, name: str, source: str, parameters: int) -> Callable[..., Any]:
        harness, called = self._harness, self._called
        names: dict[str, Any] = {"randint": harness.dice.randint}
        exec(_compiled(source), names)
        correct, theirs = names["stub"], harness.namespace.names.get(name)

        def stub(*args: Any, **kwargs: Any) -> Any:
            called.add(name)
            # The caller may rely on the student's own parameter names and defaults.
            is_unusual = kwargs or len(args) != parameters
            if is_unusual and (in_order := positional(theirs, args, kwargs)) is not None:
                args, kwargs = in_order[:parameters], {}
            try:
                return correct(*args, **kwargs)
            except (TypeError, ValueError):
                call = f"{name}({', '.join(map(reprlib.repr, args))})"
                harness.abort(Stop(Cause.INVALID_CALL, text=call))

        if callable(theirs):
            vars(stub)["__wrapped__"] = theirs  # For its signature.
        return stub


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<stub>", "exec")
