"""The submission's standard streams."""

import builtins
import contextlib
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TextIO

STDOUT = 1
USUAL_BYTES = 4096
KEPT_BYTES = 1_000_000


class Output:
    """Collects at the file descriptor, so that any way of printing counts.

    The supervisor watches the size of the file.
    """

    def __init__(self, path: Path) -> None:
        self._writer = path.open("ab", buffering=0)
        self._reader = path.open("rb", buffering=0)
        self._size = 0
        self._stdout = _open_stdout()
        self._displaced: list[TextIO] = []
        self.reclaim()

    def take(self) -> str:
        """What has been printed since the last time."""
        for stream in (sys.stdout, self._stdout, *self._displaced[-1:]):
            with contextlib.suppress(Exception):
                stream.flush()
        # One read will mostly do, where `readall` makes four system calls.
        printed = self._reader.read(USUAL_BYTES)
        if len(printed) == USUAL_BYTES:
            printed += self._reader.readall()
        self._size += len(printed)
        if self._size > KEPT_BYTES:
            self._empty()
        if getattr(sys.stdout, "closed", False):
            self.reclaim()
        return printed.decode(errors="replace").replace("\r\n", "\n")

    def reclaim(self) -> None:
        """Undoes whatever has been done to standard output."""
        if sys.stdout is not self._stdout and _descriptor(sys.stdout) == STDOUT:
            # Collected as garbage, it would close the descriptor.
            self._displaced.append(sys.stdout)
        os.dup2(self._writer.fileno(), STDOUT)
        if _descriptor(self._stdout) is None:
            self._stdout = _open_stdout()
        vars(sys).update(stdout=self._stdout, __stdout__=self._stdout)
        self._empty()

    def _empty(self) -> None:
        self._size = self._writer.truncate(0)
        self._reader.seek(0)


def _open_stdout() -> io.TextIOWrapper:
    return open(STDOUT, "w", encoding="utf-8", newline="\n", closefd=False)


def _descriptor(stream: TextIO) -> int | None:
    """None if it is closed, detached or no file at all."""
    with contextlib.suppress(Exception):
        return stream.fileno()
    return None


def forbid_input(on_input: Callable[[], NoReturn]) -> None:
    def ask(*_: Any) -> NoReturn:
        on_input()

    class Keyboard(io.TextIOWrapper):
        read = readline = readlines = __next__ = ask

    builtins.input = ask
    sys.stdin = Keyboard(io.BytesIO())
