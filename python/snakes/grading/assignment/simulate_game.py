"""`simulate_game(length, k, output)` plays from square 1 to the last, and returns the turns.

With `output` it prints what `turn` prints, for every turn.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import snakes
from snakes.grading.assignment import common_mistakes as common
from snakes.grading.assignment import printing, printing_mistakes, rules
from snakes.grading.assignment.get_throw_total import GET_THROW_TOTAL
from snakes.grading.assignment.spec import CountThrows, Observation, Sample, Spec, Watch
from snakes.grading.assignment.turn import PRINTED_THROWS, TURN, name_move
from snakes.grading.model.calls import Call, Example, Run
from snakes.grading.model.faults import Fault, Quantity
from snakes.grading.model.symptoms import Symptom

LONG_GAME_TURNS = 12_001

# Length, k and totals.
SHOWCASE = (
    (11, 5, (3, 4, 3)),
    (11, 5, (10,)),
    (42, 5, (5, 7, 4, 11, 13, 1)),  # by the last square but one
    (11, 5, (5, 3, 4, 2)),  # past the last square
    (11, 5, (2, 2, 5, 5)),  # a bite
    (16, 4, (4, 4, 5, 2)),  # a snake on the last square
    (20, 5, (3, 4, 2, 3, 8, 5, 4, 2, 4, 1)),  # the handout's game
)


def wrong_first_square(runs: Sequence[Run]) -> Fault | None:
    """Seen in the call of `turn`, which square 0 may well stop."""
    for run in common.wrong(runs):
        for call in common.calls_of(TURN.name, run)[:1]:
            start, *board = call.arguments[:3] or (None,)
            if isinstance(start, int) and start != 1 and board == [run.call.length, run.call.k]:
                return Fault(Symptom.WRONG_START, run.call, details={"square": start})
    return None


def wrong_turn_asked_for(runs: Sequence[Run]) -> Fault | None:
    for run in common.wrong(runs):
        length, k, before, position = run.call.length, run.call.k, 1, 1
        for call in common.calls_of(TURN.name, run):
            if position == length:
                break
            if fault := common.wrong_arguments(run, call, (position, length, k)):
                if call.arguments[:3] != (before, length, k):
                    return fault
                details = {"position": before, "end": position}
                return replace(fault, symptom=Symptom.TURN_IS_LOST, details=details)
            if not isinstance(call.value, int):
                break
            before, position = position, call.value
    return None


def throws_beside_turn(runs: Sequence[Run]) -> Fault | None:
    for run in common.wrong(runs):
        throws = common.calls_of(GET_THROW_TOTAL.name, run)
        if throws and common.calls_of(TURN.name, run):
            return Fault(Symptom.THROWS_BESIDE_TURN, run.call, places=throws[0].places)
    return None


def wrong_start(runs: Sequence[Run]) -> Fault | None:
    """Seen in where the games end."""

    def ends_with_its_dice(run: Run, start: int) -> bool:
        totals = rules.totals_of(run.dice or ())
        squares = rules.squares_visited(run.call.length, run.call.k, totals, start)
        return len(squares) == len(totals) and squares[-1:] == [run.call.length]

    known = common.with_known_dice(runs)
    strays = [run for run in known if not ends_with_its_dice(run, 1)]
    for start in (0, 2) if len(strays) > 2 else ():
        if all(ends_with_its_dice(run, start) for run in known):
            return Fault(Symptom.WRONG_START, strays[0].call, details={"square": start})
    return None


def wrong_move(runs: Sequence[Run]) -> Fault | None:
    """In a game that moves the piece itself, as far as its boards show."""
    games_are_right = all(run.dice == run.example.dice for run in common.with_known_dice(runs))
    for run in common.wrong(common.with_known_dice(runs)):
        call, text, totals = run.call, run.behaviour.text, rules.totals_of(run.example.dice)
        lines = printing.tidy(text)[0]
        pieces = (printing.piece_in(line, call.length) for line in lines)
        drawn = [piece for piece in pieces if piece is not None]
        printed = printing.totals_in(text)
        if not call.output or len(drawn) != len(printed) or common.calls_of(TURN.name, run):
            continue
        squares = [1, *rules.squares_visited(call.length, call.k, totals)]
        for turn, (total, piece) in enumerate(zip(totals, drawn, strict=False)):
            if printed[turn] != total:
                break
            if piece == squares[turn + 1]:
                continue
            if not games_are_right:
                symptom, details = name_move(call._replace(position=squares[turn]), total, piece)
                return printing_mistakes.in_turn(symptom, run, turn, **details)
            if piece in (squares[turn], squares[turn] + total):
                details = {"square": piece, "end": squares[turn + 1]}
                return printing_mistakes.in_turn(Symptom.BOARD_BEFORE_MOVE, run, turn, **details)
            return None
    return None


def wrong_count(runs: Sequence[Run]) -> Fault | None:
    def played(run: Run) -> int:
        return len(rules.totals_of(run.dice or ()))

    known = common.with_known_dice(runs)
    early = [run for run in known if len(run.dice or ()) < len(run.example.dice)]
    for run in common.with_wrong_value(runs):
        turns = played(run)
        if run.dice == run.example.dice:
            return common.value(Symptom.WRONG_COUNT, run, count=turns)
        if run not in early:
            return common.value(Symptom.PLAYS_ON, run, turn=run.example.value or 0)
        longer = [other for other in known if (other.example.value or 0) > turns]
        is_limit = longer == early and all(played(other) == turns for other in early)
        if turns and len(known) > 1 and is_limit:
            return common.value(Symptom.TURN_LIMIT, run, count=turns)
        return common.value(Symptom.ENDS_EARLY, run)
    return None


class SimulateGame(Spec):
    name = "simulate_game"
    parameters = ("length", "k", "output")
    reference = staticmethod(snakes.simulate_game)
    helpers = (*TURN.helpers, TURN)
    die = GET_THROW_TOTAL
    known_mistakes = (
        wrong_first_square,
        common.stopped,
        wrong_turn_asked_for,
        common.not_written,
        common.no_whole_number,
        common.throws_no_die,
        printing_mistakes.impossible_total,
        throws_beside_turn,
        wrong_start,
        wrong_move,
        wrong_count,
        printing_mistakes.wrong_printing,
    )
    quantity = Quantity.TURNS
    symptom_of_counts = Symptom.UNLIKELY_LENGTHS

    def _games(
        self, length: int, k: int, opening: Sequence[int], chance: random.Random | None = None
    ) -> list[Example]:
        silent = self.play(self.call(length, k, False), rules.dice_for(opening), chance)
        return [silent, self.play(self.call(length, k, True), silent.dice)]

    def showcase(self) -> list[Example]:
        return [example for game in SHOWCASE for example in self._games(*game)]

    def probes(self) -> list[Example]:
        return [example for game in rules.PLAIN_GAMES for example in self._games(12, 11, game)]

    def sweep(self, chance: random.Random) -> Iterator[Example]:
        for length, k in rules.boards_up_to(10):
            yield from self._games(length, k, [], chance)
            if rules.is_possible(length - 1):
                yield from self._games(length, k, [length - 1])
        for length in (*range(11, 31), 42, 50, 64, 75, 90, rules.MAX_LENGTH):
            for k in rules.spacings(length, chance)[length % 2 :: 2]:
                if rules.ends_soon(length, k):
                    yield from self._games(length, k, [], chance)
        yield from self._games(2, 2, [2, 1])
        yield from self._games(rules.MAX_LENGTH, 33, [32, 65, 97, 2, 1], chance)
        yield from self._games(2, 2, [1 + 6 * rules.MAX_SIXES, 1])
        # For a limit on turns, on bites, or on throws that overshoot.
        yield from self._games(4, 2, [1] * 600 + [5] * 600, chance)
        yield self._long_game(LONG_GAME_TURNS)

    def past_limits(self, numbers: Sequence[int]) -> Iterator[Example]:
        return map(self._long_game, rules.sizes_past(numbers, LONG_GAME_TURNS))

    def _long_game(self, turns: int) -> Example:
        return self.play(self.call(4, 2, False), [1] * (turns - 1) + [3])

    def is_graded(self, call: Call) -> bool:
        return super().is_graded(call) and rules.ends_soon(call.length, call.k)

    def mean_turns(self, call: Call) -> float:
        return rules.mean_game(call.length, call.k)

    def brief_observations(self) -> list[Observation]:
        return [Sample(self.call(7, 3, False), 500), CountThrows(self.call(2, 2, True), 300)]

    def thorough_observations(self) -> Iterator[Observation]:
        long_boards = (20, 5), (42, 5), (rules.MAX_LENGTH, 11)
        for length, k in (*rules.boards_up_to(10), *rules.TELLING_BOARDS, *long_boards):
            yield Watch(self.call(length, k, True), 4)
        for length, k in rules.TELLING_BOARDS:
            yield Sample(self.call(length, k, False), 5000)
        yield CountThrows(self.call(2, 2, True), PRINTED_THROWS)

    def chances(self, call: Call) -> Mapping[int, float] | None:
        return None if call.output else rules.turn_chances(call.length, call.k, 1)


SIMULATE_GAME = SimulateGame()
