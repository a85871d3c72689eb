"""Compares what a call did with what it should have done, and names the rule that it broke."""

import math
import sys
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from snakes.grading.child import reference
from snakes.grading.child.faults import Call, Fault, quote
from snakes.grading.child.harness import Outcome, Value
from snakes.grading.child.reference import Example

THROW = "Throw total: "
AVERAGE = "Average length: "
LINES_PER_TURN = 4
MAX_LINES_SHOWN = 6

TRAILING_SPACES = "Some lines end with spaces."
BLANK_LINES = "It prints extra blank lines."
NO_ZEROS = "A board under 10 squares is printed without its row of zeros."
NO_POINT = "A whole average is printed like 10, where Python's float would be 10.0."
NO_NEWLINE = "The line with the average does not end with a newline."

SIXES = "A six is thrown again and added, however many sixes come in a row."
MOVES = "The piece moves forward by the whole total."
COUNTS = (
    "A game starts on square 1 and ends when the piece lands exactly on the last square. "
    "Every turn counts once, even if the piece cannot move."
)
MEAN = (
    "The average is the sum of the turns of exactly sim_count new games, divided by sim_count. "
    "It is printed as Python prints a float, with no rounding."
)
RETURNS = {
    "get_throw_total": "get_throw_total must return the total, as a whole number (int).",
    "turn": "turn must return the new position, as a whole number (int).",
    "simulate_game": "simulate_game must return the number of turns, as a whole number (int).",
}
PRINTS = {
    "get_throw_total": "get_throw_total prints nothing.",
    "print_board": "print_board prints three lines: the squares, their tens and their units.",
    "turn": f"turn prints '{THROW}N' and then the board if output is true, and nothing otherwise.",
    "simulate_game": (
        "simulate_game prints what turn prints, for every turn, if output is true, and nothing "
        "else."
    ),
    "analyze_game": f"analyze_game prints the one line '{AVERAGE}X', and nothing else.",
}
ROWS = (
    "The first row has a character for each square from 1 to length: f for the piece, even on a "
    "snake, s for a snake on every k-th square, and a dot for the rest.",
    "The second row has the tens digit of each square's number, counting from 1.",
    "The third row has the last digit of each square's number, counting from 1.",
)


class _Line(NamedTuple):
    text: str
    turn: int
    row: int | None
    """Which row of a board it is, if any."""


def compare(example: Example, outcome: Outcome) -> set[str]:
    """Gives the remarks on harmless differences, or raises a `Fault`."""
    if example.call.name == "analyze_game":
        return _compare_average(example, outcome.text)
    if example.call.name == "simulate_game":
        remarks = _compare_text(example, outcome.text)
        _compare_value(example, outcome.value)
        return remarks
    _compare_value(example, outcome.value)
    return _compare_text(example, outcome.text)


def expectation(example: Example) -> str:
    if example.value is None:
        return _prints(example.text.splitlines())
    return f"returns {example.value}"


def whole_number(call: Call, value: Value) -> int:
    if isinstance(value, str):
        raise Fault(f"returns {value}", RETURNS[call.name], "returns a whole number")
    return value


def expect_silence(call: Call, text: str) -> set[str]:
    return _compare_text(Example(call, (), None, ""), text)


def read_average(text: str) -> tuple[float, set[str]]:
    lines, remarks = _tidy(text)
    if len(lines) == 1 and lines[0].startswith(AVERAGE):
        number = lines[0].removeprefix(AVERAGE)
        try:
            average = float(number)
        except ValueError:
            average = math.nan
        if math.isfinite(average) and repr(average) in (number, f"{number}.0"):
            remarks |= set() if repr(average) == number else {NO_POINT}
            return average, remarks | (set() if _ends_its_line(text) else {NO_NEWLINE})
        if math.isfinite(average) and number == number.strip():
            raise Fault(_prints(lines), MEAN, _prints([f"{AVERAGE}{average}"]))
    raise Fault(_prints(lines), PRINTS["analyze_game"], _prints([f"{AVERAGE}X"]))


def is_same_average(a: float, b: float, games: int) -> bool:
    """Dividing each game by `sim_count` before adding is right too, and rounds once a game."""
    return math.isclose(a, b, rel_tol=2 * games * sys.float_info.epsilon)


def movement_rule(call: Call, position: int, total: int) -> str:
    length, k = call.board
    if position + total > length:
        return "If the total would take the piece past the last square, it stays where it is."
    if position + total == length:
        return "A piece that lands exactly on the last square stays there, even on a snake."
    if (position + total) % k == 0:
        return "Every k-th square has a snake. A piece that lands there goes back to square 1."
    return f"{SIXES} {MOVES}" if total > 6 else MOVES


def _compare_value(example: Example, value: Value) -> None:
    call = example.call
    if example.value in (None, value):
        return
    if isinstance(value, str):
        rule = RETURNS[call.name]
    elif call.name == "turn":
        rule = movement_rule(call, call.arguments[0], sum(example.dice))
    elif call.name == "simulate_game":
        rule = COUNTS
    else:
        rule = SIXES if 6 in example.dice else "A throw below six is the total by itself."
    raise Fault(f"returns {value}", rule, expectation(example))


def _compare_average(example: Example, text: str) -> set[str]:
    try:
        average, remarks = read_average(text)
    except Fault as fault:
        fault.expected = expectation(example)
        raise
    if not is_same_average(average, read_average(example.text)[0], example.call.arguments[2]):
        raise Fault(_prints(_tidy(text)[0]), MEAN, expectation(example))
    return remarks


def _compare_text(example: Example, text: str) -> set[str]:
    if text == example.text:
        return set()
    call = example.call
    got, remarks = _tidy(text)
    expected = _label(example)
    if got and expected and call.board[0] < 10 and not any(set(line) == {"0"} for line in got):
        without_zeros = [line for line in expected if line.row != 1]
        units = without_zeros[-1].text
        # Only if nothing else stands in the row's place.
        if not any(a[0].isdigit() and b == units for a, b in pairwise(got)):
            expected = without_zeros
            remarks.add(NO_ZEROS)
    for index, (wanted, line) in enumerate(zip_longest(expected, got)):
        if wanted is None or wanted.text != line:
            raise _text_fault(example, expected, got, index)
    if got and not _ends_its_line(text):
        rule = "The board's last line must end with a newline, or the next print would join it."
        raise Fault("prints a board without a newline at its end", rule, "a final newline")
    return remarks


def _text_fault(example: Example, expected: list[_Line], got: list[str], index: int) -> Fault:
    call = example.call
    if not expected:
        return Fault(_prints(got), PRINTS[call.name], "prints nothing")
    wanted = expected[min(index, len(expected) - 1)]
    line = got[index] if index < len(got) else None
    if index >= len(expected) or line is None:
        is_whole_turn = (line or wanted.text).startswith(THROW) and index > 0
        rule = COUNTS if is_whole_turn and call.name == "simulate_game" else PRINTS[call.name]
    elif wanted.row is None:
        total = line.removeprefix(THROW)
        rule = PRINTS[call.name]
        if line.startswith(THROW) and total.isdecimal():
            rule = f"A turn has one throw, and prints its whole total. {SIXES}"
    elif wanted.row == 0 and call.prints_turns and _differs_in_piece(wanted.text, line):
        rule = f"{_rule_of_turn(example, wanted.turn)} The board shows the piece after the turn."
    else:
        rule = ROWS[wanted.row]

    this_turn = [i for i, candidate in enumerate(expected) if candidate.turn == wanted.turn]
    first, end = this_turn[0], this_turn[-1] + 1
    when = f"in turn {wanted.turn + 1}, " if call.name == "simulate_game" else ""
    shown = got[first:] if end == len(expected) else got[first:end]
    return Fault(
        when + _prints(shown), rule, when + _prints([line.text for line in expected[first:end]])
    )


def _rule_of_turn(example: Example, turn: int) -> str:
    call = example.call
    position = call.arguments[0] if call.has_position else 1
    totals = [int(line.removeprefix(THROW)) for line in example.text.splitlines()[::LINES_PER_TURN]]
    for total in totals[:turn]:
        position = reference.board(*call.board).move(position, total)
    start = "A game starts on square 1. " if turn == 0 and not call.has_position else ""
    return start + movement_rule(call, position, totals[turn])


def _differs_in_piece(wanted: str, row: str) -> bool:
    return len(row) == len(wanted) and set(row) <= set("fs.") and row.find("f") != wanted.find("f")


def _label(example: Example) -> list[_Line]:
    rows = (None, 0, 1, 2) if example.call.prints_turns else (0, 1, 2)
    return [
        _Line(text, index // len(rows), rows[index % len(rows)])
        for index, text in enumerate(example.text.splitlines())
    ]


def _tidy(text: str) -> tuple[list[str], set[str]]:
    lines = text.removesuffix("\n").split("\n") if text else []
    stripped = [line.rstrip(" \t\r") for line in lines]
    remarks = {TRAILING_SPACES} if stripped != lines else set()
    return list(filter(None, stripped)), remarks | ({BLANK_LINES} if "" in stripped else set())


def _ends_its_line(text: str) -> bool:
    return "\n" in text[len(text.rstrip()) :]


def _prints(lines: Sequence[str]) -> str:
    if not lines:
        return "prints nothing"
    shown = [quote(line) for line in lines[:MAX_LINES_SHOWN]]
    if len(lines) > MAX_LINES_SHOWN:
        shown.append(f"(and {len(lines) - MAX_LINES_SHOWN:,} more)")
    return "\n  ".join(["prints", *shown])
