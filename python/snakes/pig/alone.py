"""Pig for one player, where all that counts is the number of turns."""

from snakes import _native
from snakes.pig.rules import Rules
from snakes.pig.strategies import game_for


def best_chance(turns: int, *, goal: int | None = None, rules: Rules | None = None) -> float:
    """The greatest chance of reaching the goal alone within so many turns.

    It takes play that minds how many turns are left, so no `Strategy` need reach it.

    >>> from snakes import pig
    >>> round(pig.best_chance(5), 4)
    0.1038
    """
    return game_for(goal, rules).core.best_chance(_native.integer("turns", turns, 0))
