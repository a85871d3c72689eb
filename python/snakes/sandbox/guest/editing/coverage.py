"""Follows a call line by line: to cut it short, or to see what each line did."""

import ast
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from numbers import Real
from types import CodeType, FrameType
from typing import Any

from ..dice import Ledger
from ..harness import Harness
from ..namespace import function_of, place_in
from ..protocol import Place, Step
from .seal import CutShort
from .sources import Source


class Meter:
    """Its `step` is a trace function that counts calls, and the lines of the student's code."""

    def __init__(self, harness: Harness, steps: int) -> None:
        names, left = harness.namespace.names, steps

        # These run at every line, and closures are much faster than methods.
        def step(frame: FrameType, event: str, _: object) -> Any:
            line(frame, event, _)
            return line if frame.f_globals is names else None

        def line(frame: FrameType, event: str, _: object) -> Any:
            nonlocal left
            left -= 1
            if left < 0:
                raise CutShort
            return line

        self.step: Callable[[FrameType, str, object], Any] = step
        self.left: Callable[[], int] = lambda: left


@dataclass
class _Line:
    code: CodeType
    number: int
    printed: str = ""
    dice: int = 0


class Coverage(Meter):
    """Also notes each line of some functions as it runs."""

    def __init__(
        self, harness: Harness, steps: int, ledger: Ledger, functions: Collection[str]
    ) -> None:
        super().__init__(harness, steps)
        self._count, self.step, self._names = self.step, self._step, harness.namespace.names
        self.kinds: dict[str, dict[str, type]] = {name: {} for name in functions}
        """Of the values that each function's variables held."""
        self._lines: list[_Line] = []
        self._console, self._ledger, self._thrown = harness.console, ledger, 0

    def _step(self, frame: FrameType, event: str, _: object) -> Any:
        if self._is_followed(frame):
            self._note(frame, event)
        return self._count(frame, event, _) and self._step

    def steps(self) -> tuple[Step, ...]:
        return tuple(Step(place_in(at.code, at.number), at.printed, at.dice) for at in self._lines)

    def endless_loop(self, sources: Sequence[Source]) -> tuple[Place, ...]:
        """The innermost `while` that holds all that a function did in the end."""
        late = self._lines[len(self._lines) // 2 :] if self.left() < 0 else []
        for source in sources:
            lines = {line.number for line in late if line.code.co_name == source.tree.name}
            loops = [node for node in ast.walk(source.tree) if isinstance(node, ast.While)]
            for loop in reversed(loops) if lines else ():
                if loop.lineno <= min(lines) and max(lines) <= (loop.end_lineno or 0):
                    return source.places([loop.lineno])
        return ()

    def _is_followed(self, frame: FrameType) -> bool:
        return frame.f_globals is self._names and function_of(frame.f_code) in self.kinds

    def _note(self, frame: FrameType, event: str) -> None:
        if self._lines:
            thrown = self._ledger.taken + self._ledger.unscripted
            self._lines[-1].printed += self._console.take()
            self._lines[-1].dice += thrown - self._thrown
            self._thrown = thrown
        kinds = self.kinds[function_of(frame.f_code)]
        kinds.update({name: kind_of(v) for name, v in frame.f_locals.items() if v is not None})
        now = frame.f_back if event == "return" else frame
        if event != "call" and now and self._is_followed(now):
            self._lines.append(_Line(now.f_code, now.f_lineno))


def kind_of(value: object) -> type:
    kind = type(value)
    return kind if kind in (int, bool, str) or not isinstance(value, Real) else int
