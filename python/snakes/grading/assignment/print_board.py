"""`print_board(position, length, k)` prints the squares, their tens digits and their units."""

import random
from collections.abc import Iterator

import snakes
from snakes.grading.assignment import common_mistakes as common
from snakes.grading.assignment import printing_mistakes, rules
from snakes.grading.assignment.spec import Spec
from snakes.grading.model.calls import Call, Example


class PrintBoard(Spec):
    name = "print_board"
    parameters = ("position", "length", "k")
    reference = staticmethod(snakes.print_board)
    known_mistakes = (common.stopped, common.not_written, printing_mistakes.wrong_printing)

    def __init__(self) -> None:
        self.roles = {
            "text": "_picture",
            "whole text": r"lambda *arguments: _picture(*arguments) + '\n'",
            "rows": "lambda *arguments: _picture(*arguments).splitlines()",
            "printer": self.name,
        }

    def _board(self, *arguments: int) -> Example:
        return self.play(self.call(*arguments), ())

    def showcase(self) -> list[Example]:
        return [self._board(*board) for board in ((6, 42, 5), (16, 16, 4), (1, 20, 5), (11, 11, 5))]

    def sweep(self, chance: random.Random) -> Iterator[Example]:
        for length, k in rules.boards_up_to(10):
            for position in range(1, length + 1):
                yield self._board(position, length, k)
        for length in range(11, rules.MAX_LENGTH + 1):
            positions = chance.sample([1, length, chance.randint(2, length - 1)], 3)
            for position, k in zip(positions, rules.spacings(length, chance), strict=True):
                yield self._board(position, length, k)

    def is_graded(self, call: Call) -> bool:
        return super().is_graded(call) and call.position <= call.length


PRINT_BOARD = PrintBoard()
