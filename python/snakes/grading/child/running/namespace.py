"""The globals of the student's code, and the places in that code."""

import builtins
import inspect
import linecache
import os
import re
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from snakes.grading.model.stops import Place

ANY_NAME = "*"


@dataclass
class Namespace:
    """Each import of the student's code replaces both fields."""

    names: dict[str, Any] = field(default_factory=dict)
    libraries_of_absent: dict[str, str] = field(default_factory=dict)
    """For each name that is undefined for want of a library, that library."""

    def library_for(self, name: str) -> str | None:
        return self.libraries_of_absent.get(name) or self.libraries_of_absent.get(ANY_NAME)

    def owns(self, frame: FrameType) -> bool:
        return frame.f_globals is self.names

    def places_now(self) -> tuple[Place, ...]:
        return self._places(reversed(list(traceback.walk_stack(inspect.currentframe()))))

    def places_of(self, error: BaseException) -> tuple[Place, ...]:
        return self._places(traceback.walk_tb(error.__traceback__))

    def function_hidden_in(self, error: BaseException) -> str:
        """One that the failing line calls, while a variable of its name is in the way."""
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        if not self.owns(frame) or not isinstance(error, TypeError | UnboundLocalError):
            return ""
        unassigned = dict.fromkeys(frame.f_code.co_varnames)
        visible = {**self.names, **unassigned, **frame.f_locals}
        for name in re.findall(r"(?<![\w.])(\w+) *\(", place_in(frame.f_code, line).code):
            is_a_function = callable(self.names.get(name)) or hasattr(builtins, name)
            if is_a_function and name in visible and not callable(visible[name]):
                return str(name)
        return ""

    def _places(self, outermost_first: Iterable[tuple[FrameType, int]]) -> tuple[Place, ...]:
        """The last line reached in the outermost function, and in the innermost."""
        own = [(frame, line) for frame, line in outermost_first if self.owns(frame)]
        if not own:
            return ()
        outermost = function_of(own[0][0].f_code)
        outer = next(pair for pair in reversed(own) if function_of(pair[0].f_code) == outermost)
        return tuple(
            dict.fromkeys(place_in(frame.f_code, line) for frame, line in (outer, own[-1]))
        )


def function_of(code: CodeType) -> str:
    """A comprehension or an inner function counts as part of the function around it."""
    name = code.co_qualname.partition(".<")[0]
    return "" if name.startswith("<") else name


@lru_cache(maxsize=256)
def place_in(code: CodeType, line: int) -> Place:
    text = linecache.getline(code.co_filename, line or 0).strip()
    return Place(function_of(code), line, text, is_in_cell=not os.path.exists(code.co_filename))
