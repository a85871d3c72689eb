"""Computer players."""

import functools
import operator
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snakes import _native
from snakes.common.arguments import new_array, shown
from snakes.pig.functions import Player, Questions, name_of
from snakes.pig.rules import CLASSIC, USUAL_GOAL, Game, Rules, checked_rules, game_to

# How a strategy was made: a name and plain arguments. It is all that a pickle holds. That of a
# solved strategy ends with its goal and, unless they are classic, its rules.
_Recipe: TypeAlias = tuple[Any, ...]


class Strategy:
    """A computer player. It is immutable, comparable, hashable and picklable.

    `hold_at`, `chase`, `keep_pace`, `optimal`, `best_response` and `fastest` make one. Call it with
    its own total, the opponent's total and the turn score: True means roll. It then assumes the
    goal it was solved for, or 100. On a turn score of 0 every strategy rolls, and a solved one
    holds on a turn score that has won.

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
            "a Strategy comes from pig.hold_at, chase, keep_pace, optimal, best_response or "
            "fastest. A function of your own can be passed as it is wherever a strategy is wanted."
        )

    def __call__(self, own: int, opponent: int, turn: int) -> bool:
        return self._core.rolls(own, opponent, turn, self._core.goal or USUAL_GOAL)

    def table(self, goal: int | None = None, *, rules: Rules | None = None) -> NDArray[np.bool_]:
        """Where it rolls, indexed `[own, opponent, turn]`. Positions that have won are False.

        The goal is by default the one it was solved for, or 100.

        >>> from snakes import pig
        >>> int(pig.optimal().table()[0, 0].argmin())  # The first turn holds at 21.
        21
        """
        goal = game_for(goal, rules, strategy=self).goal
        table = new_array((goal, goal, goal), np.bool_)
        self._core.table(goal, table.reshape(-1))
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
        case ("optimal", goal, *rules):
            return _solve(_stored_game(goal, *rules))
        case ("fastest", goal, *rules):
            return _native.Strategy.fastest(_stored_game(goal, *rules).core)
        case ("best_response", opponent, goal, *rules):
            return _cook(opponent).best_response(_stored_game(goal, *rules).core)
        case ("function", _, goal, decisions):
            return _native.Strategy.from_bytes(goal, decisions)
    raise ValueError(f"this version of snakes does not know the strategy {shown(recipe)}")


def _stored_game(goal: object, rules: object = None) -> Game:
    return game_to(_native.pig_goal(goal), checked_rules(rules))


def _to_store(game: Game) -> _Recipe:
    return (game.goal,) if game.rules == CLASSIC else (game.goal, game.rules)


def as_keywords(goal: int, rules: Rules = CLASSIC) -> str:
    return f"goal={goal}" if rules == CLASSIC else f"goal={goal}, rules={rules!r}"


def _describe(recipe: _Recipe) -> str:
    match recipe:
        case ("chase", points, threshold):
            return f"chase(points={points}, threshold={threshold})"
        case ("optimal" | "fastest" as maker, *game):
            return f"{maker}({as_keywords(*game)})"
        case ("best_response", opponent, *game):
            return f"best_response({_describe(opponent)}, {as_keywords(*game)})"
        case ("function", name, _, _):
            return str(name)
    return f"{recipe[0]}({', '.join(map(str, recipe[1:]))})"


def _made(core: _native.Strategy, *recipe: object) -> Strategy:
    strategy = Strategy.__new__(Strategy)
    strategy._core, strategy._recipe = core, recipe
    return strategy


@functools.lru_cache(maxsize=2)
def _solve(game: Game) -> _native.Strategy:
    return _native.Strategy.optimal(game.core)


def _goal_of(player: object) -> int | None:
    return player._core.goal if isinstance(player, Strategy) else None


def _rules_of(player: object) -> Rules | None:
    """Those that it was solved for. Any other player can play by any."""
    match player._recipe if isinstance(player, Strategy) else None:
        case ("optimal" | "fastest" | "best_response", *_, last):
            return last if isinstance(last, Rules) else CLASSIC
    return None


def game_for(goal: int | None, rules: Rules | None, **players: object) -> Game:
    """Checks a call's arguments. A goal or rules left out are those of its solved players."""
    for name, given in {"goal": goal, **players}.items():
        if isinstance(given, Rules):
            raise TypeError(f"{name} cannot be {given!r}. To play by them, write rules={given!r}.")
    if goal is None:
        goal = next(filter(None, map(_goal_of, players.values())), USUAL_GOAL)
    if rules is None:
        rules = next(filter(None, map(_rules_of, players.values())), CLASSIC)
    goal, rules = _native.pig_goal(goal), checked_rules(rules)
    for name, player in players.items():
        check_player(name, player, goal)
        if _rules_of(player) not in (None, rules):
            raise ValueError(
                f"{name} is {player!r}, which was solved for {_rules_of(player)!r} and cannot play "
                f"by {rules!r}. Pass the same rules to both."
            )
    return game_to(goal, rules)


def check_player(name: str, player: object, goal: int) -> None:
    if _goal_of(player) not in (None, goal):
        raise ValueError(
            f"{name} is {player!r}, which was solved for a goal of {_goal_of(player)} and cannot "
            f"play to {goal}. Pass the same goal to both."
        )
    if not callable(player):
        raise TypeError(
            f"{name} must be a strategy such as pig.hold_at(20), or a function "
            f"(own, opponent, turn) that returns True to roll, got {shown(player)}"
        )
    if any(player is maker for maker in _MAKERS):
        raise TypeError(f"{name} must be a strategy: call pig.{name_of(player)}(...) to make one")


def core_of(name: str, player: Player, goal: int, alone: bool = False) -> _native.Strategy:
    """What Rust plays for the argument `name`. A plain function is asked about every position."""
    check_player(name, player, goal)
    if isinstance(player, Strategy):
        return player._core
    return Questions(player, goal).tabulate(alone=alone)


def as_strategy(name: str, player: Player, goal: int, alone: bool = False) -> Strategy:
    core = core_of(name, player, goal, alone)
    if isinstance(player, Strategy):
        return player
    return from_table(name_of(player), core, goal)


def from_table(name: str, core: _native.Strategy, goal: int) -> Strategy:
    return _made(core, "function", name, goal, core.to_bytes(goal))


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


def optimal(goal: int = USUAL_GOAL, *, rules: Rules | None = None) -> Strategy:
    """The best play against an opponent who also plays best. No strategy has an edge over it.

    >>> from snakes import pig
    >>> round(pig.win_probability(pig.optimal(), pig.optimal()), 4)
    0.5306
    """
    game = game_for(goal, rules)
    return _made(_solve(game), "optimal", *_to_store(game))


def best_response(
    opponent: Player, *, goal: int | None = None, rules: Rules | None = None
) -> Strategy:
    """The best play against one known opponent. No strategy beats that opponent more often.

    >>> from snakes import pig
    >>> opponent = pig.hold_at(20)
    >>> round(pig.win_probability(pig.best_response(opponent), opponent), 4)
    0.5874
    """
    game = game_for(goal, rules, opponent=opponent)
    known = as_strategy("opponent", opponent, game.goal)
    core = known._core.best_response(game.core)
    return _made(core, "best_response", known._recipe, *_to_store(game))


def fastest(goal: int = USUAL_GOAL, *, rules: Rules | None = None) -> Strategy:
    """The play that reaches the goal in the fewest turns on average. It ignores the opponent.

    >>> from snakes import pig
    >>> round(pig.win_probability(pig.fastest(), pig.hold_at(20)), 2)
    0.54
    """
    game = game_for(goal, rules)
    return _made(_native.Strategy.fastest(game.core), "fastest", *_to_store(game))


_MAKERS = (hold_at, chase, keep_pace, optimal, best_response, fastest)
