"""Judges a whole hand-in: its import, and then its functions, each try in a new guest."""

import contextlib
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from snakes.grading.assignment.spec import Spec
from snakes.grading.judge import naming
from snakes.grading.judge.blame import helpers_of, judge_functions
from snakes.grading.judge.examples import Replay, confirmed, replay
from snakes.grading.judge.lines import locate
from snakes.grading.judge.subject import Endless, MissingLibrary, Subject, stub_for
from snakes.grading.judge.trial import try_function
from snakes.grading.model.calls import Example
from snakes.grading.model.faults import Fault, stopped_call
from snakes.grading.model.outcomes import (
    Abandoned,
    Failed,
    Hung,
    Imported,
    NeedsLibrary,
    Outcome,
    Passed,
    Refuted,
    Repair,
    Setup,
    TrialOutcome,
    Unsure,
)
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.channel import Ended
from snakes.sandbox.guest.protocol import (
    Absence,
    Cause,
    Dialect,
    Function,
    NoFunction,
    StatementKind,
    Unreadable,
)
from snakes.sandbox.importing import Import, Importer

T = TypeVar("T")

_ABSENCES = {
    Absence.VARIABLE: Symptom.HIDDEN_BY_VARIABLE,
    Absence.UNDER_MAIN: Symptom.UNDER_MAIN,
    Absence.NESTED: Symptom.NESTED,
}
_STOPPED_STATEMENTS = {
    StatementKind.IMPORT: Symptom.IMPORT_STOPS,
    StatementKind.DEFINITION: Symptom.DEFINITION_STOPS,
}


def judge_hand_in(specs: Sequence[Spec], importer: Importer) -> dict[str, Outcome]:
    """The outcome of `module`, and of each function that was reached."""
    try:
        imported = importer.try_import()
        if importer.unreadable:
            return {"module": Failed(_unreadable(importer.unreadable, importer.python))}
        bench = _Bench(specs, importer)
    except Ended as ended:
        return {"module": Abandoned(f"its import kept being stopped ({ended.stop.cause.name})")}
    functions = judge_functions(specs, bench)
    outcomes = {
        "module": _judge_module(specs, importer, imported, functions, partial(helpers_of, bench)),
        **functions,
    }
    return outcomes | {spec.name: bench.locate(spec, functions) for spec in bench.named}


def _unreadable(problem: Unreadable, python: str) -> Fault:
    is_encoding, error, places, column = problem
    if not is_encoding:
        details = {"version": python}
        return Fault(
            Symptom.WRONG_SYNTAX, details=details, places=places, column=column, error=error
        )
    if places:
        return Fault(Symptom.WRONG_LETTER, details={"line": str(places[0].line)}, places=places)
    return Fault(Symptom.UNDECLARED_ENCODING if error else Symptom.ZERO_BYTES, error=error)


def _judge_module(
    specs: Sequence[Spec],
    importer: Importer,
    imported: Import,
    functions: Mapping[str, Outcome],
    needs: Callable[[Spec], Collection[str]],
) -> Outcome:
    """A demo is not at fault for calling a faulty function, nor for being long."""
    stopped, libraries, called = imported
    if stopped is None:
        return Imported(missing_libraries=libraries)
    faulty = [spec for spec in specs if not isinstance(functions[spec.name], Passed | Unsure)]
    if stopped.statement.kind == StatementKind.DEMO and (faulty or stopped.ended_the_guest):
        # With stubs, even a long demo will mostly end.
        stubs = list(map(stub_for, specs if stopped.ended_the_guest else faulty))
        with contextlib.suppress(Ended):
            stopped, _, called = importer.try_import(stubs)
    if stopped is None:
        needed = frozenset(called).union(*(needs(s) for s in specs if s.name in called))
        return Imported(needed.intersection(s.name for s in faulty), missing_libraries=libraries)
    if stopped.is_merely_long:
        return Imported(long_demo=stopped.statement.place, missing_libraries=libraries)
    symptom = _STOPPED_STATEMENTS.get(stopped.statement.kind, Symptom.TOP_LEVEL_STOPS)
    if symptom == Symptom.IMPORT_STOPS and stopped.stop.cause != Cause.ERROR:
        symptom = Symptom.TOP_LEVEL_STOPS  # It is in another of the student's files.
    places = stopped.stop.places or (stopped.statement.place,)
    return Failed(Fault(symptom, places=places, stop=stopped.stop, error=stopped.stop.text))


class _Named(NamedTuple):
    """A fault, and how the function was called to show it."""

    fault: Fault
    setup: Setup
    dialect: Dialect | None = None


class _Bench:
    """Does what blame asks for."""

    def __init__(self, specs: Sequence[Spec], importer: Importer) -> None:
        self.named: dict[Spec, _Named] = {}
        self._importer = importer
        self._trials: dict[tuple[Spec, Setup], TrialOutcome] = {}
        self._functions: dict[Spec, Function] = {}
        self._absent: dict[Spec, NoFunction] = {}
        with importer.guest() as session:
            importer.load(session)
            for spec in specs:
                function, absent = session.ask(
                    "loader.describe",
                    spec.name,
                    len(spec.parameters),
                    reply=tuple[Function | None, NoFunction | None],
                )
                if function:
                    self._functions[spec] = function
                else:
                    self._absent[spec] = absent or NoFunction(Absence.UNDEFINED)

    def inspect(self, spec: Spec) -> Failed | NeedsLibrary | None:
        if function := self._functions.get(spec):
            if function.takes_the_arguments:
                return None
            expected, got = (spec.signature,), (f"{spec.name}({', '.join(function.parameters)})",)
            symptom = Symptom.WRONG_PARAMETERS
            return Failed(Fault(symptom, expected=expected, got=got, places=function.places))
        absence, name, places = self._absent[spec]
        if absence == Absence.UNAVAILABLE:
            return NeedsLibrary(name)
        symptom = _ABSENCES.get(absence, Symptom.MISSPELT_NAME if name else Symptom.UNDEFINED)
        details = {"signature": spec.signature, "name": name}
        return Failed(Fault(symptom, details=details, places=places))

    def try_with(self, spec: Spec, setup: Setup) -> TrialOutcome:
        if (spec, setup) not in self._trials:
            function = self._functions[spec]
            try:
                with self._subject(spec, setup) as subject:
                    outcome = try_function(subject, function.numbers)
            except Ended as ended:
                outcome = Hung(stopped_call(ended.stop), setup)
            if function.may_need and not isinstance(outcome, Passed):
                outcome = NeedsLibrary(function.may_need)
            self._trials[spec, setup] = outcome
        return self._trials[spec, setup]

    def possible_repairs(self, function: Spec, caller: Spec) -> Iterator[Repair]:
        """For the private helpers that both use.

        Nothing says what such a helper is for. One of the spec's `roles` is the right one if the
        faulty function passes with it.
        """
        theirs = self._functions[function].helpers if function in self._functions else ()
        for helper in sorted(set(theirs).intersection(self._functions[caller].helpers))[:5]:
            for role in function.roles:
                yield Repair(helper, function.name, role)

    def helpers_named_by(self, spec: Spec) -> Collection[str] | None:
        named = self.named.get(spec)
        is_written = spec in self._functions and not (
            named and named.fault.mistake == "not-written"
        )
        return self._functions[spec].graded_helpers if is_written else None

    def name_mistake(self, spec: Spec, outcome: Refuted | Hung) -> Fault:
        if isinstance(outcome, Hung):
            self.named[spec] = _Named(outcome.fault, outcome.setup)
            return outcome.fault

        def flaws_in(trial: Refuted) -> float:
            return self._attempt(spec, trial.setup, naming.count_flaws, math.inf)

        def name(subject: Subject) -> Fault:
            return naming.name_mistake(subject, trial)

        trial = min(outcome, *outcome.rivals, key=flaws_in) if outcome.rivals else outcome
        fault = self._attempt(spec, trial.setup, name, naming.as_it_stands(spec, trial))
        self.named[spec] = _Named(fault, trial.setup, trial.dialect_used)
        return fault

    def locate(self, spec: Spec, outcomes: Mapping[str, Outcome]) -> Failed:
        fault, setup, dialect = self.named[spec]
        faulty = {h.name for h in spec.helpers if isinstance(outcomes[h.name], Failed)}
        repaired = {repair.helper for repair in setup.repairs}
        helpers = [helper for helper in self._functions[spec].helpers if helper not in repaired]

        def search(subject: Subject) -> Failed:
            return locate(subject, fault, dialect, helpers, is_alone=faulty <= setup.stubs)

        def run(example: Example, setup: Setup) -> Replay | None:
            return self._attempt(spec, setup, partial(replay, example, dialect), None)

        failed = confirmed(spec, self._attempt(spec, setup, search, Failed(fault)), setup, run)
        if dialect is None:
            return failed
        # The student has no way to give such a die its faces.
        more = tuple(replace(each, example=None) for each in failed.more)
        return replace(failed, example=None, more=more)

    def _attempt(self, spec: Spec, setup: Setup, work: Callable[[Subject], T], otherwise: T) -> T:
        """For work after the verdict, which stands whatever the code does to it."""
        with contextlib.suppress(Ended, Endless, MissingLibrary), self._subject(spec, setup) as it:
            return work(it)
        return otherwise

    @contextlib.contextmanager
    def _subject(self, spec: Spec, setup: Setup) -> Iterator[Subject]:
        with self._importer.guest() as session:
            yield Subject(spec, setup, self._importer, session)
