"""Names the mistake of a function that a trial has refuted.

The spec's showcase is run and traced, and the first known mistake that fits those runs is named.
Mistakes that no single call can show, such as a value that survives it, are tried for here.
"""

import math
import random
from collections.abc import Sequence
from itertools import islice

from snakes.grading.assignment import common_mistakes as show
from snakes.grading.assignment import rules
from snakes.grading.assignment.flaws import visible_flaws
from snakes.grading.assignment.spec import Spec
from snakes.grading.judge.shrinking import shrink
from snakes.grading.judge.subject import Endless, MissingLibrary, Subject
from snakes.grading.model.calls import Example, Run
from snakes.grading.model.faults import Fault
from snakes.grading.model.outcomes import Refuted
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import Behaviour, Dialect

# So that a function which throws too often still gets dice that are known.
SPARE_DICE = 400
# A fair die gives the same total this often in a row with a chance below 1e-8.
REPEATS = 12
UNSCRIPTED_RUNS = 3


def name_mistake(subject: Subject, refuted: Refuted) -> Fault:
    try:
        return _investigate(subject, refuted)
    except (Endless, MissingLibrary):
        return as_it_stands(subject.spec, refuted)


def count_flaws(subject: Subject) -> float:
    """How far the function is from right, with the subject's setup."""
    try:
        subject.fresh()
        with subject.scriptable():
            return sum(map(len, map(visible_flaws, subject.run_each(subject.spec.showcase()))))
    except (Endless, MissingLibrary):
        return math.inf


def as_it_stands(spec: Spec, refuted: Refuted) -> Fault:
    """From the trial's evidence alone."""
    evidence = refuted.evidence
    return diagnose(spec, [evidence]) if isinstance(evidence, Run) else evidence


def diagnose(spec: Spec, runs: Sequence[Run]) -> Fault:
    """At least one of the runs is wrong."""
    return next(filter(None, (known_mistake(runs) for known_mistake in spec.known_mistakes)))


def _investigate(subject: Subject, refuted: Refuted) -> Fault:
    spec, evidence = subject.spec, refuted.evidence
    dialect = refuted.dialect_used
    showcase = spec.showcase()
    crashed = isinstance(evidence, Run) and evidence.behaviour.stop is not None
    subject.fresh()
    with subject.scriptable():
        for run in (traced(subject, example, dialect) for example in showcase) if crashed else ():
            if run.behaviour.stop and not run.is_right:
                return diagnose(spec, [run])
        repeats = [traced(subject, showcase[0], dialect) for _ in range(REPEATS)]
        runs = [traced(subject, example, dialect) for example in showcase]
        reads_script = refuted.is_in_dialect or _reads_script(refuted, repeats, runs)
        if reads_script and refuted.suspect and not show.wrong(runs):
            rare = _shrunk(subject, refuted.suspect, dialect)
            # On some boards it may throw in a way that no script reaches.
            runs += [rare] if rare.dice or not rare.behaviour.used_chance else []

    if not crashed and (fault := _remembers(repeats) or _throws_on_import(subject, repeats)):
        return fault
    if not reads_script:
        subject.fresh()
        calls = [example.call for example in showcase] * UNSCRIPTED_RUNS
        runs = [spec.judge_unscripted(call, subject.trace(call)) for call in calls]
    # A crash that the trial did not meet may come from a stub.
    runs = [run for run in runs if not run.behaviour.stop or (crashed and not run.is_right)]
    if show.wrong(runs):
        return diagnose(spec, runs)
    if fault := _fixed_seed(subject, showcase[0]):
        return fault
    return evidence if isinstance(evidence, Fault) else diagnose(spec, [*runs, evidence])


def traced(subject: Subject, example: Example, dialect: Dialect | None) -> Run:
    spare = islice(rules.arbitrary_dice(random.Random(str(example.call))), SPARE_DICE)
    faces = (*example.dice, *spare) if example.dice else ()
    behaviour = subject.trace(example.call, faces, dialect)
    return subject.spec.judge(example, behaviour, faces[: behaviour.draws.scripted])


def _reads_script(refuted: Refuted, repeats: Sequence[Run], runs: Sequence[Run]) -> bool:
    """Whether the scripted dice are those that the function saw."""
    behaviours = [run.behaviour for run in runs]
    if not any(behaviour.used_chance for behaviour in behaviours):
        # It throws nothing, unless it has a generator of its own making.
        return _are_alike(repeats) or not runs[0].example.dice
    if not any(behaviour.draws.scripted for behaviour in behaviours):
        return not runs[0].example.dice
    return refuted.passes_probes or not any(
        behaviour.trace.misread_dice
        or (behaviour.draws.unscripted and behaviour.draws.scripted < SPARE_DICE)
        for behaviour in behaviours
    )


def _shrunk(subject: Subject, example: Example, dialect: Dialect | None) -> Run:
    def is_wrong(other: Example) -> bool:
        return not next(subject.run_each([other], dialect)).is_right

    smallest = shrink(subject.spec, example, is_wrong)
    return traced(subject, smallest, dialect)


def _effects(behaviour: Behaviour) -> object:
    return behaviour.value, behaviour.text


def _are_alike(runs: Sequence[Run]) -> bool:
    return len({_effects(run.behaviour) for run in runs}) == 1


def _remembers(repeats: Sequence[Run]) -> Fault | None:
    """The same call with the same dice gave something else."""
    first = repeats[0]
    if any(run.behaviour.draws.unscripted or run.behaviour.stop for run in repeats):
        return None
    if first.example.dice and not first.dice:
        return None
    for run in show.wrong(repeats):
        if _effects(run.behaviour) != _effects(first.behaviour):
            return show.whole(Symptom.REMEMBERS_CALLS, run, count=repeats.index(run) + 1)
    return None


def _throws_on_import(subject: Subject, repeats: Sequence[Run]) -> Fault | None:
    """It always gives the same without throwing, but not after another import."""
    first = repeats[0]
    if first.behaviour.used_chance or not first.example.dice or not _are_alike(repeats):
        return None
    if first.behaviour.value is None and not first.behaviour.text:
        return None
    for variant in range(1, REPEATS):
        subject.fresh(variant)
        if not _are_alike([first, traced(subject, first.example, None)]):
            return show.whole(Symptom.THROWS_ON_IMPORT, first._replace(dice=None))
    return None


def _fixed_seed(subject: Subject, example: Example) -> Fault | None:
    subject.fresh()
    first, second = (subject.trace(example.call) for _ in range(2))
    if first.draws.seeding is None or first.draws.seeding != second.draws.seeding:
        return None
    return Fault(Symptom.FIXED_SEED, example.call, places=first.draws.seeding.places[-1:])
