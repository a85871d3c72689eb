"""Imports the student's code one statement at a time, so that one bad line costs no more."""

import ast
import builtins
import contextlib
import difflib
import importlib.util
import io
import linecache
import marshal
import os
import pickle
import sys
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .harness import Harness
from .imports import HelperModules, SnakesDecoy, watch_imports
from .namespace import ANY_NAME, CELLS, SNAKES, place_at, place_in, signature_of
from .protocol import (
    Absence,
    Cause,
    Function,
    NoFunction,
    Outline,
    Place,
    Statement,
    StatementKind,
    Stop,
    Unreadable,
)
from .reach import reach_of
from .threads import StrayThreads
from .top_level import TopLevel, bound_by

MODULE_NAME = "submission"
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_CONSTANTS = (int, float, str, tuple, type, FunctionType, ModuleType)


class Loader:
    """After `open`, each import is `begin`, then `execute` for each statement, and `end`."""

    def __init__(self, harness: Harness) -> None:
        self._harness, self._namespace = harness, harness.namespace
        self._importing = contextlib.ExitStack()
        self._threads = StrayThreads(MODULE_NAME)
        self._namespace.under_main = lambda: self._top.under_main()
        self._text = ""
        self._code: list[CodeType] = []
        self._packed = b""

    def open(
        self,
        content: str,
        form: str,
        modules: Mapping[str, str],
        graded: Sequence[str],
        decoy_names: Sequence[str] | None,
        compiled: str,
    ) -> None:
        """Bytes come as Latin-1. With `decoy_names`, the real `snakes` cannot be imported.

        The `compiled` code is from an earlier guest's outline, if there was one.
        """
        self._graded, self._path = graded, f"{MODULE_NAME}.py"
        self._unreadable: Unreadable | None = None
        files = {name: text.encode("latin-1") for name, text in modules.items()}
        self._helpers = HelperModules(self._harness, files, graded)
        if decoy_names is not None:
            sys.meta_path.insert(0, SnakesDecoy(self._harness, decoy_names))
        sys.meta_path.insert(0, self._helpers)
        watch_imports(self._harness)
        sys.argv = [self._path]
        if form != "file":
            vars(builtins)["display"] = print  # A notebook has it without an import.
        if form == "live":
            self._packed = content.encode("latin-1")
        else:
            self._unreadable = self._read(content.encode("latin-1"), compiled)

    def outline(self) -> Outline:
        if self._packed:
            return Outline(_PYTHON, (Statement(Place("", 0, ""), StatementKind.IMPORT, True),))
        if self._unreadable:
            return Outline(_PYTHON, unreadable=self._unreadable)
        only_playing = self._top.only_playing()
        statements = (
            Statement(self._place(each.lineno), self._top.kind(each), each not in only_playing)
            for each in self._top.statements
        )
        return Outline(
            _PYTHON, tuple(statements), None, marshal.dumps(self._code).decode("latin-1")
        )

    def begin(self, variant: int) -> None:
        """Forgets all that calls have left behind. Each `variant` has other random numbers."""
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        # For `timeit`, students write `from __main__ import turn`.
        main = sys.modules["__main__"] = ModuleType("__main__")
        vars(main)["__getattr__"] = partial(getattr, module)
        module.__file__ = os.path.abspath(self._path)
        self._helpers.forget()
        self._stops: dict[int, Stop | None] = {}
        self._namespace.clear(vars(module))
        self._harness.dice.reseed(variant)
        self._importing.enter_context(self._threads.from_import())

    def execute(self, number: int, unavailable: str) -> Stop | None:
        """A statement that is known to need an `unavailable` library is not run."""
        harness = self._harness
        if unavailable:
            self._do_without(number, unavailable)
            self._stops[number] = Stop(Cause.UNAVAILABLE, text=unavailable)
            return None
        if self._packed:
            harness.guarded(self._unpack)
        else:
            harness.guarded(partial(exec, self._code[number], self._namespace.names))
        harness.console.take()
        harness.console.reclaim()
        stop, worked_around = harness.stop, self._namespace.unfinished.get(ANY_NAME)
        if stop and stop.cause == Cause.EXIT and worked_around:
            stop = Stop(Cause.UNAVAILABLE, text=worked_around)
        self._stops[number] = stop
        if stop and stop.cause in (Cause.UNAVAILABLE, Cause.USED_SNAKES) and not self._packed:
            self._do_without(number, stop.text or SNAKES)
        return stop

    def _do_without(self, number: int, library: str) -> None:
        """Notes what a statement has left undone, for want of the library."""
        namespace, statement = self._namespace, self._top.statements[number]
        namespace.do_without(namespace.names, bound_by(statement), library)
        for name in self._top.names_used_by(statement) & namespace.names.keys():
            if library != SNAKES and not isinstance(namespace.names[name], _CONSTANTS):
                namespace.unfinished[name] = library

    def end(self) -> None:
        self._importing.close()
        self._harness.console.take()
        self._harness.dice.reseed()

    def undefined_so_far(self) -> list[str]:
        """The functions whose `def` has yet to run."""
        return sorted(self._top.defined.keys() - self._namespace.names.keys())

    def left_unfinished(self, function: str, names: list[str]) -> tuple[Place, Stop | None] | None:
        """A statement that did not run to its end, and might have set or changed one of the names.

        Calling the `function` is taken to change nothing. A statement that was not run has no stop.
        """
        top, values = TopLevel(ast.parse(self._text), [function]), self._namespace.names
        changeable = {name for name in values if not isinstance(values[name], _CONSTANTS)}
        for number, statement in enumerate(top.statements):
            if self._stops.get(number, True):
                changed = changeable.difference(top.defined) & top.names_used_by(statement)
                set_by_it = top.names_set_by(statement)
                # A star from another of the student's files may have brought any of them.
                is_half_done = ANY_NAME in set_by_it and ANY_NAME not in self._namespace.absent
                if is_half_done or (changed | set_by_it).intersection(names):
                    return self._place(statement.lineno), self._stops.get(number)
        if library := self._namespace.unfinished.get(ANY_NAME) or self._namespace.hides_any_name():
            imports = (each for each in top.statements if library in ast.unparse(each))
            line = next(imports, top.statements[0]).lineno
            return self._place(line), Stop(Cause.UNAVAILABLE, text=library)
        return None

    def may_never_end(self, number: int) -> bool:
        return self._top.may_never_end(self._top.statements[number], self._namespace.names)

    def describe(self, name: str, arguments: int) -> tuple[Function | None, NoFunction | None]:
        """One of the two is None."""
        function = self._namespace.names.get(name)
        if library := self._namespace.hides_any_name():
            return None, NoFunction(Absence.UNAVAILABLE, library)
        if not callable(function):
            return None, self._absence_of(name)
        parameters, takes_them = tuple[str, ...](), True
        try:
            signature = signature_of(function, follow_wrapped=False)
            parameters = tuple(signature.parameters)
            signature.bind(*range(arguments))
        except (TypeError, ValueError) as error:
            takes_them = isinstance(error, ValueError)
        code = getattr(function, "__code__", None)
        is_here = code and getattr(function, "__globals__", None) is self._namespace.names
        places = (place_in(code, code.co_firstlineno),) if code and is_here else ()
        reach = reach_of(function, self._namespace, self._graded)
        may_need = next(
            filter(None, map(self._namespace.unfinished.get, [*reach.names, ANY_NAME])), ""
        )
        return Function(
            parameters, takes_them, places, reach.helpers, reach.graded, reach.numbers, may_need
        ), None

    def _absence_of(self, name: str) -> NoFunction:
        names = self._namespace.names
        library = self._namespace.absent.get(name) or self._namespace.unfinished.get(ANY_NAME)
        if library and library != SNAKES:
            return NoFunction(Absence.UNAVAILABLE, library)
        if name in names:
            return NoFunction(Absence.VARIABLE)
        if line := self._top.under_main().get(name):
            return NoFunction(Absence.UNDER_MAIN, places=(self._place(line),))
        if line := self._top.nested().get(name):
            return NoFunction(Absence.NESTED, places=(self._place(line),))
        others = [other for other in names if callable(names[other]) and other not in self._graded]
        similar = difflib.get_close_matches(name, others, n=1, cutoff=0.7)
        return NoFunction(Absence.UNDEFINED, "".join(similar))

    @cached_property
    def _top(self) -> TopLevel:
        return TopLevel(ast.parse(self._text), self._graded)

    def _read(self, content: bytes, compiled: str) -> Unreadable | None:
        if b"\0" in content:
            return Unreadable(is_encoding=True)
        try:
            self._text = importlib.util.decode_source(content)
        except UnicodeDecodeError as error:
            return Unreadable(
                True, places=(Place("", content.count(b"\n", 0, error.start) + 1, ""),)
            )
        except (SyntaxError, LookupError, ValueError) as error:
            return Unreadable(True, str(error))
        _remember(self._path, [f"{line}\n" for line in self._text.split("\n")])
        with open(self._path, "wb") as file:
            file.write(content)
        try:
            if compiled:
                self._code = marshal.loads(compiled.encode("latin-1"))
            else:
                self._code = self._top.compiled(self._path)
        except SyntaxError as error:
            return self._syntax_error(error)
        except (RecursionError, MemoryError, ValueError) as error:
            return Unreadable(False, f"{type(error).__name__}: {error}")
        return None

    def _syntax_error(self, error: SyntaxError) -> Unreadable:
        place, column = self._place(error.lineno or 1), None
        if error.offset and not isinstance(error, IndentationError):
            line = linecache.getline(self._path, place.line).rstrip("\n")
            column = max(error.offset - 1 - (len(line) - len(line.lstrip())), 0)
        return Unreadable(False, f"{type(error).__name__}: {error.msg}", (place,), column)

    def _place(self, line: int) -> Place:
        return place_at(self._path, line)

    def _unpack(self) -> None:
        """What the host has packed of a module that it had imported already."""
        stream = io.BytesIO(self._packed)
        module, path, cells = pickle.load(stream)
        sys.path += [folder for folder in path if folder not in sys.path]
        functions: dict[str, Any] = pickle.load(stream)
        CELLS.update(cells)
        for file, lines in cells.items():
            _remember(file, lines)
        # Functions that were copied together still share their globals, and find one another there.
        shared = (f.__globals__ for f in functions.values() if isinstance(f, FunctionType))
        names = next((names for names in shared if names.get("__name__") == module), {})
        names.update(functions)
        self._namespace.clear(names)


def _remember(file: str, lines: list[str]) -> None:
    linecache.cache[file] = (0, None, lines, file)
