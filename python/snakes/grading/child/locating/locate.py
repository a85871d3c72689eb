"""From a function's fault to its lines, and on to the function's further mistakes.

A line is a claim. The best evidence for it is an edit there that mends the function. An edit that
cures one symptom and breaks nothing uncovers the next mistake.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from snakes.grading.assignment.flaws import flaws
from snakes.grading.child.judging import naming
from snakes.grading.child.judging.repairs import private_helpers
from snakes.grading.child.judging.subject import Code, Subject
from snakes.grading.child.judging.trial import try_function, try_scripts
from snakes.grading.child.locating.edits import edits_of
from snakes.grading.child.locating.happenings import where_it_happened
from snakes.grading.child.locating.scope import scope_of
from snakes.grading.child.locating.search import (
    COST_OF_A_TRIAL,
    Cure,
    Search,
    examples_for,
)
from snakes.grading.child.locating.sources import Source, sources_of
from snakes.grading.child.running.harness import Harness
from snakes.grading.child.running.seal import CutShort
from snakes.grading.model.calls import Dialect, Run
from snakes.grading.model.faults import CallFault, StoppedCall, WrongAnswer, WrongCounts
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.model.outcomes import Failed, Passed, Refuted, TrialOutcome
from snakes.grading.model.stops import Cause, Place, Stop

MAX_LINES = 3
MAX_MISTAKES = 4
CURES_RETRIED = 3


def locate(
    subject: Subject, fault: CallFault, dialect: Dialect | None, *, is_alone: bool
) -> Failed:
    """Unless the function `is_alone`, some of what goes wrong may be a helper's fault."""
    # Nothing cuts a wait short, and a process that ends takes its footprints with it.
    is_beyond_reach = _sign(fault) in (Cause.WAITING, Cause.PROCESS_ENDED, Cause.TOO_SLOW)
    if is_beyond_reach or fault.mistake == "not-written":
        return Failed(fault)
    with subject.fresh():
        names, spec = subject.harness.namespace.names, subject.spec
        helpers = private_helpers(names, spec, set(FUNCTIONS))
        helpers -= {repair.helper for repair in subject.setup.repairs}
        sources = sources_of([spec.name, *sorted(helpers)], names)
    subject.harness.seal()
    edited = replace(subject, code=_Edited(subject.code, sources, subject.harness))
    locator = _Locator(edited, sources, Search(edited, dialect), dialect, is_alone)
    (first, *more), is_complete = locator.account_for(fault, MAX_MISTAKES)
    if is_alone and not (more or is_complete):
        more = locator.beside(fault)
    return replace(first, more=tuple(more))


@dataclass(frozen=True)
class _Edited:
    """The student's code, with the edits that are made at the time."""

    code: Code
    sources: Sequence[Source]
    harness: Harness

    def reload(self, variant: int = 0) -> None:
        self.code.reload(variant)
        for source in self.sources:
            source.install(self.harness.namespace.names)


class _Account(NamedTuple):
    mistakes: list[Failed]
    is_complete: bool = False
    """Edits at their lines make the function right."""


@dataclass(frozen=True)
class _Locator:
    subject: Subject
    sources: Sequence[Source]
    search: Search
    dialect: Dialect | None
    is_alone: bool

    def account_for(self, fault: CallFault, most: int) -> _Account:
        happened, cures = self._survey(fault)
        unmended = _Account([Failed(fault, _first_few(happened))])
        for cure in [cure for cure in cures if cure.is_harmless][:CURES_RETRIED]:
            with cure.edits[0].made():
                following = self._retry(cure)
                here = Failed(fault, _places(cure, happened))
                if isinstance(following, Passed):
                    return _Account([here], is_complete=True)
                if following is None or most == 1 or _sign(following) == _sign(fault):
                    continue
                rest, is_complete = self.account_for(following, most - 1)
            if is_complete:
                return _Account([here, *rest], is_complete)
            # Many edits turn a crash into a wrong answer, or a wrong row into another.
            if isinstance(fault, StoppedCall) or following.mistake == fault.mistake:
                return unmended
            return _Account([here, *rest] if self.is_alone else [here])
        whole = self._in_two_edits(fault, cures[0], most) if cures and most > 1 else None
        return whole or unmended

    def beside(self, fault: CallFault) -> list[Failed]:
        """A mistake that other calls show, and that has a cure although the `fault` has none."""
        spec = self.subject.spec
        if not isinstance(fault, WrongAnswer):
            return []
        with self.subject.fresh(), self.subject.scriptable():
            runs = [self.search.run(example) for example in spec.showcase()]
        plain = (run for run in runs if flaws(run) and flaws(run).isdisjoint({"dice", "end"}))
        others = (naming.diagnose(spec, [run]) for run in plain)
        if other := next((each for each in others if each.mistake != fault.mistake), None):
            happened, cures = self._survey(other)
            for cure in cures[:1]:
                left = frozenset[str]().union(*cure.left.values())
                if cure.is_harmless and any(flaws(run) - left for run in runs):
                    return [Failed(other, _places(cure, happened))]
        return []

    def _in_two_edits(self, fault: CallFault, half: Cure, most: int) -> _Account | None:
        """A cure that leaves the symptom, or does some harm, counts if another completes it."""
        with half.edits[0].made():
            following = self._retry(half)
            if following is None or isinstance(following, Passed):
                return None
            (other, *rest), is_complete = self.account_for(following, most - 1)
        whole = Failed(fault, _first_few(_places(half, ())[:2] + other.blamed))
        return _Account([whole, *rest], is_complete) if is_complete else None

    def _survey(self, fault: CallFault) -> tuple[list[Place], list[Cure]]:
        """Where the fault happened, and what would cure it."""
        spec, search, sources = self.subject.spec, self.search, self.sources
        shown = [] if isinstance(fault, WrongCounts) else [spec.play(fault.call, fault.dice)]
        with self.subject.fresh(), self.subject.scriptable():
            runs = [search.run(example) for example in dict.fromkeys(shown + examples_for(spec))]
            witness = next(filter(flaws, runs), None)
            if not witness or not self._shows(fault, witness):
                return [], []
            example, names = witness.example, self.subject.harness.namespace.names
            footprints = search.footprints(example, [source.tree.name for source in sources])
            happened = where_it_happened(fault.mistake, example.text, footprints, sources)
            lines_run = {step.line for step in footprints.trail}
            edits = [
                edit
                for source in sources
                for edit in edits_of(source, scope_of(source, spec, names, footprints), lines_run)
            ]
            known = {run.example: flaws(run) for run in runs}
            return happened, search.cures(edits, known, example, {p.line for p in happened})

    def _shows(self, fault: CallFault, run: Run) -> bool:
        """Whether the run is wrong for the fault's sake, and not for the way we call it."""
        example, behaviour = run.example, run.behaviour
        if _was_cut_short(run):
            # It may merely be slow, or keep a log in a file.
            return fault.mistake == "endless" or behaviour.draws.scripted > len(example.dice)
        # It may have dice that we do not even see.
        return behaviour.used_chance or all(self.search.run(example) == run for _ in range(9))

    def _retry(self, cure: Cure) -> Passed | CallFault | None:
        """What is left once the cure is made, if that can be told."""
        self.search.budget -= COST_OF_A_TRIAL
        if cure.flaws_left and self.search.budget < 0:
            return None
        with self.subject.fresh(), self.subject.scriptable():
            wrong = (example for example, left in cure.left.items() if "end" in left)
            if any(_was_cut_short(self.search.run(example)) for example in wrong):
                return None
        spec = self.subject.spec
        outcome: TrialOutcome | None = try_scripts(self.subject, self.dialect)
        # Only counting shows what is wrong with a die.
        if cure.flaws_left and (spec.die is spec or isinstance(outcome, Passed)):
            outcome = try_function(self.subject)
        if not isinstance(outcome, Refuted):
            return outcome if isinstance(outcome, Passed) else None
        following = naming.name_mistake(self.subject, outcome)
        is_ours = isinstance(following, StoppedCall) and _is_ours(following.stop)
        return None if is_ours else following


def _was_cut_short(run: Run) -> bool:
    return bool(run.behaviour.stop and _is_ours(run.behaviour.stop))


def _is_ours(stop: Stop) -> bool:
    return stop.error_type == CutShort.__name__


def _sign(fault: CallFault) -> object:
    return fault.stop.cause if isinstance(fault, StoppedCall) else fault.symptom


def _places(cure: Cure, happened: Sequence[Place]) -> tuple[Place, ...]:
    """Of the likeliest edits. Any that touch the place where the fault happened are enough."""
    ranked = [edit.places for edit in cure.edits if edit.rank == cure.edits[0].rank]
    agreeing = [places for places in ranked if not set(places).isdisjoint(happened)]
    return _first_few(chain.from_iterable(agreeing or ranked))


def _first_few(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(places))[:MAX_LINES]
