"""What went wrong, and how it is put to a beginner."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from snakes.display import printable

MAX_LINE_SHOWN = 120
MAX_DICE_SHOWN = 30


class Call(NamedTuple):
    name: str
    arguments: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(repr, self.arguments))})"

    @property
    def board(self) -> tuple[int, int]:
        """`length` and `k`."""
        length, k = self.arguments[1:3] if self.has_position else self.arguments[:2]
        return length, k

    @property
    def has_no_snake(self) -> bool:
        return bool(self.arguments) and self.board[1] > self.board[0]

    @property
    def has_position(self) -> bool:
        return self.name in ("print_board", "turn")

    @property
    def prints_turns(self) -> bool:
        return self.name in ("turn", "simulate_game") and bool(self.arguments[-1])


ONE_THROW = Call("get_throw_total")


@dataclass
class Fault(Exception):
    got: str
    rule: str
    expected: str = ""
    call: str = ""
    dice: str = ""
    counts: str = ""
    """A table of expected and observed frequencies."""
    is_hang: bool = False
    is_deliberate: bool = False
    """It is an error that the submission raised itself."""

    def __str__(self) -> str:
        parts = {
            "Call:": self.call,
            "Dice:": self.dice,
            "Expected:": self.expected,
            "Got:": self.got,
            "Counts:": self.counts,
            "Rule:": textwrap.fill(self.rule, 80),
        }
        return "\n".join(
            f"{label:<10}" + text.replace("\n", "\n" + " " * 10)
            for label, text in parts.items()
            if text
        )


class Refusal(Exception):
    """The submission takes a `k` above `length` for invalid, on which the assignment is silent."""

    REMARK = "It refuses a k above length, which is simply a board without snakes."


class MissingLibrary(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"This machine has no library named {name!r}. Unless the name is misspelt or means "
            "another file of the student's, install it and check again."
        )


def quote(text: str) -> str:
    """A line that came from the submission, made safe and short."""
    return printable(text if len(text) <= MAX_LINE_SHOWN else text[:MAX_LINE_SHOWN] + "...")


def spell_dice(dice: Sequence[int]) -> str:
    if len(dice) <= MAX_DICE_SHOWN:
        return ", ".join(map(str, dice))
    words, shown = [], 0
    for face, run in groupby(dice):
        count = len(list(run))
        words += [f"{face} ({count:,} times)"] if count > 5 else [str(face)] * count
        shown += count
        if len(words) >= MAX_DICE_SHOWN and shown < len(dice):
            return f"{', '.join(words)} and {len(dice) - shown:,} more"
    return ", ".join(words)
