"""`analyze_game(length, k, sim_count)` plays silent games, and prints their average length."""

import math
import random
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product

import snakes
from snakes.grading.assignment import common_mistakes as common
from snakes.grading.assignment import printing, printing_mistakes, rules
from snakes.grading.assignment.get_throw_total import GET_THROW_TOTAL
from snakes.grading.assignment.print_board import PRINT_BOARD
from snakes.grading.assignment.simulate_game import SIMULATE_GAME
from snakes.grading.assignment.spec import Observation, Spec, Watch
from snakes.grading.model.calls import Call, Example, Remark, Run
from snakes.grading.model.faults import Fault, Prints, Quantity
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import MAX_HELPER_CALLS, Behaviour, NonInteger

AVERAGE = "Average length: "
MAX_COUNTED_GAMES = 10
# For lengths as spread as a geometric's, the average of more games than this is off by more than
# that factor with a chance below 1e-13.
STEADY_GAMES, FURTHEST_FACTOR = 100, 2.5

# Length, k, sim_count and the first totals. Thirds and sevenths show any rounding.
SHOWCASE = (
    (11, 5, 3, (3, 4, 3, 5, 5, 8, 2)),
    (11, 5, 1, (2, 2, 5, 5)),
    (20, 5, 2, (3, 4, 2, 3, 8, 5, 4, 2, 4, 1, 11, 5, 3)),
    (11, 5, 7, (10, 10, 10, 10, 10, 10, 5, 5)),
    (16, 4, 3, (4, 4, 5, 2, 15, 9, 5, 1)),
)


def _read(text: str) -> tuple[float, frozenset[Remark]] | None:
    """The average, if the text is that one line with the number as Python prints it."""
    lines, remarks = printing.tidy(text)
    average = _number_in(lines[0]) if len(lines) == 1 else None
    if average is None or f"{AVERAGE}{average}" not in (lines[0], f"{lines[0]}.0"):
        return None
    if f"{AVERAGE}{average}" != lines[0]:
        remarks |= {Remark.NO_DECIMAL_POINT}
    if not printing.ends_its_line(text):
        remarks |= {Remark.NO_NEWLINE_AFTER_AVERAGE}
    return average, remarks


def _number_in(line: str) -> float | None:
    """The number after the right words."""
    found = re.fullmatch(rf"{AVERAGE}(-?(?!0\d)\d+(\.\d+)?(e[-+]\d+)?)", line.rstrip(), re.ASCII)
    return float(found[1]) if found and math.isfinite(float(found[1])) else None


def _is_same(a: float, b: float, games: int) -> bool:
    """Dividing each game by `sim_count` before adding is right too, and rounds once a game."""
    return math.isclose(a, b, rel_tol=2 * games * sys.float_info.epsilon)


def _games_in(call: Call, dice: Sequence[int]) -> list[int] | None:
    """The turns of each game, if the dice make whole games."""
    games, square, turns = [], 1, 0
    for total in rules.totals_of(dice):
        square, turns = rules.move(call.length, call.k, square, total), turns + 1
        if square == call.length:
            games.append(turns)
            square, turns = 1, 0
    return None if turns else games


def _show(symptom: Symptom, run: Run, **details: int | str) -> Fault:
    got = tuple(printing.tidy(run.behaviour.text)[0])
    expected = Prints((f"{AVERAGE}X" if run.dice is None else run.example.text.rstrip(),))
    return common.text(symptom, run, expected, Prints(got), **details)


def wrong_line(runs: Sequence[Run]) -> Fault | None:
    """All that is wrong apart from the number."""
    for run in common.wrong(runs):
        lines = printing.tidy(run.behaviour.text)[0]
        others = [line for line in lines if _number_in(line) is None]
        returned = run.behaviour.value
        shown = returned.text if isinstance(returned, NonInteger) else str(returned)
        if not lines and re.search(r"\d", shown):
            return common.whole(Symptom.RETURNS_FOR_PRINT, run)
        if not lines:
            return _show(Symptom.PRINTS_NOTHING, run)
        squeezed = printing_mistakes.squeezed(lines)
        if others and re.fullmatch(rf"{AVERAGE.replace(' ', '')}(?!0\d)[\d.]+", squeezed):
            return _show(Symptom.WRONG_SPACING, run)
        if any(line.startswith(printing.THROW) for line in lines):
            return _show(Symptom.PRINTS_GAMES, run)
        if len(lines) - len(others) > 1:
            return _show(Symptom.REPEATS_AVERAGE, run)
        if len(lines) > 1:
            return _show(printing_mistakes.extra_line(others[0]), run)
        if others and not re.fullmatch(rf"{AVERAGE}(None|nan|inf)", lines[0]):
            return _show(Symptom.WRONG_SPELLING, run)
    return None


def wrong_games(runs: Sequence[Run]) -> Fault | None:
    known = common.with_known_dice(runs)
    whole_games = all(_games_in(run.call, run.dice or ()) is not None for run in known)
    for run in common.wrong(runs):
        calls = common.calls_of(SIMULATE_GAME.name, run)
        for call in calls[:1]:
            if fault := common.wrong_arguments(run, call, (run.call.length, run.call.k)):
                return fault
        if 0 < len(calls) < MAX_HELPER_CALLS:
            played = len(calls)
        elif run.dice is not None and whole_games:
            played = len(_games_in(run.call, run.dice) or ())
        else:
            continue
        if played != run.call.sim_count:
            return _show(Symptom.WRONG_GAME_COUNT, run, count=played, games=run.call.sim_count)
    return None


def rounded_average(runs: Sequence[Run]) -> Fault | None:
    def cut(rounding: Callable[[float], int], digits: int, average: float) -> float:
        return float(rounding(average * 10**digits) / 10**digits)

    known = common.with_known_dice(runs)
    pairs = [(_number_in(r.example.text), _number_in(r.behaviour.text.strip())) for r in known]
    for digits in range(15) if common.wrong(known) else ():
        cuts = (partial(cut, way, digits) for way in (math.floor, math.ceil))
        for rounding in (partial(round, ndigits=digits), *cuts):
            if all(exact and rounding(exact) == printed for exact, printed in pairs):
                return _show(Symptom.ROUNDED_AVERAGE, common.wrong(known)[0])
    return None


def wrong_average(runs: Sequence[Run]) -> Fault | None:
    for run in common.wrong(runs):
        if run.dice is None:
            return common.whole(Symptom.UNLIKELY_AVERAGE, run)
        turns = sum(_games_in(run.call, run.example.dice) or ())
        return _show(Symptom.WRONG_AVERAGE, run, count=turns)
    return None


class AnalyzeGame(Spec):
    name = "analyze_game"
    parameters = ("length", "k", "sim_count")
    reference = staticmethod(snakes.analyze_game)
    helpers = (*SIMULATE_GAME.helpers, SIMULATE_GAME)
    die = GET_THROW_TOTAL
    known_mistakes = (
        common.stopped,
        common.not_written,
        wrong_line,
        wrong_games,
        rounded_average,
        wrong_average,
    )
    quantity = Quantity.TURNS_IN_ALL
    symptom_of_counts = Symptom.UNLIKELY_AVERAGE

    @property
    def needs(self) -> tuple[Spec, ...]:
        return tuple(helper for helper in self.helpers if helper is not PRINT_BOARD)

    def showcase(self) -> list[Example]:
        return [self.play(self.call(*call), rules.dice_for(totals)) for *call, totals in SHOWCASE]

    def probes(self) -> list[Example]:
        dice = rules.dice_for(sum(rules.PLAIN_GAMES, ()))
        return [self.play(self.call(12, 11, games), dice) for games in (1, 2, 4, 8)]

    def sweep(self, chance: random.Random) -> Iterator[Example]:
        def average(length: int, k: int, games: int, opening: Sequence[int] = ()) -> Example:
            return self.play(self.call(length, k, games), rules.dice_for(opening), chance)

        for games, first in product((1, 2, 3), ([1], [2, 1], [2, 2, 1])):
            yield average(2, 2, games, first + [1] * games)
        for length, k in rules.boards_up_to(9):
            yield average(length, k, chance.choice((1, 2, 3, 7)))
        for length, k, games in ((11, 5, 100), (20, 5, 10), (42, 5, 7), (16, 4, 13), (99, 20, 3)):
            yield average(length, k, games)
        yield average(2, 2, 1, [1 + 6 * rules.MAX_SIXES, 1])
        yield average(2, 2, 1009, [2] + [1] * 1009)
        yield average(4, 2, 3, [1] * 1200)

    def past_limits(self, numbers: Sequence[int]) -> Iterator[Example]:
        for size in rules.sizes_past(numbers, tried=400):
            yield self.play(self.call(2, 2, size), [2] + [1] * size)
            yield self.play(self.call(4, 2, 1), [1] * size + [3])

    def is_graded(self, call: Call) -> bool:
        return SIMULATE_GAME.is_graded(call)

    def mean_turns(self, call: Call) -> float:
        return call.sim_count * SIMULATE_GAME.mean_turns(call)

    def compare(self, example: Example, behaviour: Behaviour) -> printing.Comparison:
        """What it returns does not matter."""
        printed, exact = _read(behaviour.text), _number_in(example.text)
        if printed is None or exact is None:
            return printing.DIFFERENT
        return printing.Comparison(_is_same(printed[0], exact, example.call.sim_count), printed[1])

    def brief_observations(self) -> list[Observation]:
        return [Watch(self.call(2, 2, games), 100) for games in (1, 3)]

    def thorough_observations(self) -> Iterator[Observation]:
        # Thirds show any rounding at once.
        yield Watch(self.call(2, 2, 3), 20)
        yield from (Watch(self.call(2, 2, games), 1000) for games in (1, 2, 3, 7))
        yield from (Watch(self.call(*board, 1), 3000) for board in rules.TELLING_BOARDS[1:])
        yield from (Watch(self.call(2, 2, games), 3) for games in (101, 1009))

    def observation(self, call: Call, times: int) -> Observation:
        return Watch(call, times)

    def judge_unscripted(self, call: Call, behaviour: Behaviour) -> Run:
        """Any whole number of turns may be right, unless many games make it absurd."""
        turns, mean = self._turns_in_all(call, behaviour), self.mean_turns(call)
        is_absurd = not mean / FURTHEST_FACTOR < turns < mean * FURTHEST_FACTOR
        if call.sim_count > STEADY_GAMES and is_absurd:
            turns = round(mean)
        example = Example(call, (1,), None, f"{AVERAGE}{turns / call.sim_count}\n")
        return self.judge(example, behaviour, None)

    def chances(self, call: Call) -> Mapping[int, float] | None:
        if call.sim_count > MAX_COUNTED_GAMES:
            return None
        return rules.turn_chances(call.length, call.k, call.sim_count)

    def measure(self, run: Run) -> int:
        return self._turns_in_all(run.call, run.behaviour)

    def _turns_in_all(self, call: Call, behaviour: Behaviour) -> int:
        average, _ = _read(behaviour.text) or (0, None)
        return round(min(max(average, -1e18), 1e18) * call.sim_count)


ANALYZE_GAME = AnalyzeGame()
