"""What boards and turns print, and whether a student's text says the same."""

import re
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from snakes.grading.model.calls import Example, Remark

THROW = "Throw total: "
SYMBOLS = frozenset("fs.")

_TOTAL = re.compile(rf"^{THROW}(\d{{1,3}})\b", re.MULTILINE | re.ASCII)
_MISSPELT_TOTAL = re.compile(r"^[^\W\d]{3}\D*?(\d{1,3})$", re.ASCII)


class Kind(Enum):
    TOTAL = auto()
    SQUARES = auto()
    TENS = auto()
    UNITS = auto()


class Line(NamedTuple):
    text: str
    kind: Kind
    turn: int
    """Counted from 0."""


class Comparison(NamedTuple):
    agrees: bool
    remarks: frozenset[Remark] = frozenset()


DIFFERENT = Comparison(False)


def compare(example: Example, text: str) -> Comparison:
    if text == example.text:
        return Comparison(True)
    got, remarks = tidy(text)
    expected = expected_lines(example, got)
    if len(expected) < example.text.count("\n"):
        remarks |= {Remark.NO_ROW_OF_ZEROS}
    agrees = got == [line.text for line in expected] and (not got or ends_its_line(text))
    return Comparison(agrees, remarks)


def expected_lines(example: Example, got: list[str]) -> list[Line]:
    """Without the row of zeros of a short board, if the student leaves that out."""
    kinds = list(Kind) if example.call.output else list(Kind)[1:]
    lines = [
        Line(text, kinds[index % len(kinds)], index // len(kinds))
        for index, text in enumerate(example.text.splitlines())
    ]
    if not (got and lines) or example.call.length >= 10 or any(set(row) == {"0"} for row in got):
        return lines
    # Only if nothing else stands in the row's place.
    if any(above[0].isdigit() and row == lines[-1].text for above, row in pairwise(got)):
        return lines
    return [line for line in lines if line.kind != Kind.TENS]


def tidy(text: str) -> tuple[list[str], frozenset[Remark]]:
    """The lines, without what is harmless."""
    lines = text.removesuffix("\n").split("\n") if text else []
    stripped = [line.rstrip(" \t\r") for line in lines]
    seen = {Remark.TRAILING_SPACES: stripped != lines, Remark.BLANK_LINES: "" in stripped}
    return list(filter(None, stripped)), frozenset(filter(seen.__getitem__, seen))


def ends_its_line(text: str) -> bool:
    return "\n" in text[len(text.rstrip()) :]


def totals_in(text: str) -> list[int]:
    """If no line has the right words, any line of words and then a number will do."""
    totals = _TOTAL.findall(text) or [
        total for line in tidy(text)[0] for total in _MISSPELT_TOTAL.findall(line)
    ]
    return list(map(int, totals))


def piece_in(row: str, length: int) -> int | None:
    """The square of the piece, or 0 for none, if the row is a whole first row."""
    is_row = len(row) == length and set(row) <= SYMBOLS and row.count("f") <= 1
    return row.find("f") + 1 if is_row else None
