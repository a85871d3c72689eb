"""Tries one function with one setup: first with scripted dice, and then with its own."""

import contextlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from snakes.grading.judge.dialect import learn_dialect
from snakes.grading.judge.observation import observe
from snakes.grading.judge.subject import Endless, MissingLibrary, Subject
from snakes.grading.model.calls import Example, Remark, Run
from snakes.grading.model.outcomes import Hung, NeedsLibrary, Passed, Refuted, TrialOutcome
from snakes.sandbox.guest.protocol import Dialect

# A call that departed from its script is tried with its own dice for about this many turns.
SUSPECT_TURNS = 2000


class _Series(NamedTuple):
    """Scripted calls, up to the first wrong one."""

    failure: Run | None
    remarks: frozenset[Remark]
    kept_to_script: bool
    may_be_weighted: bool


def try_function(subject: Subject, numbers: Sequence[int] = ()) -> TrialOutcome:
    """The `numbers` are those in its code."""
    try:
        subject.fresh()
        outcome = _try(subject)
        outcome = replace(outcome, stubs_called=subject.stubs_called())
    except Endless as endless:
        return Hung(endless.fault, subject.setup)
    except MissingLibrary as missing:
        return NeedsLibrary(missing.library)
    return (isinstance(outcome, Passed) and _with_a_limit(subject, outcome, numbers)) or outcome


def _with_a_limit(subject: Subject, passed: Passed, numbers: Sequence[int]) -> Refuted | None:
    """Right code may be too slow for so long a call, so only a wrong answer counts."""
    examples = subject.spec.past_limits(numbers) if passed.is_scriptable or passed.dialect else ()
    with contextlib.suppress(Endless, MissingLibrary):
        failure = _script(subject, examples, passed.dialect).failure
        if failure and not failure.behaviour.draws.unscripted:
            return Refuted(
                failure,
                subject.setup,
                passes_probes=True,
                remarks=passed.remarks,
                stubs_called=passed.stubs_called,
                dialect=passed.dialect,
                suspect=failure.example,
                is_in_dialect=passed.dialect is not None,
            )
    return None


def try_scripts(subject: Subject, dialect: Dialect | None) -> Passed | Refuted | None:
    """A quick trial that decides no verdict, since it trusts the function to read its script."""
    with contextlib.suppress(Endless, MissingLibrary):
        subject.fresh()
        failure = _script(subject, subject.spec.examples, dialect).failure
        if failure is None:
            return Passed()
        refuted = Refuted(failure, subject.setup, suspect=failure.example)
        return replace(refuted, dialect=dialect, is_in_dialect=dialect is not None)
    return None


def _try(subject: Subject) -> Passed | Refuted:
    spec, setup = subject.spec, subject.setup
    series = _script(subject, spec.examples)
    failure = series.failure
    if failure is None:
        is_doubtful = series.may_be_weighted and _has_own_weighted_die(subject)
        plan = spec.thorough_observations() if is_doubtful else spec.brief_observations()
        evidence, remarks = observe(subject, plan)
        if evidence:
            return Refuted(evidence, setup, passes_probes=True, remarks=series.remarks)
        return Passed(series.remarks | remarks, is_scriptable=series.kept_to_script)

    passes_probes = _script(subject, spec.probes()).failure is None
    refuted = Refuted(failure, setup, passes_probes, series.remarks, suspect=failure.example)
    if passes_probes and (failure.dice or not failure.example.dice):
        return refuted

    # A fair die may read the script in its own way, so that failure alone proves nothing.
    dialect = learn_dialect(subject) if spec.die is spec else setup.dialect
    refuted = replace(refuted, dialect=dialect)
    if dialect and (rare := _script_in_dialect(subject, dialect)):
        return replace(refuted, evidence=rare, suspect=rare.example, is_in_dialect=True)
    times = math.ceil(SUSPECT_TURNS / spec.mean_turns(failure.call))
    plan = [*spec.thorough_observations(), spec.observation(failure.call, times)]
    evidence, remarks = observe(subject, plan)
    if evidence:
        return replace(refuted, evidence=evidence)
    return Passed(series.remarks | remarks, is_scriptable=False, dialect=dialect)


def _script(
    subject: Subject, examples: Iterable[Example], dialect: Dialect | None = None
) -> _Series:
    remarks: set[Remark] = set()
    failure, kept_to_script, may_be_weighted = None, True, False
    with subject.scriptable():
        for run in subject.run_each(examples, dialect):
            may_be_weighted |= run.behaviour.draws.may_be_weighted
            if not run.is_right:
                failure = run
                break
            remarks |= run.remarks
            kept_to_script &= not run.behaviour.draws.unscripted
    return _Series(failure, frozenset(remarks), kept_to_script, may_be_weighted)


def _script_in_dialect(subject: Subject, dialect: Dialect) -> Run | None:
    """Finds rare faults. It cannot tell whether the faces are equally likely."""
    if _script(subject, subject.spec.probes(), dialect).failure:
        return None
    failure = _script(subject, subject.spec.examples, dialect).failure
    # A draw that was not scripted may have decided the run.
    return failure if failure and not failure.behaviour.draws.unscripted else None


def _has_own_weighted_die(subject: Subject) -> bool:
    """A helper's die is that helper's business."""
    die = subject.spec.die
    if die is None or die is subject.spec:
        return True
    with subject.scriptable(also=[die.name]):
        return _script(subject, subject.spec.probes()).may_be_weighted
