"""Judges a function as it plays with its own dice.

Printed turns give their throws away, so they are replayed through the rules. Everything else is
held against its exact distribution.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import TypeAlias

from snakes.grading.assignment.spec import CountThrows, Observation, Sample, Spec, Watch
from snakes.grading.judge.frequencies import deviation
from snakes.grading.judge.subject import Subject
from snakes.grading.model.calls import Call, Remark, Run
from snakes.grading.model.faults import Counts, Fault

SUSPICIOUS_SURPRISE = 8
# Slow dice get smaller samples after this long, but not so small that being slow hides a fault.
SECONDS, LEAST_SHARE = 15.0, 1 / 30

Evidence: TypeAlias = Run | Fault


def observe(
    subject: Subject, plan: Iterable[Observation]
) -> tuple[Evidence | None, frozenset[Remark]]:
    """The first evidence against the function, and the remarks up to there."""
    observer = _Observer(subject)
    evidence = next(filter(None, map(observer.make, plan)), None)
    return evidence, frozenset(observer.remarks)


class _Observer:
    def __init__(self, subject: Subject) -> None:
        self.remarks: set[Remark] = set()
        self._subject, self._spec = subject, subject.spec
        self._deadline = subject.session.seconds_used + SECONDS

    def make(self, observation: Observation) -> Evidence | None:
        match observation:
            case Sample():
                return self._sample(*observation)
            case Watch():
                return self._watch(*observation)
            case CountThrows():
                return self._count_throws(*observation)

    def _is_enough(self, done: int, wanted: int) -> bool:
        is_late = self._subject.session.seconds_used > self._deadline
        return done >= wanted * (LEAST_SHARE if is_late else 1)

    def _sample(self, call: Call, times: int, times_if_suspicious: int = 0) -> Evidence | None:
        numbers: list[int] = []
        for more, run in self._subject.sample(call, times):
            self.remarks |= run.remarks
            if not run.is_right:
                return run
            if run.behaviour.stop:
                return None
            numbers += more
            if self._is_enough(len(numbers), times):
                break
        if wrong := _count(numbers, self._spec, call, call):
            return wrong
        chances = self._spec.chances(call) or {}
        if times_if_suspicious and deviation(numbers, chances, SUSPICIOUS_SURPRISE):
            return self._sample(call, times_if_suspicious)
        return None

    def _watch(self, call: Call, times: int) -> Evidence | None:
        measures = []
        is_counted = self._spec.chances(call) is not None
        for done, run in enumerate(self._subject.run_unscripted(repeat(call, times)), start=1):
            self.remarks |= run.remarks
            if not run.is_right:
                return run
            if run.behaviour.stop:
                return None
            if is_counted:
                measures.append(self._spec.measure(run))
            if self._is_enough(done, times):
                break
        return _count(measures, self._spec, call, call)

    def _count_throws(self, call: Call, throws: int) -> Evidence | None:
        totals: list[int] = []
        for run in self._subject.run_unscripted(repeat(call, throws)):
            self.remarks |= run.remarks
            if not run.is_right:
                return run
            totals += self._spec.printed_totals(run.behaviour)
            if self._is_enough(len(totals), throws):
                break
        die = self._spec.die
        # Cut at a fixed number, since the last throw of a game is not a fair sample.
        return (
            _count(totals[:throws], die, die.call(), call)
            if die and len(totals) >= throws
            else None
        )


def _count(values: Sequence[int], spec: Spec, like: Call, call: Call) -> Fault | None:
    """The `values` came from `call`, and should have the chances of the call `like`."""
    chances = spec.chances(like)
    if not chances or not (events := deviation(values, chances)):
        return None
    symptom, details = spec.explain_counts(Counter(values))
    return Fault(symptom, call, details=details, counts=Counts(spec.quantity, events))
