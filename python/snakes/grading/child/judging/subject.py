"""One of the student's functions, ready to be called."""

import contextlib
from collections.abc import Collection, Hashable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

from snakes.grading.assignment.spec import Spec
from snakes.grading.child.running.dice import Ledger, Script
from snakes.grading.child.running.harness import Harness
from snakes.grading.child.running.stand_ins import StandIn, standing_in
from snakes.grading.model.calls import Behaviour, Call, Dialect, Example, Run
from snakes.grading.model.faults import StoppedCall
from snakes.grading.model.outcomes import Repair, Setup
from snakes.grading.model.stops import Cause


class Endless(Exception):
    """A call went on throwing. Honest dice follow a script, so no reading of one can excuse it."""

    def __init__(self, fault: StoppedCall) -> None:
        self.fault = fault


class Code(Protocol):
    def reload(self, variant: int = 0) -> None: ...


def stand_in_for(spec: Spec, repair: Repair | None = None) -> StandIn:
    if repair:
        return StandIn(repair.helper, spec.roles[repair.role], spec.name, len(spec.parameters))
    return StandIn(spec.name, spec.reference, spec.name, len(spec.parameters))


@dataclass(frozen=True)
class Subject:
    spec: Spec
    setup: Setup
    step: Hashable
    harness: Harness
    code: Code

    @contextlib.contextmanager
    def fresh(self, variant: int = 0) -> Iterator[set[str]]:
        """Imports the code anew, so that no earlier step, or lack of one, changes what is found.

        Yields a set that gains the name of each faulty helper whose stand-in gets called.
        """
        self.code.reload(variant)
        self.harness.dice.reseed()
        self.harness.steps.begin(self.step)
        specs = {spec.name: spec for spec in (*self.spec.helpers, self.spec)}
        ours = [stand_in_for(specs[name]) for name in self.setup.stand_ins]
        ours += [stand_in_for(specs[r.function], r) for r in sorted(self.setup.repairs)]
        with standing_in(self.harness, ours) as called:
            yield called

    def scriptable(self, also: Collection[str] = ()) -> AbstractContextManager[object]:
        """Has ours stand in for the helpers that scripts cannot steer."""
        names = self.setup.unscriptable.union(also)
        helpers = (helper for helper in self.spec.helpers if helper.name in names)
        return standing_in(self.harness, map(stand_in_for, helpers))

    def run(self, example: Example, dialect: Dialect | None = None) -> Run:
        call, ledger = example.call, Ledger(Script(example.dice, dialect))
        behaviour = self.harness.run(call, self.spec.mean_turns(call), ledger)
        _must_have_ended(call, behaviour, example.dice)
        return self.spec.judge(example, behaviour, example.dice[: behaviour.draws.scripted])

    def run_unscripted(self, call: Call) -> Run:
        behaviour = self.harness.run(call, self.spec.mean_turns(call), Ledger())
        _must_have_ended(call, behaviour)
        return self.spec.judge_unscripted(call, behaviour)

    def sample(self, call: Call, times: int, deadline: float) -> tuple[list[int], Run]:
        numbers, behaviour = self.harness.sample(call, self.spec.mean_turns(call), times, deadline)
        self.harness.steps.rest()
        _must_have_ended(call, behaviour)
        return numbers, self.spec.judge_unscripted(call, behaviour)

    def trace(self, call: Call, script: Script) -> Behaviour:
        helpers = [helper.name for helper in self.spec.helpers]
        behaviour = self.harness.trace(call, self.spec.mean_turns(call), script, helpers)
        _must_have_ended(call, behaviour, script.faces)
        return behaviour


def _must_have_ended(call: Call, behaviour: Behaviour, dice: tuple[int, ...] = ()) -> None:
    if behaviour.stop and behaviour.stop.cause == Cause.TOO_MANY_THROWS:
        raise Endless(StoppedCall(behaviour.stop, call, dice))
