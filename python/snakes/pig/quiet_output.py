"""Keeps a function that prints from doing so a million times."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Any, TextIO

_LINES_SHOWN = 5
_LETTERS_SHOWN = 400


@contextlib.contextmanager
def quiet_output(out: "FirstLines", errors: "FirstLines") -> Iterator[None]:
    # The streams belong to all threads, so two that swapped them could not both put them back.
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    out.asker = errors.asker = threading.get_ident()
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
            yield
    finally:
        # A logging handler that was set up meanwhile has kept its stream.
        out.asker = errors.asker = None


class FirstLines:
    """Passes on what the asking thread writes first, and all that any other writes."""

    def __init__(self, stream: TextIO | None, name: str) -> None:
        self.asker: int | None = None
        self._stream, self._name, self._shown, self._is_full = stream, name, "", False

    def write(self, text: str) -> int:
        if self._stream is None or self._drops():
            return len(text)
        if threading.get_ident() != self.asker:
            return self._stream.write(text)
        if self._shown.count("\n") < _LINES_SHOWN and len(self._shown) < _LETTERS_SHOWN:
            self._shown += text
            return self._stream.write(text)
        self._is_full = True
        start = "" if self._shown.endswith("\n") else "\n"
        note = f"{self._name} is asked about every position, so the rest of its output is left out."
        self._stream.write(f"{start}... {note}\n")
        return len(text)

    def flush(self) -> None:
        # In a notebook each flush takes a millisecond.
        if self._stream is not None and not self._drops():
            self._stream.flush()

    def _drops(self) -> bool:
        return self._is_full and threading.get_ident() == self.asker

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
