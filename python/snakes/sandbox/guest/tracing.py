"""A close look at one call, for naming its mistake. No verdict depends on it."""

import contextlib
import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import starmap
from numbers import Integral
from types import FrameType
from typing import Any

from .dice import FACES, Ledger
from .namespace import Namespace, place_in, positional
from .protocol import MAX_HELPER_CALLS, HelperCall, Trace
from .values import plain


class Tracer:
    def __init__(self, namespace: Namespace, helpers: list[str], ledger: Ledger) -> None:
        self._namespace, names = namespace, namespace.names
        self._spies = {h: self._spy(h, names[h]) for h in helpers if callable(names.get(h))}
        self._ledger = ledger
        # Describing a call is slow while the profiler watches, so that waits until the end.
        self._calls: list[Callable[[], HelperCall]] = []
        self._described: tuple[HelperCall, ...] = ()
        self._is_in_helper = False
        self._read_dice: set[int] = set()
        self._used_a_generator = False

    @contextlib.contextmanager
    def following(self) -> Iterator[None]:
        undo = self._namespace.swap(self._spies)
        sys.setprofile(self._on_event)
        try:
            yield
        finally:
            sys.setprofile(None)
            undo()
            self._described = tuple(describe() for describe in self._calls)

    def trace(self) -> Trace:
        thrown = enumerate(self._ledger.faces[: self._ledger.taken], start=1)
        # A six that is added to others is never returned alone.
        misread = sum(face != FACES and die not in self._read_dice for die, face in thrown)
        return Trace(self._described, misread, self._used_a_generator)

    def _on_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "c_call":
            self._used_a_generator |= isinstance(getattr(value, "__self__", None), random.Random)
        elif event == "return" and _is_whole(value):
            die = self._ledger.taken
            if die and value % FACES == self._ledger.faces[die - 1]:
                self._read_dice.add(die)

    def _spy(self, name: str, helper: Callable[..., Any]) -> Callable[..., Any]:
        def spy(*args: Any, **kwargs: Any) -> Any:
            if self._is_in_helper or len(self._calls) == MAX_HELPER_CALLS:
                return helper(*args, **kwargs)
            self._is_in_helper, returned, caller = True, None, sys._getframe(1)
            lines = [(caller.f_code, caller.f_lineno)] if self._namespace.owns(caller) else []
            try:
                returned = helper(*args, **kwargs)
                return returned
            finally:
                self._is_in_helper = False
                self._calls.append(partial(describe, args, kwargs, returned, lines))
                if len(self._calls) == MAX_HELPER_CALLS:
                    sys.setprofile(None)

        def describe(args: Any, kwargs: Any, returned: Any, lines: Any) -> HelperCall:
            arguments = tuple(map(plain, positional(helper, args, kwargs) or args))
            return HelperCall(name, arguments, plain(returned), tuple(starmap(place_in, lines)))

        return spy


def _is_whole(value: object) -> bool:
    """NumPy's integers too."""
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, int))
