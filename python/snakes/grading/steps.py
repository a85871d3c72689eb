"""The child's end of the journal."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar, cast

from snakes.grading.journal import (
    Calling,
    Entry,
    Finished,
    Killed,
    Resting,
    decode,
    encode,
)
from snakes.grading.model.calls import Call
from snakes.grading.model.stops import Stop

T = TypeVar("T")


class Steps:
    def __init__(self, journal: Path) -> None:
        earlier = list(map(decode, journal.read_bytes().splitlines()))
        self.killed = {e.calling.step: e for e in earlier if isinstance(e, Killed)}
        """The steps that must not be tried again."""
        self._found = {e.step: e.found for e in earlier if isinstance(e, Finished)}
        self._file = journal.open("ab", buffering=0)
        self._calling = Calling(step=None, seconds=0)

    def once(self, step: Hashable, work: Callable[[], T]) -> T:
        """What `work` finds, which an earlier child may have done already."""
        if step not in self._found:
            self._found[step] = work()
            self.write(Finished(step, self._found[step]))
        return cast(T, self._found[step])

    def begin(self, step: Hashable) -> None:
        self._calling = Calling(step, seconds=0)

    def announce(
        self, seconds: float, call: Call | None = None, dice: tuple[int, ...] = ()
    ) -> None:
        self._calling = Calling(self._calling.step, seconds, call, dice)
        self.write(self._calling)

    def announce_stop(self, stop: Stop) -> None:
        self.write(replace(self._calling, stop=stop))

    def rest(self) -> None:
        self.write(Resting(self._calling.step))

    def pulse(self) -> None:
        self._file.write(b"\n")

    def write(self, entry: Entry) -> None:
        self._file.write(encode(entry))
