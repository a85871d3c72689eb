"""Follows a call line by line: to cut it short, or to see where things happened."""

from collections.abc import Collection
from dataclasses import dataclass
from numbers import Real
from types import CodeType, FrameType
from typing import Any

from snakes.grading.child.running.dice import Ledger
from snakes.grading.child.running.harness import Harness
from snakes.grading.child.running.namespace import function_of
from snakes.grading.child.running.seal import CutShort


class Meter:
    """Its `step` is a trace function that counts calls, and the lines of the student's code."""

    def __init__(self, harness: Harness, steps: int) -> None:
        self.left = steps
        self._names = harness.namespace.names

    def step(self, frame: FrameType, event: str, _: object) -> Any:
        self.left -= 1
        if self.left < 0:
            raise CutShort
        return self.step if frame.f_globals is self._names else None


@dataclass
class Footprint:
    """A line as it ran once, with what the graded helpers did for it."""

    code: CodeType
    line: int
    printed: str = ""
    dice: int = 0


class Footprints(Meter):
    def __init__(
        self, harness: Harness, steps: int, ledger: Ledger, functions: Collection[str]
    ) -> None:
        super().__init__(harness, steps)
        self.trail: list[Footprint] = []
        self.kinds: dict[str, dict[str, type]] = {name: {} for name in functions}
        """Of the values that each function's variables held."""
        self._output, self._ledger, self._thrown = harness.output, ledger, 0

    def step(self, frame: FrameType, event: str, _: object) -> Any:
        if self._is_followed(frame):
            self._note(frame, event)
        return super().step(frame, event, _)

    def _is_followed(self, frame: FrameType) -> bool:
        return frame.f_globals is self._names and function_of(frame.f_code) in self.kinds

    def _note(self, frame: FrameType, event: str) -> None:
        if self.trail:
            thrown = self._ledger.taken + self._ledger.unscripted
            self.trail[-1].printed += self._output.take()
            self.trail[-1].dice += thrown - self._thrown
            self._thrown = thrown
        kinds = self.kinds[function_of(frame.f_code)]
        kinds.update({name: kind_of(v) for name, v in frame.f_locals.items() if v is not None})
        now = frame.f_back if event == "return" else frame
        if event != "call" and now and self._is_followed(now):
            self.trail.append(Footprint(now.f_code, now.f_lineno))


def kind_of(value: object) -> type:
    return int if isinstance(value, Real) and not isinstance(value, bool) else type(value)
