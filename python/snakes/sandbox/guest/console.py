"""The student's screen and keyboard. Nobody reads, types or waits."""

import builtins
import contextlib
import io
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn, TextIO

from .protocol import MAX_OUTPUT_MB, Cause, Stop

_STDOUT = 1
_CLEARING = r"(?:\x1bc|\x1b\[[0-3]?[JK]\r?|\x1b\[(?:[01]?;[01]?)?[Hf]|\f)+"
_CLEARS_THE_SCREEN = re.compile(rf"^{_CLEARING}\n|{_CLEARING}", re.MULTILINE)
_CLEARING_COMMAND = re.compile(r"\b(cls|clear|reset)\b", re.IGNORECASE)


class _Buffer(io.BufferedIOBase):
    """The bytes under a standard stream. It never closes, since others may share it."""

    closed = False  # Every `print` asks twice, and the inherited answer is slow.

    def __init__(self, write: Callable[[bytes], int], descriptor: int) -> None:
        vars(self).update(write=write, fileno=lambda: descriptor, name=descriptor)

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        pass


class Console:
    def __init__(self, abort: Callable[[Stop], NoReturn], *, is_confined: bool) -> None:
        self.total_bytes = 0
        self._abort = abort
        self._chunks: list[bytes] = []
        self._limit = MAX_OUTPUT_MB * 10**6
        self._buffer = _Buffer(self._write, _STDOUT)
        self._stdout = _text(self._buffer)
        self._displaced: TextIO = self._stdout
        self.reclaim()
        errors = _text(_Buffer(len, 2))
        vars(sys).update(stderr=errors, __stderr__=errors)
        self._take_over_the_descriptor()
        _forbid_input(lambda: abort(Stop(Cause.INPUT)))
        _ignore_the_terminal(is_confined=is_confined)

    def take(self) -> str:
        """What has been printed since the last time."""
        # The last few bytes must not pass the limit, now that the code has ended.
        self._limit += 10**6
        try:
            self._stdout.flush()
            if sys.stdout is not self._stdout or self._displaced is not self._stdout:
                sys.stdout.flush()
                self._displaced.flush()
        except Exception:
            self.reclaim()
        self._limit = self.total_bytes + MAX_OUTPUT_MB * 10**6
        if not self._chunks:
            return ""
        text = b"".join(self._chunks).decode(errors="replace")
        self._chunks.clear()
        return without_clearing(text)

    def reclaim(self) -> None:
        """Undoes whatever has been done to standard output."""
        if self._stdout.buffer is None:
            self._stdout = _text(self._buffer)
        # The code may go on printing through a stream of its own.
        is_ours = getattr(sys.stdout, "buffer", None) is self._buffer
        self._displaced = sys.stdout if is_ours else self._stdout
        vars(sys).update(stdout=self._stdout, __stdout__=self._stdout)

    def _write(self, data: bytes) -> int:
        self.total_bytes += len(data)
        if self.total_bytes > self._limit:
            self._abort(Stop(Cause.TOO_MUCH_OUTPUT, MAX_OUTPUT_MB))
        self._chunks.append(bytes(data))
        return len(data)

    def _take_over_the_descriptor(self) -> None:
        real_open, real_write = builtins.open, os.write

        def open_(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
            if file not in (_STDOUT, "/dev/stdout"):
                return real_open(file, mode, *args, **kwargs)
            return self._buffer if "b" in mode else _text(self._buffer, write_through=True)

        def write(descriptor: int, data: bytes) -> int:
            if descriptor != _STDOUT:
                return real_write(descriptor, data)
            with contextlib.suppress(ValueError):
                self._stdout.flush()
            return self._write(data)

        vars(builtins)["open"] = vars(io)["open"] = open_
        vars(os)["write"] = write


def without_clearing(text: str) -> str:
    """The text as it reads, with nothing that only clears the screen or ends a line twice."""
    if "\x1b" in text or "\f" in text:
        text = _CLEARS_THE_SCREEN.sub("", text)
    return text.replace("\r\n", "\n")


def _text(buffer: Any, *, write_through: bool = False) -> io.TextIOWrapper:
    return io.TextIOWrapper(buffer, "utf-8", "replace", "\n", write_through=write_through)


def _forbid_input(on_input: Callable[[], NoReturn]) -> None:
    def ask(*_: Any) -> NoReturn:
        on_input()

    class Keyboard(io.TextIOWrapper):
        read = readline = readlines = __next__ = ask

    builtins.input = ask
    sys.stdin = Keyboard(io.BytesIO())


def _ignore_the_terminal(*, is_confined: bool) -> None:
    """Pausing, and clearing the screen, succeed at once whatever the teacher's terminal is."""

    def unless_clearing(real: Callable[..., Any], success: object) -> Callable[..., Any]:
        def run(args: Any, *more: Any, **options: Any) -> Any:
            return success if _CLEARING_COMMAND.search(str(args)) else real(args, *more, **options)

        return run

    done = subprocess.CompletedProcess[str]("clear", 0)
    vars(subprocess).update(
        run=unless_clearing(subprocess.run, done), call=unless_clearing(subprocess.call, 0)
    )
    vars(os).update(
        system=(lambda command: 0) if is_confined else unless_clearing(os.system, 0),
        get_terminal_size=lambda *_: os.terminal_size((80, 24)),
    )
    vars(time)["sleep"] = lambda seconds: None
    vars(sys)["breakpointhook"] = lambda *_, **__: None
