"""Pig for one player, where all that counts is the number of turns."""

import functools

from snakes import _native
from snakes.board.distribution import TurnDistribution
from snakes.pig import words
from snakes.pig.functions import Player
from snakes.pig.rules import Game, Rules
from snakes.pig.strategies import Strategy, as_keywords, as_strategy, fastest, game_for


class _Solitaire(TurnDistribution):
    def __init__(self, strategy: Strategy, game: Game) -> None:
        self._strategy, self._game = strategy, game
        self._core = self._solve()

    def _solve(self, budget: int | None = None) -> _native.Distribution:
        return self._strategy._core.solitaire(self._game.core, budget)

    def _caption(self) -> str:
        return f"Turns that {self._strategy!r} needs alone in {words.title(self._game)}"

    def __reduce__(self) -> tuple[object, ...]:
        goal, rules, _ = self._game
        return functools.partial(solitaire, goal=goal, rules=rules), (self._strategy,)

    def __repr__(self) -> str:
        return f"solitaire({self._strategy!r}, {as_keywords(self._game.goal, self._game.rules)})"


def solitaire(
    strategy: Player | None = None, *, goal: int | None = None, rules: Rules | None = None
) -> TurnDistribution:
    """The turns that a strategy needs to reach the goal alone. The opponent's total stays 0.

    A strategy left out is the `fastest` one.

    >>> from snakes import pig
    >>> turns = pig.solitaire(pig.hold_at(20))
    >>> round(turns.mean(), 3), turns.median(), round(pig.solitaire().mean(), 3)
    (12.637, 12.0, 12.545)
    """
    game = game_for(goal, rules, **({} if strategy is None else {"strategy": strategy}))
    if strategy is None:
        strategy = fastest(game.goal, rules=game.rules)
    turns = _Solitaire(as_strategy("strategy", strategy, game.goal, alone=True), game)
    turns.mean()  # A game that is refused is refused here.
    return turns


solitaire.__module__ = "snakes.pig"


def best_chance(turns: int, *, goal: int | None = None, rules: Rules | None = None) -> float:
    """The greatest chance of reaching the goal alone within so many turns.

    It takes play that minds how many turns are left, so no `Strategy` need reach it.

    >>> from snakes import pig
    >>> round(pig.best_chance(5), 4)
    0.1038
    """
    return game_for(goal, rules).core.best_chance(_native.integer("turns", turns, 0))
