"""Ends the threads that a file's top level leaves running, which would print into every call."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from types import FrameType

SECONDS_TO_FINISH_PRINTING = 0.1


class StrayThreads:
    def __init__(self, module: str) -> None:
        self._module = module
        self._threads: set[threading.Thread] = set()
        self._is_importing = False
        threading.setprofile(self._on_event)

    @contextlib.contextmanager
    def from_import(self) -> Iterator[None]:
        """A thread that begins within this and outlasts it ends at its next call."""
        earlier, self._is_importing = threading.enumerate(), True
        try:
            yield
        finally:
            begun = set(threading.enumerate()).difference(earlier)
            self._threads |= begun
            self._is_importing = False
            for thread in filter(threading.Thread.is_alive, begun):
                thread.join(SECONDS_TO_FINISH_PRINTING)

    def _on_event(self, frame: FrameType, event: str, callee: object) -> None:
        if self._is_importing:
            return
        if threading.current_thread() not in self._threads:
            sys.setprofile(None)
        # Inside a library it might hold a lock.
        elif frame.f_globals.get("__name__") == self._module or callee is print:
            raise SystemExit
