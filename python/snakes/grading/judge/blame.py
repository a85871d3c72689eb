"""Decides whose fault a failure is, so that one fault costs one function."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Protocol, TypeAlias

from snakes.grading.assignment.spec import Spec
from snakes.grading.model.faults import Fault
from snakes.grading.model.outcomes import (
    Failed,
    Hung,
    NeedsLibrary,
    Outcome,
    Passed,
    Refuted,
    Repair,
    Setup,
    TrialOutcome,
    Unsure,
)

_Judged: TypeAlias = TrialOutcome | Failed | Unsure


class Bench(Protocol):
    """All that blame may do with a submission."""

    def inspect(self, spec: Spec) -> Failed | NeedsLibrary | None:
        """What keeps the function from being called at all."""

    def try_with(self, spec: Spec, setup: Setup) -> TrialOutcome: ...

    def possible_repairs(self, function: Spec, caller: Spec) -> Iterable[Repair]: ...

    def helpers_named_by(self, spec: Spec) -> Collection[str] | None:
        """The graded functions in the code of this one, if it has any code."""

    def name_mistake(self, spec: Spec, outcome: Refuted | Hung) -> Fault: ...


def judge_functions(specs: Sequence[Spec], bench: Bench) -> dict[str, Outcome]:
    judged: dict[Spec, _Judged] = {}
    outcomes: dict[str, Outcome] = {}
    for spec in specs:
        helpers = {helper: judged[helper] for helper in spec.helpers}
        outcome = judged[spec] = bench.inspect(spec) or _judge(bench, spec, helpers)
        if isinstance(outcome, Refuted | Hung):
            outcome = Failed(bench.name_mistake(spec, outcome))
        elif isinstance(outcome, Passed):
            # A helper's remark is made once, on the helper.
            inherited = (helper.remarks for helper in _tried(helpers.values()))
            outcome = replace(outcome, remarks=outcome.remarks.difference(*inherited))
            # A stub does its helpers' work itself. The student's function, once fixed, will not.
            stubbed = (helper for helper in helpers if helper.name in outcome.stubs_called)
            needed = {name for helper in stubbed for name in helpers_of(bench, helper)}
            faulty = (h for h in spec.needs if not isinstance(helpers[h], Passed | Unsure))
            also = needed.intersection(_names(faulty)) - outcome.built_around
            outcome = replace(outcome, stubs_called=outcome.stubs_called | also)
        outcomes[spec.name] = outcome
    return outcomes


def helpers_of(bench: Bench, spec: Spec) -> set[str]:
    """Those that the function leads to. One that is not written yet will need them all."""
    named = bench.helpers_named_by(spec)
    direct = [helper for helper in spec.helpers if named is None or helper.name in named]
    return {name for helper in direct for name in (helper.name, *helpers_of(bench, helper))}


def _judge(bench: Bench, spec: Spec, helpers: Mapping[Spec, _Judged]) -> _Judged:
    faulty = [h for h, outcome in helpers.items() if not isinstance(outcome, Passed | Unsure)]
    setup = _setup_for(faulty, helpers)
    stubbed = bench.try_with(spec, setup)
    if not isinstance(stubbed, Passed) and (found := _repairs(bench, spec, faulty) - setup.repairs):
        with_repairs = replace(setup, repairs=setup.repairs | found)
        repaired = bench.try_with(spec, with_repairs)
        if isinstance(repaired, Passed | Refuted) and _passes_probes(repaired):
            setup, stubbed = with_repairs, replace(repaired, repairs=found)
    if not isinstance(stubbed, Refuted) or stubbed.passes_probes or not stubbed.stubs_called:
        return stubbed

    # It may be built around a helper's fault, such as a board that is returned and not printed.
    best: _Judged = stubbed
    for kept in _subsets([helper for helper in faulty if not isinstance(helpers[helper], Hung)]):
        outcome = bench.try_with(spec, replace(setup, stubs=setup.stubs - _names(kept)))
        if isinstance(outcome, Passed):
            return replace(outcome, built_around=_names(kept) & stubbed.stubs_called)
        if isinstance(outcome, Hung):
            break
        if _passes_probes(outcome):
            # If a kept helper answers plain calls as ours does, yet ours will not do, the two
            # share a global. Then what goes wrong cannot be told from the helper's fault.
            is_entangled = any(helper.die and _passes_probes(helpers[helper]) for helper in kept)
            best = Unsure(_names(faulty)) if is_entangled else outcome
        elif isinstance(outcome, Refuted) and isinstance(best, Refuted) and not best.passes_probes:
            best = replace(best, rivals=(*best.rivals, outcome))
    return best


def _setup_for(faulty: Sequence[Spec], helpers: Mapping[Spec, _Judged]) -> Setup:
    tried = _tried(helpers.values())
    unscriptable = (h for h, o in helpers.items() if isinstance(o, Passed) and not o.is_scriptable)
    return Setup(
        stubs=_names(faulty),
        # A helper that passed only with a repair needs it in its callers' trials too.
        repairs=frozenset(repair for outcome in tried for repair in outcome.repairs),
        unscriptable=_names(unscriptable),
        dialect=next((outcome.dialect for outcome in tried if outcome.dialect), None),
    )


def _repairs(bench: Bench, caller: Spec, faulty: Sequence[Spec]) -> frozenset[Repair]:
    """For the caller's private helpers that are what spoils a faulty function."""
    found = []
    for function in faulty:
        stubs = _names(helper for helper in function.helpers if helper in faulty)
        for repair in bench.possible_repairs(function, caller):
            if isinstance(bench.try_with(function, Setup(stubs, frozenset([repair]))), Passed):
                found.append(repair)
                break
    return frozenset(found)


def _passes_probes(outcome: _Judged) -> bool:
    return isinstance(outcome, Passed) or (isinstance(outcome, Refuted) and outcome.passes_probes)


def _tried(outcomes: Iterable[_Judged]) -> list[Passed | Refuted]:
    return [outcome for outcome in outcomes if isinstance(outcome, Passed | Refuted)]


def _names(specs: Iterable[Spec]) -> frozenset[str]:
    return frozenset(spec.name for spec in specs)


def _subsets(specs: Sequence[Spec]) -> Iterator[tuple[Spec, ...]]:
    """Largest first, and not the empty one."""
    for size in range(len(specs), 0, -1):
        yield from combinations(specs, size)
