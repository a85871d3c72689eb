"""Computer players."""

import functools
import operator
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snakes import _native
from snakes.arguments import new_array, shown
from snakes.pig.functions import Player, name_of, tabulate

# How a strategy was made: a name and plain arguments. It is all that a pickle holds.
_Recipe: TypeAlias = tuple[Any, ...]

USUAL_GOAL = 100


class Strategy:
    """A computer player. It is immutable, comparable, hashable and picklable.

    `hold_at`, `chase`, `keep_pace`, `optimal` and `best_response` make one. Call it with its own
    total, the opponent's total and the turn score: True means roll. It then assumes the goal it was
    solved for, or 100. On a turn score of 0 every strategy rolls.

    >>> from snakes import pig
    >>> pig.hold_at(20)(0, 0, 19), pig.hold_at(20)(0, 0, 20)
    (True, False)
    """

    __module__ = "snakes.pig"
    __slots__ = ("_core", "_recipe")

    _core: _native.Strategy
    _recipe: _Recipe

    def __init__(self, *arguments: NoReturn) -> None:
        raise TypeError(
            "a Strategy comes from pig.hold_at, chase, keep_pace, optimal or best_response. "
            "A function of your own can be passed as it is wherever a strategy is wanted."
        )

    def __call__(self, own: int, opponent: int, turn: int) -> bool:
        return self._core.rolls(own, opponent, turn, self._core.goal or USUAL_GOAL)

    def table(self, goal: int | None = None) -> NDArray[np.bool_]:
        """Where it rolls, indexed `[own, opponent, turn]`. Positions that have won are False.

        The goal is by default the one it was solved for, or 100.

        >>> from snakes import pig
        >>> int(pig.optimal().table()[0, 0].argmin())  # The first turn holds at 21.
        21
        """
        goal = _native.pig_goal((self._core.goal or USUAL_GOAL) if goal is None else goal)
        core = core_of("the strategy", self, goal)
        table = new_array((goal, goal, goal), np.bool_)
        core.table(goal, table.reshape(-1))
        return table

    def __eq__(self, other: object) -> bool:
        return self._recipe == other._recipe if isinstance(other, Strategy) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __getstate__(self) -> _Recipe:
        return self._recipe

    def __setstate__(self, recipe: _Recipe) -> None:
        self._recipe, self._core = recipe, _cook(recipe)

    def __repr__(self) -> str:
        return _describe(self._recipe)


def _cook(recipe: _Recipe) -> _native.Strategy:
    match recipe:
        case ("hold_at", points):
            return _native.Strategy.hold_at(points)
        case ("chase", points, threshold):
            return _native.Strategy.chase(points, threshold)
        case ("keep_pace",):
            return _native.Strategy.keep_pace()
        case ("optimal", goal):
            return _solve(_native.pig_goal(goal))
        case ("best_response", opponent, goal):
            return _cook(opponent).best_response(_native.pig_goal(goal))
        case ("function", _, goal, decisions):
            return _native.Strategy.from_bytes(goal, decisions)
    raise ValueError(f"this version of snakes does not know the strategy {shown(recipe)}")


def _describe(recipe: _Recipe) -> str:
    match recipe:
        case ("chase", points, threshold):
            return f"chase(points={points}, threshold={threshold})"
        case ("optimal", goal):
            return f"optimal(goal={goal})"
        case ("best_response", opponent, goal):
            return f"best_response({_describe(opponent)}, goal={goal})"
        case ("function", name, _, _):
            return str(name)
    return f"{recipe[0]}({', '.join(map(str, recipe[1:]))})"


def _made(core: _native.Strategy, *recipe: object) -> Strategy:
    strategy = Strategy.__new__(Strategy)
    strategy._core, strategy._recipe = core, recipe
    return strategy


@functools.lru_cache(maxsize=2)
def _solve(goal: int) -> _native.Strategy:
    return _native.Strategy.optimal(goal)


def check_player(name: str, player: object, goal: int) -> None:
    if isinstance(player, Strategy) and player._core.goal not in (None, goal):
        raise ValueError(
            f"{name} is {player!r}, which was solved for a goal of {player._core.goal} and cannot "
            f"play to {goal}. Pass the same goal to both."
        )
    if not callable(player):
        raise TypeError(
            f"{name} must be a strategy such as pig.hold_at(20), or a function "
            f"(own, opponent, turn) that returns True to roll, got {shown(player)}"
        )
    if any(player is maker for maker in (hold_at, chase, keep_pace, optimal, best_response)):
        raise TypeError(f"{name} must be a strategy: call pig.{name_of(player)}(...) to make one")


def core_of(name: str, player: Player, goal: int) -> _native.Strategy:
    """What Rust plays for the argument `name`. A plain function is asked about every position."""
    check_player(name, player, goal)
    if isinstance(player, Strategy):
        return player._core
    return tabulate(player, goal)


def as_strategy(name: str, player: Player, goal: int) -> Strategy:
    core = core_of(name, player, goal)
    if isinstance(player, Strategy):
        return player
    return _made(core, "function", name_of(player), goal, core.to_bytes(goal))


def hold_at(points: int) -> Strategy:
    """Roll while the turn score is under `points`.

    >>> from snakes import pig
    >>> round(pig.win_probability(pig.hold_at(20), pig.hold_at(20)), 4)
    0.5347
    """
    return _made(_native.Strategy.hold_at(points), "hold_at", operator.index(points))


def chase(points: int = 20, threshold: int = 80) -> Strategy:
    """Hold at `points`, but always roll when the opponent has more than `threshold`.

    >>> from snakes import pig
    >>> pig.chase()(0, 80, 30), pig.chase()(0, 81, 30)
    (False, True)
    """
    core = _native.Strategy.chase(points, threshold)
    return _made(core, "chase", operator.index(points), operator.index(threshold))


def keep_pace() -> Strategy:
    """Hold at 21 + (opponent - own) / 8, but always roll once a total is within 29 of the goal.

    >>> from snakes import pig
    >>> pig.keep_pace()(0, 40, 25), pig.keep_pace()(40, 0, 25)
    (True, False)
    """
    return _made(_native.Strategy.keep_pace(), "keep_pace")


def optimal(goal: int = USUAL_GOAL) -> Strategy:
    """The best play against an opponent who also plays best. No strategy has an edge over it.

    >>> from snakes import pig
    >>> round(pig.win_probability(pig.optimal(), pig.optimal()), 4)
    0.5306
    """
    goal = _native.pig_goal(goal)
    return _made(_solve(goal), "optimal", goal)


def best_response(opponent: Player, *, goal: int = USUAL_GOAL) -> Strategy:
    """The best play against one known opponent. No strategy beats that opponent more often.

    >>> from snakes import pig
    >>> opponent = pig.hold_at(20)
    >>> round(pig.win_probability(pig.best_response(opponent), opponent), 4)
    0.5874
    """
    goal = _native.pig_goal(goal)
    known = as_strategy("opponent", opponent, goal)
    return _made(known._core.best_response(goal), "best_response", known._recipe, goal)
