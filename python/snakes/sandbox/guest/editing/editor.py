"""The guest's side of the search for a fix: it lists edits, makes them and runs the result."""

import contextlib
import copy
import sys
from collections.abc import Sequence
from types import CodeType
from typing import Any, NamedTuple

from ..dice import Ledger
from ..harness import Harness
from ..protocol import Behaviour, Candidate, Cause, Request, Stop, Survey, Value
from ..values import plain
from .coverage import Coverage, Meter
from .dependence import dependences_in
from .edits import edits_of
from .scope import scope_of
from .seal import seal
from .sources import Edit, Source, sources_of

_DATA = (int, float, str, list, dict)


class _Trial(NamedTuple):
    number: int
    function: Any
    code: CodeType
    """The function's, without the edit."""


class Editor:
    def __init__(self, harness: Harness, *, is_confined: bool) -> None:
        self._harness, self._namespace = harness, harness.namespace
        self._is_confined = is_confined
        self._sources: Sequence[Source] = ()
        self._edits: list[Edit] = []
        self._made: list[contextlib.AbstractContextManager[None]] = []
        self._data: dict[str, Any] = {}
        self._on_trial: _Trial | None = None

    def open(self, functions: Sequence[str]) -> None:
        """These are to be edited."""
        self._sources = sources_of(functions, self._namespace.names)
        if not self._is_confined:
            seal(self._harness)

    def install(self) -> None:
        """After an import, puts the edits that have been made to work."""
        self._on_trial = None
        for source in self._sources:
            source.install(self._namespace.names)

    def make(self, number: int) -> None:
        self._made.append(self._edits[number].made())
        self._made[-1].__enter__()

    def undo(self) -> None:
        self._made.pop().__exit__(None, None, None)

    def survey(self, request: Request, steps: int, labels: list[str], symbols: list[str]) -> Survey:
        """Follows a wrong call, and lists the edits that might print the labels and symbols."""
        names, coverage = self._namespace.names, self._covered(request, steps)
        self._data = {name: v for name, v in names.items() if type(v) in _DATA and name[:2] != "__"}
        ran, first = coverage.steps(), len(self._edits)
        lines_run = {step.place.line for step in ran}
        for source in self._sources:
            scope = scope_of(source, names, coverage, labels, symbols)
            self._edits += edits_of(source, scope, lines_run)
        candidates = (
            Candidate(number, edit.rank, edit.source.places(edit.lines), edit.source.size)
            for number, edit in enumerate(self._edits[first:], first)
        )
        dependences = (each for s in self._sources for each in dependences_in(s, coverage.kinds))
        loop = coverage.endless_loop(self._sources)
        return Survey(ran, loop, tuple(candidates), tuple(dependences))

    def lines_run(self, request: Any, steps: int) -> list[int]:
        return sorted({step.place.line for step in self._covered(request, steps).steps()})

    def follow(self, request: Any, steps: int, edit: int | None) -> tuple[Behaviour | None, int]:
        """Makes a call of at most so many steps, and counts them.

        An `edit` is only tried out. There is no behaviour if that is not valid Python.
        """
        if not self._try_out(edit):
            return None, 0
        meter = Meter(self._harness, steps)
        return self._follow(request, Ledger(*request[2:]), meter), steps - meter.left()

    def _covered(self, request: Any, steps: int) -> Coverage:
        self._try_out(None)
        ledger = Ledger(*request[2:])
        coverage = Coverage(self._harness, steps, ledger, [s.tree.name for s in self._sources])
        self._follow(request, ledger, coverage)
        return coverage

    def _try_out(self, number: int | None) -> bool:
        """Puts an edit to work in place of the last, with the data as they were at the survey."""
        if self._on_trial and self._on_trial.number == number:
            return True
        if self._on_trial:
            self._on_trial.function.__code__, self._on_trial = self._on_trial.code, None
        if number is None:
            return True
        names, edit = self._namespace.names, self._edits[number]
        names.update({name: copy.copy(value) for name, value in self._data.items()})
        function = names[edit.source.tree.name]
        before = function.__code__
        with contextlib.suppress(SyntaxError, TypeError, ValueError), edit.made():
            edit.source.install(names)
            self._on_trial = _Trial(number, function, before)
        return self._on_trial is not None

    def _follow(self, request: Request, ledger: Ledger, meter: Meter) -> Behaviour:
        harness, function = self._harness, self._namespace.names[request[0]]

        def followed() -> Value:
            sys.settrace(meter.step)
            try:
                return plain(function(*request[1]))
            # Most such calls go wrong, so none is explained.
            except BaseException as error:
                sys.settrace(None)
                harness.stop = Stop(
                    Cause.ERROR,
                    error_type=type(error).__name__,
                    is_deliberate=self._namespace.is_raised_on_purpose(error),
                )
                return None
            finally:
                sys.settrace(None)

        return harness.described(followed, ledger)
