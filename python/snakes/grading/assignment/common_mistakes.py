"""The mistakes that any function can make in how it ends, and ways to show a run."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from snakes.grading.assignment import printing
from snakes.grading.model.calls import Run
from snakes.grading.model.faults import Effect, Fault, Prints, Returns, stopped_call
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import Behaviour, HelperCall, NonInteger


def stopped(runs: Sequence[Run]) -> Fault | None:
    for run in runs:
        if run.behaviour.stop:
            return stopped_call(run.behaviour.stop, run.call, shown_dice(run))
    return None


def not_written(runs: Sequence[Run]) -> Fault | None:
    def does_nothing(behaviour: Behaviour) -> bool:
        return behaviour.value is None and not (behaviour.text or behaviour.used_chance)

    if all(does_nothing(run.behaviour) for run in runs):
        return whole(Symptom.NOT_WRITTEN, runs[0])
    return None


def no_whole_number(runs: Sequence[Run]) -> Fault | None:
    """For a function that must return one."""
    without = [run for run in runs if run.behaviour.value is None]
    silent = [run for run in without if not run.example.text]
    printers = [run for run in silent if _prints_its_result(run)]
    # Not all, since the result may have a mistake of its own.
    if 2 * len(printers) > len(silent):
        return whole(Symptom.PRINTS_FOR_RETURN, printers[0])
    if without:
        always = len(without) == len(runs)
        return value(
            Symptom.NEVER_RETURNS if always else Symptom.SOMETIMES_RETURNS_NONE, without[0]
        )
    for run in runs:
        if isinstance(run.behaviour.value, NonInteger):
            return value(Symptom.NOT_AN_INTEGER, run)
    return None


def throws_no_die(runs: Sequence[Run]) -> Fault | None:
    if all(run.dice == () for run in runs):
        return value(Symptom.THROWS_NO_DIE, wrong(runs)[0])
    return None


def _prints_its_result(run: Run) -> bool:
    numbers = re.findall(r"\d+", run.behaviour.text)
    return bool(numbers) and (run.dice is None or numbers[-1] == str(run.example.value))


def wrong(runs: Iterable[Run]) -> list[Run]:
    return [run for run in runs if not run.is_right]


def with_known_dice(runs: Iterable[Run]) -> list[Run]:
    return [run for run in runs if run.dice is not None]


def with_wrong_value(runs: Iterable[Run]) -> list[Run]:
    return [run for run in with_known_dice(runs) if run.behaviour.value != run.example.value]


def calls_of(function: str, run: Run) -> list[HelperCall]:
    return [call for call in run.behaviour.trace.helper_calls if call.function == function]


def shown_dice(run: Run) -> tuple[int, ...]:
    """Those that explain both what was expected and what came."""
    return () if run.dice is None else max(run.example.dice, run.dice, key=len)


def value(symptom: Symptom, run: Run, **details: int | str) -> Fault:
    """Shows what the run returned."""
    expected = () if run.dice is None else (Returns(run.example.value),)
    got = (Returns(run.behaviour.value),)
    return Fault(symptom, run.call, shown_dice(run), expected, got, details)


def text(symptom: Symptom, run: Run, expected: Prints, got: Prints, **details: int | str) -> Fault:
    """Shows these lines of the run, and points at their first difference."""
    for row, line in enumerate(got.lines):
        wanted = "".join(expected.lines[row : row + 1])
        if line != wanted and expected.lines:
            column = next(i for i, (a, b) in enumerate(zip_longest(line, wanted)) if a != b)
            is_whole_line = symptom.mistake in ("extra-output", "missing-output")
            got = got._replace(difference=(row, 0 if is_whole_line else column))
            break
    return Fault(symptom, run.call, shown_dice(run), (expected,), (got,), details)


def whole(symptom: Symptom, run: Run, **details: int | str) -> Fault:
    """Shows what the run returned and what it printed."""
    example, behaviour = run.example, run.behaviour
    expected: list[Effect] = []
    got: list[Effect] = []
    if example.value is not None or behaviour.value is not None:
        expected.append(Returns(example.value))
        got.append(Returns(behaviour.value))
    if example.text or behaviour.text:
        expected.append(Prints(tuple(example.text.splitlines())))
        got.append(Prints(tuple(printing.tidy(behaviour.text)[0])))
    is_made_up = run.dice is None and example.dice
    shown = () if is_made_up else tuple(expected)
    return Fault(symptom, run.call, shown_dice(run), shown, tuple(got), details)


def wrong_arguments(run: Run, call: HelperCall, expected: Sequence[int]) -> Fault | None:
    """If the helper's first arguments are not the `expected` ones."""
    if call.arguments[: len(expected)] == tuple(expected):
        return None
    given = [a.shown if isinstance(a, NonInteger) else str(a) for a in call.arguments]
    details = {
        "got": f"{call.function}({', '.join(given)})",
        "expected": f"{call.function}({', '.join([*map(str, expected), *given[len(expected) :]])})",
    }
    symptom, dice = Symptom.WRONG_HELPER_ARGUMENTS, shown_dice(run)
    return Fault(symptom, run.call, dice, details=details, places=call.places)
