"""Judges a function as it plays with its own dice.

Printed turns give their throws away, so they are replayed through the rules. Everything else is
held against its exact distribution.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from snakes.grading.assignment.spec import CountThrows, Observation, Sample, Spec, Watch
from snakes.grading.child.judging.frequencies import deviation
from snakes.grading.child.judging.subject import Subject
from snakes.grading.child.running.harness import cpu_seconds
from snakes.grading.model.calls import Call, Remark, Run
from snakes.grading.model.faults import WrongCounts

SUSPICIOUS_SURPRISE = 8
# Very slow dice get smaller samples, which can only work in their favour.
CPU_SECONDS = 6.0

Evidence: TypeAlias = Run | WrongCounts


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
        self._deadline = cpu_seconds() + CPU_SECONDS

    def make(self, observation: Observation) -> Evidence | None:
        match observation:
            case Sample():
                return self._sample(*observation)
            case Watch():
                return self._watch(*observation)
            case CountThrows():
                return self._count_throws(*observation)

    def _sample(self, call: Call, times: int, times_if_suspicious: int = 0) -> Evidence | None:
        numbers, run = self._subject.sample(call, times, self._deadline)
        self.remarks |= run.remarks
        if not run.is_right:
            return run
        if run.behaviour.stop:
            return None
        if wrong := _count(numbers, self._spec, call, call):
            return wrong
        chances = self._spec.chances(call) or {}
        if times_if_suspicious and deviation(numbers, chances, SUSPICIOUS_SURPRISE):
            return self._sample(call, times_if_suspicious)
        return None

    def _watch(self, call: Call, times: int) -> Evidence | None:
        measures = []
        is_counted = self._spec.chances(call) is not None
        for _ in range(times):
            run = self._subject.run_unscripted(call)
            self.remarks |= run.remarks
            if not run.is_right:
                return run
            if run.behaviour.stop:
                return None
            if is_counted:
                measures.append(self._spec.measure(run))
            if cpu_seconds() > self._deadline:
                break
        self._subject.harness.steps.rest()
        return _count(measures, self._spec, call, call)

    def _count_throws(self, call: Call, throws: int) -> Evidence | None:
        totals: list[int] = []
        while len(totals) < throws:
            if cpu_seconds() > self._deadline:
                return None
            run = self._subject.run_unscripted(call)
            self.remarks |= run.remarks
            if not run.is_right:
                return run
            totals += self._spec.printed_totals(run.behaviour)
        die = self._spec.die
        # Cut at a fixed number, since the last throw of a game is not a fair sample.
        return _count(totals[:throws], die, die.call(), call) if die else None


def _count(values: Sequence[int], spec: Spec, like: Call, call: Call) -> WrongCounts | None:
    """The `values` came from `call`, and should have the chances of the call `like`."""
    chances = spec.chances(like)
    if not chances or not (events := deviation(values, chances)):
        return None
    symptom, details = spec.explain_counts(Counter(values))
    return WrongCounts(symptom, call, spec.quantity, events, details)
