"""A user's function as a player: what its answers mean, and whether it is a strategy at all."""

import inspect
import itertools
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

import numpy as np

from snakes import _native
from snakes.arguments import shown

Player: TypeAlias = Callable[[int, int, int], object]
Position: TypeAlias = tuple[int, int, int]

_WORDS = {"roll": True, "hold": False}
# Each turn score is asked again at this many own totals, times as many of the opponent's.
_TOTALS_ASKED_AGAIN = 7


def name_of(player: Player) -> str:
    return str(getattr(player, "__name__", None) or repr(player))


def means_roll(answer: object) -> bool:
    return _WORDS.get(answer.lower(), bool(answer)) if isinstance(answer, str) else bool(answer)


def tabulate(function: Player, goal: int) -> _native.Strategy:
    """Ask about every position, then about some again, and warn if this is no strategy."""
    core = _native.Strategy.tabulate(function, goal)
    answers = {position: function(*position) for position in _some_positions(goal)}
    for position, answer in answers.items():
        if means_roll(answer) != core.rolls(*position, goal):
            warn(
                f"{name_of(function)}{position} both rolled and held when it was asked twice. A "
                "strategy must not be random or remember earlier calls: only its first answer for "
                "each position counts here."
            )
            return core
    if complaint := lack_of_choice(function, answers):
        # The sample may have missed the only positions where it chooses otherwise.
        constant = _native.Strategy.hold_at(goal if core.rolls(0, 0, 1, goal) else 0)
        if core.to_bytes(goal) == constant.to_bytes(goal):
            warn(complaint)
    return core


def _some_positions(goal: int) -> Iterator[Position]:
    totals = np.unique(np.linspace(0, goal - 1, _TOTALS_ASKED_AGAIN, dtype=int)).tolist()
    for own, opponent in itertools.product(totals, totals):
        yield from ((own, opponent, turn) for turn in range(1, goal - own))


def lack_of_choice(function: Player, answers: Mapping[Position, object]) -> str | None:
    """What to tell the author, if all answers mean the same and some are not plain choices."""
    odd = {position: answer for position, answer in answers.items() if not _is_a_choice(answer)}
    if not odd or len({turn for _, _, turn in answers}) < 2:
        return None
    if len(set(map(means_roll, answers.values()))) > 1:
        return None
    example = next(iter(odd.values()))
    # A number that changes with the turn score, such as 20 - turn, may reach 0 in a longer game.
    by_totals = {(own, opponent, shown(answer)) for (own, opponent, _), answer in odd.items()}
    if len(by_totals) > len({position[:2] for position in odd}) and not isinstance(example, str):
        return None
    hint = "Is a return missing?" if example is None else "For example: return turn < 20"
    return (
        f"{name_of(function)} always {'rolls' if example else 'holds'}, because it gives answers "
        f'such as {shown(example)}. A strategy returns True or "roll" to roll, and False or "hold" '
        f"to hold. {hint}"
    )


def _is_a_choice(answer: object) -> bool:
    return (
        answer.lower() in _WORDS if isinstance(answer, str) else isinstance(answer, bool | np.bool_)
    )


def warn(message: str) -> None:
    """Point at the line that called the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("snakes."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
