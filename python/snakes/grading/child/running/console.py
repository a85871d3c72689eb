"""The submission's standard streams."""

import builtins
import contextlib
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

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
        self._connect()

    def take(self) -> str:
        """What has been printed since the last time."""
        for stream in (sys.stdout, self._stdout):
            with contextlib.suppress(Exception):
                stream.flush()
        if getattr(sys.stdout, "closed", False):
            self._connect()
        # One read will mostly do, where `readall` makes four system calls.
        printed = self._reader.read(USUAL_BYTES)
        if len(printed) == USUAL_BYTES:
            printed += self._reader.readall()
        self._size += len(printed)
        if self._size > KEPT_BYTES:
            self._size = self._writer.truncate(0)
            self._reader.seek(0)
        return printed.decode(errors="replace").replace("\r\n", "\n")

    def _connect(self) -> None:
        os.dup2(self._writer.fileno(), STDOUT)
        self._stdout = open(STDOUT, "w", encoding="utf-8", newline="\n", closefd=False)  # noqa: SIM115
        vars(sys).update(stdout=self._stdout, __stdout__=self._stdout)


def forbid_input(on_input: Callable[[], NoReturn]) -> None:
    def ask(*_: Any) -> NoReturn:
        on_input()

    class Keyboard(io.TextIOWrapper):
        read = readline = readlines = __next__ = ask

    builtins.input = ask
    sys.stdin = Keyboard(io.BytesIO())
