"""Imports the submission one statement at a time, so that one bad line costs no more."""

import ast
import importlib.util
import linecache
import pickle
import sys
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from snakes.grading.child.running.harness import Harness, MissingLibrary
from snakes.grading.child.running.stand_ins import StandIn, standing_in
from snakes.grading.child.running.threads import Strays
from snakes.grading.child.running.top_level import TopLevel, bound_by
from snakes.grading.model.faults import (
    InvalidEncoding,
    InvalidSyntax,
    StatementKind,
    StoppedImport,
)
from snakes.grading.model.stops import Cause, Place, Stop

STATEMENT_SECONDS = 1.5
MODULE_NAME = "submission"
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


class Unreadable(Exception):
    """Python cannot even start on the file."""

    def __init__(self, fault: InvalidSyntax | InvalidEncoding) -> None:
        self.fault = fault


class Import(NamedTuple):
    """How importing the submission went."""

    fault: StoppedImport | None = None
    """For the first statement that did not run to its end."""
    was_killed: bool = False
    is_merely_long: bool = False
    """That was a demo which ran out of time, though it has no loop that could go on for ever."""
    missing_libraries: frozenset[str] = frozenset()


class StatementStep(NamedTuple):
    number: int
    stand_ins: frozenset[str]


class SourceFile:
    def __init__(self, harness: Harness, path: Path, graded: Collection[str]) -> None:
        self._harness, self._path = harness, str(path)
        text = _decode(path.read_bytes())
        self._lines = text.split("\n")
        try:
            self._top = TopLevel(ast.parse(text), graded)
            self._code = self._top.compiled(self._path)
        except SyntaxError as error:
            raise Unreadable(self._syntax_fault(error)) from None
        except (RecursionError, MemoryError) as error:
            raise Unreadable(InvalidSyntax(PYTHON, f"{type(error).__name__}: {error}")) from None
        self._only_playing = self._top.only_playing()
        self._strays = Strays(MODULE_NAME)

    def load(self, stand_ins: Sequence[StandIn] = ()) -> Import:
        """The `stand_ins` serve its demos."""
        return self._run(stand_ins, left_out=(), variant=0)

    def reload(self, variant: int = 0) -> None:
        """Forgets all that calls have left behind. Each `variant` has other random numbers."""
        self._run((), self._only_playing, variant)

    def _run(
        self, stand_ins: Sequence[StandIn], left_out: Collection[ast.stmt], variant: int
    ) -> Import:
        with self._strays.from_import():
            imported = self._run_statements(stand_ins, left_out, variant)
        self._harness.reclaim_output()
        return imported

    def _run_statements(
        self, stand_ins: Sequence[StandIn], left_out: Collection[ast.stmt], variant: int
    ) -> Import:
        harness, namespace = self._harness, self._harness.namespace
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        module.__file__ = self._path
        namespace.names, namespace.libraries_of_absent = vars(module), {}
        harness.dice.reseed(variant)
        first, libraries, demos_allowed = Import(), set(), True
        for number, statement in enumerate(self._top.statements):
            is_demo = self._top.kind(statement) == StatementKind.DEMO
            if not demos_allowed and (is_demo or isinstance(statement, ast.While)):
                continue
            step = StatementStep(number, frozenset(stand_in.name for stand_in in stand_ins))
            stop = None
            if killed := harness.steps.killed.get(step):
                # Each further hang would cost as much again.
                stop, demos_allowed = killed.stop, False
            elif statement not in left_out:
                harness.steps.begin(step)
                try:
                    stop = self._execute(number, stand_ins if is_demo else ())
                except MissingLibrary as missing:
                    libraries.add(missing.library)
                    for name in bound_by(statement):
                        namespace.libraries_of_absent[name] = missing.library
            if stop and not first.fault:
                first = self._stopped(statement, stop, was_killed=killed is not None)
        return first._replace(missing_libraries=frozenset(libraries))

    def _execute(self, number: int, stand_ins: Sequence[StandIn]) -> Stop | None:
        names = self._harness.namespace.names
        # A stand-in must not excuse calling a function above its definition.
        too_early = self._top.defined.keys() - names.keys()
        with standing_in(self._harness, (s for s in stand_ins if s.name not in too_early)):
            action = partial(exec, self._code[number], names)
            return self._harness.execute(action, STATEMENT_SECONDS)

    def _stopped(self, statement: ast.stmt, stop: Stop, *, was_killed: bool) -> Import:
        kind = self._top.kind(statement)
        is_merely_long = (
            kind == StatementKind.DEMO
            and stop.cause == Cause.OUT_OF_TIME
            and not self._top.may_never_end(statement, self._harness.namespace.names)
        )
        fault = StoppedImport(stop, self._place(statement.lineno), kind)
        return Import(fault, was_killed, is_merely_long)

    def _syntax_fault(self, error: SyntaxError) -> InvalidSyntax:
        place, column = self._place(error.lineno or 1), None
        if error.offset and not isinstance(error, IndentationError):
            line = "".join(self._lines[place.line - 1 : place.line])
            column = max(error.offset - 1 - (len(line) - len(line.lstrip())), 0)
        return InvalidSyntax(PYTHON, f"{type(error).__name__}: {error.msg}", (place,), column)

    def _place(self, line: int) -> Place:
        return Place("", line, "".join(self._lines[line - 1 : line]).strip())


class PackedModule:
    """What `live.pack` made of a module that is already imported."""

    def __init__(self, harness: Harness, path: Path) -> None:
        self._harness, self._path = harness, path

    def load(self, stand_ins: Sequence[StandIn] = ()) -> Import:
        self.reload()
        return Import()

    def reload(self, variant: int = 0) -> None:
        self._harness.dice.reseed(variant)
        with self._path.open("rb") as stream:
            module, path, cells = pickle.load(stream)
            sys.path += [folder for folder in path if folder not in sys.path]
            functions: dict[str, Any] = pickle.load(stream)
        linecache.cache.update({file: (0, None, lines, file) for file, lines in cells.items()})
        # Functions that were copied together still share their globals, and find one another there.
        shared = (f.__globals__ for f in functions.values() if isinstance(f, FunctionType))
        names = next((names for names in shared if names.get("__name__") == module), {})
        names.update(functions)
        self._harness.namespace.names = names


def _decode(content: bytes) -> str:
    if b"\0" in content:
        raise Unreadable(InvalidEncoding())
    try:
        return importlib.util.decode_source(content)
    except UnicodeDecodeError as error:
        fault = InvalidEncoding((Place("", content.count(b"\n", 0, error.start) + 1, ""),))
    except (SyntaxError, LookupError, ValueError) as error:
        fault = InvalidEncoding(error=str(error))
    raise Unreadable(fault)
