"""The mistakes in a printed board or turn."""

from collections.abc import Sequence
from itertools import zip_longest

from snakes.grading.assignment import common_mistakes as show
from snakes.grading.assignment import printing, rules
from snakes.grading.assignment.printing import Kind, Line
from snakes.grading.model.calls import Run
from snakes.grading.model.faults import Fault, Prints
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import NonInteger

MISSING = {
    Kind.TOTAL: Symptom.MISSING_TOTAL,
    Kind.SQUARES: Symptom.MISSING_BOARD,
    Kind.TENS: Symptom.MISSING_DIGITS,
    Kind.UNITS: Symptom.MISSING_DIGITS,
}


def impossible_total(runs: Sequence[Run]) -> Fault | None:
    """From a die of the function's own, which could not be scripted."""
    for run in runs:
        if run.dice is None and run.call.output and printing.THROW in run.behaviour.text:
            for total in printing.totals_in(run.behaviour.text):
                if not rules.is_possible(total):
                    return show.whole(Symptom.IMPOSSIBLE_TOTAL, run, total=total)
    return None


def wrong_printing(runs: Sequence[Run]) -> Fault | None:
    for run in runs:
        if not printing.compare(run.example, run.behaviour.text).agrees:
            return _name(run)
    return None


def in_turn(symptom: Symptom, run: Run, turn: int, **details: int | str) -> Fault:
    """Shows what the run printed for one turn, counted from 0."""
    got = printing.tidy(run.behaviour.text)[0]
    expected = printing.expected_lines(run.example, got)
    rows = [row for row, line in enumerate(expected) if line.turn == turn]
    wanted = [expected[row].text for row in rows]
    shown = got[rows[0] :] if rows[-1] == len(expected) - 1 else got[rows[0] : rows[-1] + 1]
    number = 0 if run.call.position else turn + 1
    return show.text(
        symptom, run, Prints(tuple(wanted), number), Prints(tuple(shown), number), **details
    )


def extra_line(line: str) -> Symptom:
    return Symptom.STRAY_NONE if line == "None" else Symptom.EXTRA_LINE


def squeezed(lines: Sequence[str]) -> str:
    return "".join("".join(lines).split())


def _name(run: Run) -> Fault:
    got = printing.tidy(run.behaviour.text)[0]
    expected = printing.expected_lines(run.example, got)
    wanted = [line.text for line in expected]
    if not expected:
        symptom = Symptom.PRINTS_WITHOUT_OUTPUT if run.call.length else Symptom.MUST_NEVER_PRINT
        return show.text(symptom, run, Prints(()), Prints(tuple(got)))
    if not got:
        returned = run.behaviour.value
        if isinstance(returned, NonInteger) and set(returned.text) >= set("f."):
            return show.whole(Symptom.RETURNS_FOR_PRINT, run)
        return in_turn(Symptom.PRINTS_NOTHING, run, 0)
    if got == wanted:
        return Fault(Symptom.NO_FINAL_NEWLINE, run.call)
    row = next(i for i, (a, b) in enumerate(zip_longest(wanted, got)) if a != b)
    turn = expected[min(row, len(expected) - 1)].turn
    if squeezed(got) == squeezed(wanted):
        return in_turn(Symptom.WRONG_SPACING, run, turn)
    if len(got) > len(wanted) and (row == len(wanted) or wanted[row] in got[row + 1 :]):
        return _with_lines_off(extra_line(got[row]), run, expected, got, turn)
    if len(got) < len(wanted) and (row == len(got) or got[row] in wanted[row + 1 : row + 5]):
        return _with_lines_off(MISSING[expected[row].kind], run, expected, got, turn)
    symptom = _wrong_line(expected[row], got[row:], run.call.k)
    return in_turn(symptom, run, turn, count=len(got[row]), length=run.call.length)


def _with_lines_off(
    symptom: Symptom, run: Run, expected: list[Line], got: list[str], turn: int
) -> Fault:
    """If every turn of a game has too many lines or too few, shows the whole first turn."""
    lines_in_a_turn, spare = divmod(len(got), expected[-1].turn + 1)
    if spare or turn > 1 or run.call.position:
        return in_turn(symptom, run, turn)
    wanted = tuple(line.text for line in expected if line.turn == 0)
    return show.text(symptom, run, Prints(wanted, 1), Prints(tuple(got[:lines_in_a_turn]), 1))


def _wrong_line(wanted: Line, rest: list[str], k: int) -> Symptom:
    line = rest[0]
    if line == "None":
        return Symptom.STRAY_NONE
    if squeezed([line]) == squeezed([wanted.text]):
        return Symptom.WRONG_SPACING
    match wanted.kind:
        case Kind.TOTAL:
            return _wrong_total(wanted.text, rest)
        case Kind.SQUARES:
            return _wrong_squares(wanted.text, line, k)
        case _ if len(line) != len(wanted.text):
            return Symptom.WRONG_DIGITS_LENGTH
        case Kind.TENS:
            return Symptom.WRONG_TENS
        case Kind.UNITS:
            return Symptom.WRONG_UNITS


def _wrong_total(wanted: str, rest: list[str]) -> Symptom:
    if rest[0].startswith(printing.THROW) and rest[0].removeprefix(printing.THROW).isdecimal():
        printed = rest[0].removeprefix(printing.THROW)
        is_padded = printed.lstrip("0") == wanted.removeprefix(printing.THROW)
        return Symptom.WRONG_SPELLING if is_padded else Symptom.WRONG_PRINTED_TOTAL
    if set(rest[0]) <= printing.SYMBOLS:
        return Symptom.TOTAL_AFTER_BOARD if wanted in rest[:4] else Symptom.MISSING_TOTAL
    return Symptom.WRONG_SPELLING


def _wrong_squares(wanted: str, row: str, k: int) -> Symptom:
    piece = wanted.index("f")
    if not set(row) <= printing.SYMBOLS:
        return Symptom.WRONG_SYMBOL
    if len(row) != len(wanted):
        return Symptom.WRONG_ROW_LENGTH
    if "f" not in row and row[piece] == "s" and (piece + 1) % k == 0:
        return Symptom.PIECE_UNDER_SNAKE
    if row.count("f") != 1 or row[piece] != "f":
        return Symptom.MISPLACED_PIECE
    return Symptom.MISPLACED_SNAKES
