"""Makes each fault's call again, in the student's file as they wrote it, and keeps what is true.

A fault may have been seen after other calls, beside stubs, or in an edited copy. A student who
tries its call must see the same.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from snakes.grading.assignment import printing
from snakes.grading.assignment.spec import Spec
from snakes.grading.judge import naming
from snakes.grading.judge.subject import Subject
from snakes.grading.model.calls import Example, Run, spelt
from snakes.grading.model.faults import Effect, Fault, Prints, Returns
from snakes.grading.model.outcomes import Failed, Setup
from snakes.grading.model.side_by_side import Side, SideBySide
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import Behaviour, Cause, Dialect

# A longer example would swell the report, and nobody could read it.
MAX_DICE, MAX_LETTERS = 2000, 100_000
_NEED_SEVERAL_CALLS = (Symptom.REMEMBERS_CALLS, Symptom.THROWS_ON_IMPORT, Symptom.FIXED_SEED)
_ENDLESS = "it never ends"
_STOPPED = {
    Cause.INPUT: "it waits for input()",
    Cause.USED_SNAKES: "it has snakes do its work",
    Cause.INVALID_CALL: "it calls another function with arguments that cannot be right",
    **dict.fromkeys((Cause.EXIT, Cause.PROCESS_ENDED, Cause.GARBLED), "it ends the program"),
}


class Replay(NamedTuple):
    run: Run
    replaced: tuple[str, ...] = ()


def replay(example: Example, dialect: Dialect | None, subject: Subject) -> Replay:
    """The first call after an import."""
    subject.fresh()
    with subject.scriptable():
        run = naming.traced(subject, example, dialect)
    return Replay(run, subject.names_replaced())


def confirmed(
    spec: Spec, failed: Failed, setup: Setup, run: Callable[[Example, Setup], Replay | None]
) -> Failed:
    """`run` replays an example, unless it never ends."""

    def confirm(each: Failed, *, is_first: bool) -> Failed | None:
        fault = each.fault
        if not fault.call or fault.counts or fault.symptom in _NEED_SEVERAL_CALLS:
            return each if is_first else None
        # Making a very long call again would cost as much as finding it did.
        replaced = tuple(helper.name for helper in spec.needs if helper.name in setup.stubs)
        if len(fault.dice) > MAX_DICE and is_first and not replaced:
            return each
        example = spec.play(fault.call, fault.dice)
        if fault.stop and fault.mistake == "endless" and is_first:
            stopped = Run(example, Behaviour(stop=fault.stop), (), False)
            return _with_example(each, Replay(stopped, replaced))
        if example.dice and fault.got and not fault.dice:
            # Its dice cannot be chosen, so no other run would be the same.
            return each if is_first else None
        for stubs in dict.fromkeys([Setup(), setup]):
            again = run(example, stubs)
            if again and _shows(fault, again.run):
                return _with_example(each, again)
        if not (is_first and again and (fault.got or fault.stop)):
            return each if is_first else None
        seen = again.run.behaviour
        if (
            seen.draws.unscripted
            or seen.trace.misread_dice
            or (example.dice and not again.run.dice)
        ):
            return each
        if again.run.is_right:
            return replace(each, fault=Fault(Symptom.RIGHT_ONLY_AT_FIRST, fault.call))
        return _with_example(replace(each, fault=naming.diagnose(spec, [again.run])), again)

    more = (confirm(each, is_first=False) or _unseen(each, failed) for each in failed.more)
    return replace(confirm(failed, is_first=True) or failed, more=tuple(filter(None, more)))


def _unseen(further: Failed, first: Failed) -> Failed | None:
    """A mistake that the first one hides is told only if their edits make the function right."""
    hidden = replace(further.fault, got=(), counts=None, error="", places=())
    blamed = further.blamed or further.fault.places
    return Failed(hidden, blamed) if first.is_complete else None


def _shows(fault: Fault, run: Run) -> bool:
    behaviour, stop = run.behaviour, run.behaviour.stop
    is_by_chance = behaviour.draws.unscripted or (behaviour.used_chance and not run.dice)
    if run.is_right or is_by_chance or bool(stop) != bool(fault.stop):
        return False
    if stop and fault.stop:
        return (stop.cause, stop.text, stop.places) == (fault.stop.cause, fault.error, fault.places)
    return all(_has(behaviour, effect) for effect in fault.got)


def _has(behaviour: Behaviour, effect: Effect) -> bool:
    if isinstance(effect, Returns):
        return behaviour.value == effect.value
    assert isinstance(effect, Prints)
    lines, wanted = _joined(printing.tidy(behaviour.text)[0]), _joined(effect.lines)
    # Only a turn of a game is a part of the text.
    return wanted in lines if effect.turn else wanted == lines


def _joined(lines: Iterable[str]) -> str:
    return "".join(f"\n{line}" for line in lines) + "\n"


def _with_example(failed: Failed, again: Replay) -> Failed:
    (example, behaviour, thrown, *_), replaced = again
    fault = replace(failed.fault, replaced=replaced)
    dice = example.dice if behaviour.stop else max(example.dice, thrown or (), key=len)
    is_long = len(dice) > MAX_DICE or len(example.text + behaviour.text) > MAX_LETTERS
    if is_long:
        return replace(failed, fault=fault)
    stop = behaviour.stop
    error = stop and (
        stop.text if stop.cause == Cause.ERROR else _STOPPED.get(stop.cause, _ENDLESS)
    )
    got = Side(spelt(behaviour.value), behaviour.text, error)
    expected = Side(spelt(example.value), example.text)
    both = SideBySide(str(example.call), dice, expected, got, replaced)
    return replace(failed, fault=fault, example=both)
