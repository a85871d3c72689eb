"""From a function's fault to its lines, and on to the function's further mistakes.

A line is a claim. The best evidence for it is an edit there that fixes the function. An edit that
cures one symptom and breaks nothing uncovers the next mistake.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from snakes.grading.assignment.flaws import flaws
from snakes.grading.judge import naming
from snakes.grading.judge.search import COST_OF_A_TRIAL, Cure, Search, examples_for
from snakes.grading.judge.slicing import early_return, where_it_happened
from snakes.grading.judge.subject import Subject
from snakes.grading.judge.trial import try_function, try_scripts
from snakes.grading.model.calls import Example, Run
from snakes.grading.model.faults import Fault, Returns
from snakes.grading.model.outcomes import Failed, Passed, Refuted, TrialOutcome
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import CUT_SHORT, Candidate, Cause, Dialect, Place, Stop, Survey

MAX_LINES = 3
MAX_MISTAKES = 4
MAX_DICE = 30_000
CURES_RETRIED = 3


def locate(
    subject: Subject,
    fault: Fault,
    dialect: Dialect | None,
    helpers: Sequence[str],
    *,
    is_alone: bool,
) -> Failed:
    """The private `helpers` are edited too.

    Unless the function `is_alone`, some of what goes wrong may be a graded helper's fault.
    """
    # Nothing cuts a wait short, and a guest that ends takes its coverage with it.
    ends = (Cause.WAITING, Cause.PROCESS_ENDED, Cause.GARBLED, Cause.TOO_SLOW)
    if _sign(fault) in ends or fault.mistake == "not-written" or len(fault.dice) > MAX_DICE:
        return Failed(fault)
    subject.begin_editing(helpers)
    locator = _Locator(subject, Search(subject, dialect), dialect, is_alone)
    (first, *more), is_complete = locator.account_for(fault, MAX_MISTAKES)
    if is_alone and not (more or is_complete):
        more = locator.beside(fault)
    return replace(first, more=tuple(more), is_complete=is_complete)


class _Account(NamedTuple):
    mistakes: list[Failed]
    is_complete: bool = False
    """Edits at their lines make the function right."""


@dataclass(frozen=True)
class _Locator:
    subject: Subject
    search: Search
    dialect: Dialect | None
    is_alone: bool

    def account_for(self, fault: Fault, most: int) -> _Account:
        fault, happened, cures = self._survey(fault)
        unfixed = _Account([Failed(fault, _first_few(happened))])
        for cure in [cure for cure in cures if cure.is_harmless][:CURES_RETRIED]:
            with self.search.made(cure.edits[0]):
                following = self._retry(cure)
                here = Failed(fault, _places(cure, fault, happened))
                if isinstance(following, Passed):
                    return _Account([here], is_complete=True)
                if following is None or most == 1 or _sign(following) == _sign(fault):
                    continue
                rest, is_complete = self.account_for(following, most - 1)
            if is_complete:
                return _Account([here, *rest], is_complete)
            # Many edits turn a crash into a wrong answer, or a wrong row into another.
            if fault.stop or following.mistake == fault.mistake:
                return unfixed
            return _Account([here, *rest] if self.is_alone else [here])
        whole = self._in_two_edits(fault, cures[0], most) if cures and most > 1 else None
        return whole or unfixed

    def beside(self, fault: Fault) -> list[Failed]:
        """A mistake that other calls show, and that has a cure although the `fault` has none."""
        spec = self.subject.spec
        if fault.stop or fault.counts:
            return []
        self.subject.fresh()
        with self.subject.scriptable():
            runs = list(self.search.run_each(spec.showcase()))
        plain = (run for run in runs if flaws(run) and flaws(run).isdisjoint({"dice", "end"}))
        others = (naming.diagnose(spec, [run]) for run in plain)
        if other := next((each for each in others if each.mistake != fault.mistake), None):
            other, happened, cures = self._survey(other)
            for cure in cures[:1]:
                left = frozenset[str]().union(*cure.left.values())
                if cure.is_harmless and any(flaws(run) - left for run in runs):
                    return [Failed(other, _places(cure, other, happened))]
        return []

    def _in_two_edits(self, fault: Fault, half: Cure, most: int) -> _Account | None:
        """A cure that leaves the symptom, or does some harm, counts if another completes it."""
        with self.search.made(half.edits[0]):
            following = self._retry(half)
            if following is None or isinstance(following, Passed):
                return None
            (other, *rest), is_complete = self.account_for(following, most - 1)
        whole = Failed(fault, _first_few(_places(half, fault, ())[:2] + other.blamed))
        return _Account([whole, *rest], is_complete) if is_complete else None

    def _survey(self, fault: Fault) -> tuple[Fault, list[Place], list[Cure]]:
        """The fault as its run explains it, where it happened, and what would cure it."""
        spec, search = self.subject.spec, self.search
        shown = [spec.play(fault.call, fault.dice)] if fault.call and not fault.counts else []
        self.subject.fresh()
        with self.subject.scriptable():
            runs = list(search.run_each(list(dict.fromkeys(shown + examples_for(spec)))))
            witness = next(filter(flaws, runs), None)
            if not witness or not self._shows(fault, witness):
                return fault, [], []
            survey = search.survey(witness.example)
            example = witness.example
            is_its_own = example.call == fault.call
            happened = list(_first_few(where_it_happened(fault, example.text, survey)))
            if (
                is_its_own
                and fault.mistake == "missing-output"
                and early_return(example.text, survey)
            ):
                fault = replace(fault, symptom=Symptom.RETURNS_BEFORE_PRINTING)
            known = {run.example: flaws(run) for run in runs}
            cures = search.cures(survey.candidates, known, example, _suspects(fault, happened))
            return fault, happened, self._where_code_ran(cures, survey, list(known))

    def _where_code_ran(
        self, cures: list[Cure], survey: Survey, calls: list[Example]
    ) -> list[Cure]:
        """An edit may change a line that no call reached, but the student is never sent there."""
        edits = [edit for cure in cures for edit in cure.edits]
        unseen = {place.line for edit in edits for place in edit.places if place.function}
        unseen -= {step.place.line for step in survey.steps}
        for line in self.search.lines_run(calls) if unseen else ():
            if not (unseen := unseen - {line}):
                break

        def trimmed(edit: Candidate) -> Candidate:
            return edit._replace(places=tuple(p for p in edit.places if p.line not in unseen))

        return [cure._replace(edits=list(map(trimmed, cure.edits))) for cure in cures]

    def _shows(self, fault: Fault, run: Run) -> bool:
        """Whether the run is wrong for the fault's sake, and not for the way we call it."""
        example, behaviour = run.example, run.behaviour
        if _was_cut_short(run):
            # It may merely be slow, or keep a log in a file.
            return fault.mistake == "endless" or behaviour.draws.scripted > len(example.dice)
        # It may have dice that we do not even see.
        return behaviour.used_chance or all(self.search.run(example) == run for _ in range(9))

    def _retry(self, cure: Cure) -> Passed | Fault | None:
        """What is left once the cure is made, if that can be told."""
        self.search.budget -= COST_OF_A_TRIAL
        if cure.flaws_left and self.search.budget < 0:
            return None
        self.subject.fresh()
        with self.subject.scriptable():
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
        return None if following.stop and _is_ours(following.stop) else following


def _was_cut_short(run: Run) -> bool:
    return bool(run.behaviour.stop and _is_ours(run.behaviour.stop))


def _is_ours(stop: Stop) -> bool:
    return stop.error_type == CUT_SHORT


def _sign(fault: Fault) -> object:
    return fault.stop.cause if fault.stop else fault.symptom


def _suspects(fault: Fault, happened: Sequence[Place]) -> set[Place]:
    """The way to a wrong number passes most of a function, so it tells no two edits apart."""
    is_a_number = fault.got and isinstance(fault.got[-1], Returns) and fault.mistake != "no-return"
    return set(happened) if fault.mistake == "second-throw" or not is_a_number else set()


def _places(cure: Cure, fault: Fault, happened: Sequence[Place]) -> tuple[Place, ...]:
    """Of the likeliest edits. Any that touch the place where the fault happened are enough."""
    ranked = [edit.places for edit in cure.edits if edit.rank == cure.edits[0].rank]
    agreeing = [places for places in ranked if _suspects(fault, happened).intersection(places)]
    return _first_few(chain.from_iterable(agreeing or ranked)) or tuple(happened)


def _first_few(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(places))[:MAX_LINES]
