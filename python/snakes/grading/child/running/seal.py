"""Keeps edited code from touching anything outside the process.

An edit may wake a branch that never ran, or change the name of a file. Python announces each use
of a file, a process or the network to its audit hooks before it happens, and a hook can refuse it.
"""

import sys
from collections.abc import Callable
from typing import TypeVar

_HARMLESS = ("object.", "builtins.id", "sys._getframe", "sys.settrace", "sys.setprofile")

T = TypeVar("T")


class CutShort(BaseException):
    """Ends a call of edited code. Most of its handlers let through what is no `Exception`."""


class Seal:
    def __init__(self) -> None:
        self._is_closed = False
        sys.addaudithook(self._on_event)

    def around(self, action: Callable[[], T]) -> T:
        self._is_closed = True
        try:
            return action()
        finally:
            self._is_closed = False

    def _on_event(self, event: str, _: object) -> None:
        if self._is_closed and not event.startswith(_HARMLESS):
            raise CutShort
