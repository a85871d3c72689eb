"""Every expected answer, taken from our own implementation of the rules."""

import contextlib
import io
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

import snakes
from snakes.grading.child.faults import ONE_THROW, Call
from snakes.grading.report import FUNCTIONS

OURS: dict[str, Callable[..., Any]] = {name: getattr(snakes, name) for name in FUNCTIONS}

# Nothing as unlikely as this will ever be seen.
NEGLIGIBLE = 1e-18
MAX_TOTAL = 150


class Example(NamedTuple):
    """A call with its dice, and what it must return and print."""

    call: Call
    dice: tuple[int, ...]
    value: int | None
    text: str


def play(call: Call, dice: Iterable[int]) -> Example:
    """`dice` may be endless; the example keeps those that were thrown."""
    supply, thrown = iter(dice), []

    def throw(a: int, b: int) -> int:
        thrown.append(next(supply))
        return thrown[-1]

    randint, random.randint = random.randint, throw
    try:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            value = OURS[call.name](*call.arguments)
    finally:
        random.randint = randint
    return Example(call, tuple(thrown), value, output.getvalue())


def dice_for(totals: Sequence[int]) -> list[int]:
    return [face for total in totals for face in [6] * (total // 6) + [total % 6]]


def is_possible(total: int) -> bool:
    return total > 0 and total % 6 != 0


@cache
def board(length: int, k: int) -> snakes.Board:
    return snakes.Board.homework(length, k)


@cache
def mean_turns(call: Call) -> float:
    """How many turns the call plays, on average."""
    if call.name not in ("simulate_game", "analyze_game"):
        return 1.0
    games = call.arguments[2] if call.name == "analyze_game" else 1
    return games * float(snakes.expected_turns(*call.board))


@cache
def chances(call: Call) -> dict[int, float]:
    """The distribution of what the call returns; for `analyze_game`, of the sum of its games."""
    if call.name == "get_throw_total":
        return {t: 6.0 ** -len(dice_for([t])) for t in range(MAX_TOTAL) if is_possible(t)}
    if call.name == "turn":
        squares: dict[int, float] = defaultdict(float)
        for total, chance in chances(ONE_THROW).items():
            squares[board(*call.board).move(call.arguments[0], total)] += chance
        return dict(squares)
    game = board(*call.board).distribution()
    longest = 64
    while game.sf(longest) > NEGLIGIBLE:
        longest *= 2
    one_game = summed = np.asarray(game.pmf(np.arange(longest)))
    for _ in range(call.arguments[2] - 1 if call.name == "analyze_game" else 0):
        summed = np.convolve(summed, one_game)
    return {turns: chance for turns, chance in enumerate(summed.tolist()) if chance > 0}
