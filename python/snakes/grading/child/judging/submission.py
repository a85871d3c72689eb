"""Judges a whole submission: its import, and then its functions, step by step."""

import difflib
import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from snakes.grading.assignment.spec import Spec
from snakes.grading.child.judging import naming
from snakes.grading.child.judging.blame import judge_functions
from snakes.grading.child.judging.repairs import possible_repairs
from snakes.grading.child.judging.subject import Subject, stand_in_for
from snakes.grading.child.judging.trial import try_function
from snakes.grading.child.locating.locate import locate
from snakes.grading.child.running.harness import Harness
from snakes.grading.child.running.loading import Import, PackedModule, SourceFile, Unreadable
from snakes.grading.child.running.namespace import place_in
from snakes.grading.journal import Workspace
from snakes.grading.model.calls import Dialect
from snakes.grading.model.faults import (
    CallFault,
    Fault,
    NoFunction,
    StatementKind,
    StoppedCall,
    WrongParameters,
)
from snakes.grading.model.outcomes import (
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

T = TypeVar("T")
Task: TypeAlias = Literal["trial", "flaws", "naming", "locating"]


class Step(NamedTuple):
    task: Task
    function: str
    setup: Setup


def judge_submission(
    specs: Sequence[Spec], harness: Harness, workspace: Workspace
) -> dict[str, Outcome]:
    graded = [spec.name for spec in specs]
    code: SourceFile | PackedModule
    try:
        if workspace.form == "live":
            code = PackedModule(harness, workspace.code)
        else:
            code = SourceFile(harness, workspace.code, graded)
    except Unreadable as unreadable:
        return {"module": Failed(unreadable.fault)}
    imported = code.load()
    bench = _Bench(harness, code, graded)
    functions = judge_functions(specs, bench)
    outcomes = {"module": _judge_module(specs, code, imported, functions), **functions}
    # Edited code runs last, so that nothing it leaves behind can change a verdict.
    return outcomes | {spec.name: bench.locate(spec, functions) for spec in bench.named}


def _judge_module(
    specs: Sequence[Spec],
    code: SourceFile | PackedModule,
    imported: Import,
    functions: Mapping[str, Outcome],
) -> Outcome:
    """A demo is not at fault for calling a faulty function, nor for being long."""
    libraries = imported.missing_libraries
    if imported.fault is None:
        return Imported(missing_libraries=libraries)
    faulty = [spec for spec in specs if not isinstance(functions[spec.name], Passed | Unsure)]
    if imported.fault.kind == StatementKind.DEMO and (faulty or imported.was_killed):
        # With our fast functions, even a long demo will mostly end.
        imported = code.load(list(map(stand_in_for, specs if imported.was_killed else faulty)))
    if imported.fault is None:
        return Imported(frozenset(spec.name for spec in faulty), missing_libraries=libraries)
    if imported.is_merely_long:
        return Imported(long_demo=imported.fault.statement, missing_libraries=libraries)
    return Failed(imported.fault)


class _Named(NamedTuple):
    """A fault, and how the function was called to show it."""

    fault: CallFault
    setup: Setup
    dialect: Dialect | None = None


@dataclass(frozen=True)
class _Bench:
    """Does what blame asks for, unless the journal shows that an earlier child has."""

    harness: Harness
    code: SourceFile | PackedModule
    graded: Sequence[str]
    named: dict[Spec, _Named] = field(default_factory=dict)

    def inspect(self, spec: Spec) -> Failed | NeedsLibrary | None:
        self.code.reload()
        namespace = self.harness.namespace
        function = namespace.names.get(spec.name)
        if callable(function):
            return _wrong_parameters(spec, function)
        if library := namespace.libraries_of_absent.get(spec.name):
            return NeedsLibrary(library)
        if spec.name in namespace.names:
            return Failed(NoFunction(spec.signature, is_hidden_by_variable=True))
        others = [n for n, v in namespace.names.items() if callable(v) and n not in self.graded]
        similar = difflib.get_close_matches(spec.name, others, n=1, cutoff=0.7)
        return Failed(NoFunction(spec.signature, "".join(similar)))

    def try_with(self, spec: Spec, setup: Setup) -> TrialOutcome:
        step = Step("trial", spec.name, setup)
        if killed := self.harness.steps.killed.get(step):
            assert killed.calling.call
            return Hung(StoppedCall(killed.stop, killed.calling.call, killed.calling.dice), setup)
        subject = Subject(spec, setup, step, self.harness, self.code)
        return self.harness.steps.once(step, lambda: try_function(subject))

    def possible_repairs(self, function: Spec, caller: Spec) -> Iterator[Repair]:
        return possible_repairs(self.harness.namespace.names, function, caller)

    def name_mistake(self, spec: Spec, outcome: Refuted | Hung) -> Fault:
        if isinstance(outcome, Hung):
            self.named[spec] = _Named(outcome.fault, outcome.setup)
            return outcome.fault

        def flaws_in(trial: Refuted) -> float:
            return self._once("flaws", spec, trial.setup, naming.count_flaws, math.inf)

        trial = min(outcome, *outcome.rivals, key=flaws_in) if outcome.rivals else outcome
        name = partial(naming.name_mistake, refuted=trial)
        fault = self._once("naming", spec, trial.setup, name, naming.as_it_stands(spec, trial))
        self.named[spec] = _Named(fault, trial.setup, trial.dialect_used)
        return fault

    def locate(self, spec: Spec, outcomes: Mapping[str, Outcome]) -> Failed:
        fault, setup, dialect = self.named[spec]
        faulty = {h.name for h in spec.helpers if isinstance(outcomes[h.name], Failed)}

        def search(subject: Subject) -> Failed:
            try:
                return locate(subject, fault, dialect, is_alone=faulty <= setup.stand_ins)
            # The verdict stands, whatever the code does to the search.
            except Exception:
                return Failed(fault)

        return self._once("locating", spec, setup, search, Failed(fault))

    def _once(
        self, task: Task, spec: Spec, setup: Setup, work: Callable[[Subject], T], if_killed: T
    ) -> T:
        step = Step(task, spec.name, setup)
        if step in self.harness.steps.killed:
            return if_killed
        subject = Subject(spec, setup, step, self.harness, self.code)
        return self.harness.steps.once(step, lambda: work(subject))


def _wrong_parameters(spec: Spec, function: Callable[..., object]) -> Failed | None:
    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except ValueError:
        return None
    try:
        signature.bind(*spec.parameters)
    except TypeError:
        got = f"{spec.name}({', '.join(signature.parameters)})"
        code = getattr(function, "__code__", None)
        places = (place_in(code, code.co_firstlineno),) if code else ()
        return Failed(WrongParameters(spec.signature, got, places))
    return None
