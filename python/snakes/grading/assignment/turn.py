"""`turn(position, length, k, output)` throws once, moves, and returns the new position.

With `output` it prints the total, and the board as it is after the turn.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations

import snakes
from snakes.grading.assignment import common_mistakes as common
from snakes.grading.assignment import printing, printing_mistakes, rules
from snakes.grading.assignment.get_throw_total import GET_THROW_TOTAL, THOROUGH_THROWS
from snakes.grading.assignment.print_board import PRINT_BOARD
from snakes.grading.assignment.spec import CountThrows, Observation, Sample, Spec
from snakes.grading.model.calls import Call, Example, Run
from snakes.grading.model.faults import Details, Fault, Quantity
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import Value

PRINTED_THROWS = 20_000

# Position, length, k and total. A rule comes only after those that it builds on, so the first
# wrong move is the one to mend first.
SHOWCASE = (
    *((6, 42, 5, 3), (1, 42, 5, 1), (12, 42, 5, 5), (7, 20, 5, 4), (1, 42, 5, 2), (1, 42, 5, 10)),
    *((1, 42, 5, 13), (38, 42, 5, 3)),
    *((39, 42, 5, 3), (7, 11, 5, 4)),  # onto the last square
    *((39, 42, 5, 4), (41, 42, 5, 4), (17, 20, 5, 5), (9, 11, 5, 11)),  # past it
    *((3, 42, 5, 2), (11, 42, 5, 4), (9, 42, 5, 1), (37, 42, 5, 3), (9, 16, 4, 3)),  # onto a snake
    *((17, 20, 5, 3), (14, 16, 4, 2)),  # onto a snake on the last square
)


def second_throw(runs: Sequence[Run]) -> Fault | None:
    known = common.with_known_dice(runs)
    for run in common.wrong(known):
        throws = len(common.calls_of(GET_THROW_TOTAL.name, run))
        # A die of its own might only be rolling again on the wrong face.
        alike = [other for other in known if other.call.output == run.call.output][:5]
        if len(alike) == 5 and all(len(rules.totals_of(other.dice or ())) > 1 for other in alike):
            throws = throws or len(rules.totals_of(run.dice or ()))
        if throws > 1:
            return common.whole(Symptom.SECOND_THROW, run, count=throws)
    return None


def own_throw_cut_short(runs: Sequence[Run]) -> Fault | None:
    for run in common.wrong(runs):
        if 0 < len(run.dice or ()) < len(run.example.dice):
            return common.whole(Symptom.OWN_THROW_CUT_SHORT, run)
    return None


def wrong_move(runs: Sequence[Run]) -> Fault | None:
    for run in common.with_wrong_value(runs):
        symptom, details = name_move(run.call, sum(run.example.dice), run.behaviour.value)
        return common.value(symptom, run, **details)
    return None


def name_move(call: Call, total: int, ended: Value) -> tuple[Symptom, Details]:
    """For a piece that should not have `ended` there, after `total` from the call's position."""
    target = call.position + total
    if target > call.length:
        symptom = Symptom.OVERSHOOT
    elif target == call.length:
        was_bitten = target % call.k == 0 and ended == 1
        symptom = Symptom.LAST_SQUARE_SNAKE if was_bitten else Symptom.LAST_SQUARE_NOT_REACHED
    elif target % call.k == 0:
        symptom = Symptom.SNAKE_IGNORED if ended == target else Symptom.SNAKE_DESTINATION
    else:
        was_bitten = ended == 1 and call.position != 1
        symptom = Symptom.BITTEN_WITHOUT_SNAKE if was_bitten else Symptom.WRONG_MOVE
    return symptom, {"position": call.position, "total": total, "target": target}


def board_before_move(runs: Sequence[Run]) -> Fault | None:
    misdrawn = []
    for run in common.with_known_dice(runs):
        call, lines = run.call, printing.tidy(run.behaviour.text)[0]
        pieces = filter(None, (printing.piece_in(line, call.length) for line in lines))
        if call.output and (piece := next(pieces, None)) not in (None, run.example.value):
            if piece not in (call.position, call.position + sum(run.example.dice)):
                return None
            misdrawn.append((run, piece))
    for run, piece in misdrawn:
        end = run.example.value or 0
        return printing_mistakes.in_turn(Symptom.BOARD_BEFORE_MOVE, run, 0, square=piece, end=end)
    return None


def wrong_board_asked_for(runs: Sequence[Run]) -> Fault | None:
    for run in common.wrong(common.with_known_dice(runs)):
        expected = (run.example.value or 0, run.call.length, run.call.k)
        boards = common.calls_of(PRINT_BOARD.name, run)
        if run.call.output and len(boards) == 1:
            return common.wrong_arguments(run, boards[0], expected)
    return None


class Turn(Spec):
    name = "turn"
    parameters = ("position", "length", "k", "output")
    reference = staticmethod(snakes.turn)
    helpers = (GET_THROW_TOTAL, PRINT_BOARD)
    die = GET_THROW_TOTAL
    known_mistakes = (
        common.stopped,
        common.not_written,
        common.no_whole_number,
        common.throws_no_die,
        printing_mistakes.impossible_total,
        second_throw,
        own_throw_cut_short,
        wrong_move,
        board_before_move,
        wrong_board_asked_for,
        printing_mistakes.wrong_printing,
    )
    quantity = Quantity.SQUARE
    symptom_of_counts = Symptom.UNLIKELY_SQUARES

    def __init__(self) -> None:
        names = ("position", "total", "length", "k")
        orders = map(", ".join, permutations(names))
        self.roles = {order: f"lambda {order}: _move({', '.join(names)})" for order in orders}

    def _turn(self, position: int, length: int, k: int, total: int, output: bool) -> Example:
        return self.play(self.call(position, length, k, output), rules.dice_for([total]))

    def showcase(self) -> list[Example]:
        return [self._turn(*turn, output) for turn in SHOWCASE for output in (False, True)]

    def probes(self) -> list[Example]:
        totals = rules.PLAIN_TOTALS
        return [
            self._turn(1, 14, 13, total, output) for output in (False, True) for total in totals
        ]

    def sweep(self, chance: random.Random) -> Iterator[Example]:
        def onto(squares: Iterable[int], position: int, length: int, k: int) -> Iterator[Example]:
            for total in filter(rules.is_possible, (square - position for square in squares)):
                # Printing a long board is most of what these calls cost.
                for output in (False, True) if length <= 20 else (chance.random() < 1 / 3,):
                    yield self._turn(position, length, k, total, output)

        for length, k in rules.boards_up_to(6):
            for position in rules.starts(length, k):
                yield from onto(range(length + 4), position, length, k)
        for length in range(7, rules.MAX_LENGTH + 1):
            k = rules.spacings(length, chance)[length % 3]
            position = chance.choice(rules.starts(length, k))
            snake = position + k - position % k
            past = length + chance.randint(2, 12)
            squares = (snake, snake + 1, snake + k, length - 1, length, length + 1, past)
            yield from onto(squares, position, length, k)
        # For a `turn` with a die of its own.
        yield from onto(range(2, rules.MAX_LENGTH, 5), 1, rules.MAX_LENGTH, rules.MAX_LENGTH)
        yield from onto([2 + 6 * rules.MAX_SIXES], 1, 2, 2)

    def is_graded(self, call: Call) -> bool:
        return super().is_graded(call) and call.position in rules.starts(call.length, call.k)

    def brief_observations(self) -> list[Observation]:
        return [
            Sample(self.call(1, 14, 13, False), 3000),
            CountThrows(self.call(1, 2, 2, True), 200),
        ]

    def thorough_observations(self) -> Iterator[Observation]:
        boards = [*rules.boards_up_to(6), (14, 13), (16, 4), (42, 5), (rules.MAX_LENGTH, 11)]
        for output, times in ((True, 20), (False, 400)):
            for length, k in boards:
                for position in rules.starts(length, k)[-12:]:
                    yield self.observation(self.call(position, length, k, output), times)
        yield Sample(self.call(1, rules.MAX_LENGTH, rules.MAX_LENGTH, False), THOROUGH_THROWS)
        yield CountThrows(self.call(1, 2, 2, True), PRINTED_THROWS)

    def chances(self, call: Call) -> Mapping[int, float] | None:
        if call.output:
            return None
        squares: dict[int, float] = defaultdict(float)
        for total, chance in rules.total_chances().items():
            squares[rules.move(call.length, call.k, call.position, total)] += chance
        return dict(squares)


TURN = Turn()
