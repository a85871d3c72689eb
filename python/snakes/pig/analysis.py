"""Exact and simulated answers about positions and strategies."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snakes import _native
from snakes.arguments import Seed, integers, key, new_batch, shown
from snakes.pig.functions import Player
from snakes.pig.strategies import USUAL_GOAL, check_player, core_of, optimal
from snakes.progress import progress_bar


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


def advise(own: int, opponent: int, turn: int, *, goal: int = USUAL_GOAL) -> Advice:
    """The optimal move. On a turn score of 0, `win_if_hold` is the chance after passing.

    >>> from snakes import pig
    >>> advice = pig.advise(78, 99, 20)
    >>> advice.roll, round(advice.win_if_roll, 3), round(advice.win_if_hold, 3)
    (True, 0.844, 0.143)
    """
    return Advice(*optimal(goal)._core.advise(own, opponent, turn))


def _cores(first: Player, second: Player, goal: int) -> tuple[_native.Strategy, _native.Strategy]:
    check_player("second", second, goal)  # Before the first is tabulated, which can take a while.
    core = core_of("first", first, goal)
    return core, core if second is first else core_of("second", second, goal)


def win_probability(
    first: Player, second: Player, *, goal: int = USUAL_GOAL, scores: Sequence[int] = (0, 0)
) -> float:
    """The exact chance that `first` wins, when it is to move and the totals are `scores`.

    >>> from snakes import pig
    >>> round(pig.win_probability(pig.chase(), pig.hold_at(20)), 4)
    0.5786
    """
    goal = _native.pig_goal(goal)
    totals = integers("each of scores", scores, 0, goal - 1)
    if totals.shape != (2,):
        raise ValueError(f"scores must be two totals, such as (78, 99), got {shown(scores)}")
    mover, rival = _cores(first, second, goal)
    return mover.win_probability(rival, goal, totals.tolist())


def turn_scores(points: int) -> NDArray[np.float64]:
    """The chance of banking each score in one turn of `hold_at(points)`, indexed by score.

    >>> from snakes import pig
    >>> pig.turn_scores(20)[[0, 19, 20, 25]].round(4)
    array([0.6245, 0.    , 0.0997, 0.0172])
    """
    return _native.turn_scores(points)


def simulate(
    first: Player,
    second: Player,
    games: int,
    *,
    goal: int = USUAL_GOAL,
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
    goal, games = _native.pig_goal(goal), _native.integer("games", games, 0)
    # One array, so that a batch too large for memory is refused as a whole.
    piece = 'pig.simulate(first, second, 10**7)["winner"].sum()'
    columns = list(new_batch((4, games), games, piece))
    mover, rival = _cores(first, second, goal)
    with progress_bar(games, "game", progress) as advance:
        mover.simulate(rival, goal, columns, key(rng), workers, advance)
    return dict(zip(("winner", "turns", "first_score", "second_score"), columns, strict=True))
