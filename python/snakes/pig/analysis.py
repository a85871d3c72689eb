"""Exact and simulated answers about positions and strategies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snakes import _native
from snakes.common.arguments import Seed, integers, key, new_array, new_batch, shown
from snakes.common.progress import progress_bar
from snakes.pig.functions import Player
from snakes.pig.rules import Rules, checked_rules
from snakes.pig.strategies import core_of, game_for, optimal


class Advice(NamedTuple):
    """Whether to roll, and the chance of winning after each choice if both then play optimally.

    >>> from snakes import pig
    >>> pig.advise(0, 0, 21).roll
    False
    """

    roll: bool
    win_if_roll: float
    win_if_hold: float


Advice.__module__ = "snakes.pig"


def advise(
    own: int, opponent: int, turn: int, *, goal: int | None = None, rules: Rules | None = None
) -> Advice:
    """The optimal move. On a turn score of 0, `win_if_hold` is the chance after passing.

    >>> from snakes import pig
    >>> advice = pig.advise(78, 99, 20)
    >>> advice.roll, round(advice.win_if_roll, 3), round(advice.win_if_hold, 3)
    (True, 0.844, 0.143)
    """
    game = game_for(goal, rules)
    return Advice(*optimal(game.goal, rules=game.rules)._core.advise(own, opponent, turn))


def _cores(first: Player, second: Player, goal: int) -> tuple[_native.Strategy, _native.Strategy]:
    core = core_of("first", first, goal)
    return core, core if second is first else core_of("second", second, goal)


def win_probability(
    first: Player,
    second: Player,
    *,
    goal: int | None = None,
    rules: Rules | None = None,
    scores: Sequence[int] = (0, 0),
) -> float:
    """The exact chance that `first` wins, when it is to move and the totals are `scores`.

    >>> from snakes import pig
    >>> round(pig.win_probability(pig.chase(), pig.hold_at(20)), 4)
    0.5786
    """
    game = game_for(goal, rules, first=first, second=second)
    totals = integers("each of scores", scores, 0, game.goal - 1)
    if totals.shape != (2,):
        raise ValueError(f"scores must be two totals, such as (78, 99), got {shown(scores)}")
    mover, rival = _cores(first, second, game.goal)
    return mover.win_probabilities(rival, game.core, totals.tolist())[0]


def _new_table(goal: int) -> NDArray[np.float64]:
    if goal > _native.MAX_GOAL_FOR_TABLES:
        raise ValueError(
            f"goal must be at most {_native.MAX_GOAL_FOR_TABLES} for a number at every position, "
            f"got {goal}: that would take {8 * goal**3 / 1e9:.1f} GB"
        )
    return new_array((goal, goal, goal), np.float64)


def win_table(
    first: Player | None = None,
    second: Player | None = None,
    *,
    goal: int | None = None,
    rules: Rules | None = None,
) -> NDArray[np.float64]:
    """The chance that `first`, who is to move, wins from each position: `[own, opponent, turn]`.

    A player left out is the optimal one. Positions that have won hold 1.

    >>> from snakes import pig
    >>> pig.win_table()[0, 0, [0, 20]].round(2)
    array([0.53, 0.62])
    """
    given = {name: it for name, it in (("first", first), ("second", second)) if it is not None}
    game = game_for(goal, rules, **given)
    table = _new_table(game.goal)
    first, second = (
        optimal(game.goal, rules=game.rules) if it is None else it for it in (first, second)
    )
    mover, rival = _cores(first, second, game.goal)
    mover.win_table(rival, game.core, table.reshape(-1))
    return table


def losses(
    strategy: Player, *, goal: int | None = None, rules: Rules | None = None
) -> NDArray[np.float64]:
    """What each of a strategy's choices costs it against optimal play: `[own, opponent, turn]`.

    A loss is how often a game reaches that position, times the chance of winning that the choice
    there gives away. The strategy goes first in half of the games. So the losses add up to exactly
    its shortfall from winning half of them.

    >>> from snakes import pig
    >>> lost = pig.losses(pig.hold_at(20))
    >>> print(f"{lost.sum():.2%}, of which {lost[:, 80:].sum():.2%} where the opponent has 80+")
    3.99%, of which 0.77% where the opponent has 80+
    """
    game = game_for(goal, rules, strategy=strategy)
    table = _new_table(game.goal)
    core = core_of("strategy", strategy, game.goal)
    core.losses(optimal(game.goal, rules=game.rules)._core, table.reshape(-1))
    return table


def turn_scores(points: int, *, rules: Rules | None = None) -> NDArray[np.float64]:
    """The chance of banking each score in one turn of `hold_at(points)`, indexed by score.

    A bust banks the consolation, and a wipe-out counts as banking 0.

    >>> from snakes import pig
    >>> pig.turn_scores(20)[[0, 19, 20, 25]].round(4)
    array([0.6245, 0.    , 0.0997, 0.0172])
    """
    return checked_rules(rules)._core().turn_scores(points)


def simulate(
    first: Player,
    second: Player,
    games: int,
    *,
    goal: int | None = None,
    rules: Rules | None = None,
    rng: Seed = None,
    workers: int = -1,
    progress: bool | None = None,
) -> dict[str, NDArray[np.int64]]:
    """Play many games, and return them as columns for `pandas.DataFrame`.

    They are `winner` (0 or 1), `turns` (of both players together), `first_score` and
    `second_score`; the winner's includes the last turn. `rng`, `workers` and `progress` are those
    of `Board.simulate`.

    >>> from snakes import pig
    >>> games = pig.simulate(pig.chase(), pig.hold_at(20), 1_000_000, rng=1)
    >>> print((games["winner"] == 0).mean().round(2))
    0.58
    """
    game = game_for(goal, rules, first=first, second=second)
    games = _native.integer("games", games, 0)
    # One array, so that a batch too large for memory is refused as a whole.
    piece = 'pig.simulate(first, second, 10**7)["winner"].sum()'
    # Empty columns would share an address, which Rust takes for an overlap.
    columns = [column if games else column.copy() for column in new_batch((4, games), games, piece)]
    mover, rival = _cores(first, second, game.goal)
    with progress_bar(games, "game", progress) as advance:
        mover.simulate(rival, game.core, columns, key(rng), workers, advance)
    return dict(zip(("winner", "turns", "first_score", "second_score"), columns, strict=True))
