"""The child's end of the journal."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakes.display import printable
from snakes.grading.journal import Entry, decode, encode


class Steps:
    def __init__(self, journal: Path) -> None:
        earlier = list(filter(None, map(decode, journal.read_bytes().splitlines())))
        self.results = {entry["step"]: entry["result"] for entry in earlier if "result" in entry}
        self.stopped = {entry["step"]: entry for entry in earlier if "stopped" in entry}
        self._file = journal.open("ab", buffering=0)
        self._step = ""
        self._announced: Entry = {}

    def once(self, step: str, work: Callable[[], Entry]) -> Entry:
        """The result of `work`, which an earlier child may have done already."""
        if step not in self.results:
            self.begin(step)
            self.results[step] = work()
            self._file.write(encode(step=step, result=self.results[step]))
        result: Entry = self.results[step]
        return result

    def begin(self, step: str) -> None:
        self._step = step

    def announce(self, call: str, dice: str, seconds: float) -> None:
        """From now on, the supervisor stops us after `seconds` of CPU time without a pulse."""
        self._announced = {"step": self._step, "call": call, "dice": dice, "seconds": seconds}
        self.amend()

    def amend(self, **details: Any) -> None:
        self._file.write(encode(**self._announced, **details))

    def rest(self) -> None:
        """The time from here to the next announcement is the grader's own."""
        self._file.write(encode(step=self._step))

    def pulse(self) -> None:
        self._file.write(b"\n")

    def give_up(self, error: Exception) -> None:
        self._file.write(encode(error=printable(f"{type(error).__name__}: {error}")))
