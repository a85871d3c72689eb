"""The globals of the student's code, and the places in that code."""

import builtins
import dis
import importlib
import inspect
import linecache
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from types import CodeType, FrameType, FunctionType, TracebackType
from typing import Any

from .protocol import Place

ANY_NAME, SNAKES = "*", "snakes"
_RAISE = dis.opmap["RAISE_VARARGS"]
CELLS: set[str] = set()
"""The file names that stand for the cells of a running notebook."""


class Namespace:
    def __init__(self) -> None:
        self.under_main: Callable[[], Mapping[str, int]] = dict
        """Gives the names that are set only where the file is run as a program."""
        self.clear({})

    def clear(self, names: dict[str, Any]) -> None:
        """Begins a new import of the student's code."""
        self.names = names
        self.helper_modules: list[dict[str, Any]] = []
        self.absent: dict[str, str] = {}
        """For each name that is undefined for want of a library, that library."""
        self.unfinished: dict[str, str] = {}
        """The same for a name that is defined, but whose value may lack something. Under
        `ANY_NAME` is a library whose absence may have changed anything.
        """

    def all(self) -> list[dict[str, Any]]:
        return [self.names, *self.helper_modules]

    def library_for(self, name: str) -> str:
        return self.absent.get(name) or self.absent.get(ANY_NAME, "")

    def do_without(self, names: dict[str, Any], bound: Iterable[str], library: str) -> None:
        """An earlier value of a name must not pass for the one that the library would give."""
        for name in bound:
            names.pop(name, None)
            # A star from outside the standard library may hide anything, so none displaces it.
            if name != ANY_NAME or not self.hides_any_name():
                self.absent[name] = library

    def hides_any_name(self) -> str:
        """A library from which all was imported, and which may have replaced any name at all."""
        library = self.absent.get(ANY_NAME, "")
        return "" if library in sys.stdlib_module_names or library == SNAKES else library

    def owns(self, frame: FrameType) -> bool:
        return frame.f_globals is self.names

    def swap(self, others: Mapping[str, Callable[..., Any]]) -> Callable[[], None]:
        """Puts other functions in place of the student's own, and returns what undoes that."""
        # A function may also be known by another name, or be the default of a parameter.
        by_id = {id(self.names[n]): others[n] for n in others if callable(self.names.get(n))}
        swaps = [(self.names, name, new) for name, new in others.items()]
        defaults = {}
        for names in self.all() if by_id else ():
            for name, value in names.items():
                if id(value) in by_id:
                    swaps.append((names, name, by_id[id(value)]))
                if isinstance(value, FunctionType) and value.__defaults__:
                    defaults[value] = value.__defaults__
        before = [{name: names[name]} if name in names else {} for names, name, _ in swaps]
        for names, name, new in swaps:
            names[name] = new
        for function, values in defaults.items():
            function.__defaults__ = tuple(by_id.get(id(value), value) for value in values)

        def undo() -> None:
            for function, values in defaults.items():
                function.__defaults__ = values
            for (names, name, new), old in zip(swaps, before, strict=True):
                if names.get(name) is new:
                    del names[name]
                    names.update(old)

        return undo

    def places_now(self) -> tuple[Place, ...]:
        frames, frame = [], inspect.currentframe()
        while frame:
            if frame.f_globals is self.names:
                frames.append(frame)
            frame = frame.f_back
        frames.reverse()
        return _places([frame.f_code for frame in frames], lambda index: frames[index].f_lineno)

    def places_of(self, error: BaseException) -> tuple[Place, ...]:
        own = [each for each in _entries(error) if each.tb_frame.f_globals is self.names]
        return _places([each.tb_frame.f_code for each in own], lambda index: own[index].tb_lineno)

    def is_raised_on_purpose(self, error: BaseException) -> bool:
        last = _entries(error)[-1]
        is_a_raise = last.tb_frame.f_code.co_code[last.tb_lasti] == _RAISE
        return is_a_raise and any(last.tb_frame.f_globals is names for names in self.all())

    def function_hidden_in(self, error: BaseException) -> str:
        """One that the failing line calls, while a variable of its name is in the way."""
        last = _entries(error)[-1]
        frame = last.tb_frame
        if not self.owns(frame) or not isinstance(error, TypeError | UnboundLocalError):
            return ""
        unassigned = dict.fromkeys(frame.f_code.co_varnames)
        visible = {**self.names, **unassigned, **frame.f_locals}
        for name in re.findall(r"(?<![\w.])(\w+) *\(", place_in(frame.f_code, last.tb_lineno).code):
            is_a_function = callable(self.names.get(name)) or hasattr(builtins, name)
            if is_a_function and name in visible and not callable(visible[name]):
                return str(name)
        return ""


def _entries(error: BaseException) -> list[TracebackType]:
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    return entries


def _places(codes: Sequence[CodeType], line_at: Callable[[int], int]) -> tuple[Place, ...]:
    """The last line reached in the outermost function, which comes first, and in the innermost."""
    if not codes:
        return ()
    outermost = {code for code in set(codes) if function_of(code) == function_of(codes[0])}
    outer = next(index for index in reversed(range(len(codes))) if codes[index] in outermost)
    return tuple(dict.fromkeys(place_in(codes[index], line_at(index)) for index in (outer, -1)))


def function_of(code: CodeType) -> str:
    """A comprehension or an inner function counts as part of the function around it."""
    name = code.co_qualname.partition(".<")[0]
    return "" if name.startswith("<") else name


def place_in(code: CodeType, line: int) -> Place:
    return place_at(code.co_filename, line or 0, function_of(code))


@lru_cache(maxsize=256)
def place_at(file: str, line: int, function: str = "") -> Place:
    return Place(function, line, linecache.getline(file, line).strip(), file in CELLS)


def signature_of(function: Any, *, follow_wrapped: bool = True) -> inspect.Signature:
    # Python 3.14 would evaluate the annotations now, and a name in them may be undefined.
    lazily: Any = {}
    if sys.version_info >= (3, 14):
        lazily = {"annotation_format": importlib.import_module("annotationlib").Format.STRING}
    return inspect.signature(function, follow_wrapped=follow_wrapped, **lazily)


def positional(
    function: Any, args: tuple[Any, ...], kwargs: Mapping[str, Any]
) -> tuple[Any, ...] | None:
    """The arguments in the order of the function's own parameters, if it takes them."""
    if not kwargs and type(function) is FunctionType and len(args) == function.__code__.co_argcount:
        return args
    try:
        bound = signature_of(function).bind(*args, **kwargs)
    except (TypeError, ValueError):
        return None
    bound.apply_defaults()
    return bound.args
