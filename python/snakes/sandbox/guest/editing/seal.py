"""Keeps edited code in a trusted child from touching anything outside the process.

An edit may wake a branch that never ran, or change the name of a file. Python announces each use
of a file, a process or the network to its audit hooks before it happens, and a hook can refuse it.
"""

import sys

from ..harness import Harness

_HARMLESS = ("object.", "builtins.id", "sys._getframe", "sys.settrace", "sys.setprofile")


class CutShort(BaseException):
    """Ends a call of edited code. Most of its handlers let through what is no `Exception`."""


def seal(harness: Harness) -> None:
    def on_event(event: str, _: object) -> None:
        if harness.is_in_a_call and not event.startswith(_HARMLESS):
            raise CutShort

    sys.addaudithook(on_event)
