"""One game on a board, throw by throw, for those who print it or draw it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snakes._native import EndlessGameError
from snakes.board.board import Board
from snakes.common.arguments import Seed


class Throws(NamedTuple):
    """Columns with a row for each throw. A piece lands, and then takes any jump."""

    turn: NDArray[np.int64]
    total: NDArray[np.int64]
    before: NDArray[np.int64]
    landed: NDArray[np.int64]
    after: NDArray[np.int64]


def check_ends(board: Board, start: int | None = None) -> None:
    """Refuses a board on which a game may never end, and names the place."""
    board._core.check_ends(board.start if start is None else start)


def expected_throws(board: Board) -> float:
    """What playing a game costs. It refuses a game that may never end."""
    return board._core.expected_throws()


def one_game(board: Board, rng: Seed, *, to: str, limit: float, advice: str = "") -> Throws:
    """A game `to` print or draw, unless its expected throws pass the limit."""
    # Past the range of a float, the trace's own refusal can say how many they are.
    if limit < (mean := expected_throws(board)) < math.inf:
        refusal = EndlessGameError(
            f"a game on this board takes about {mean:.2g} throws, too many to {to} (the limit is "
            f"{limit:,.0f})"
        )
        if advice:
            refusal.add_note(advice)
        raise refusal
    game = board.trace(1, rng=rng)
    before = np.append(board.start, game["position"])[:-1]
    landed = np.fromiter(map(board._core.landing, before, game["total"]), np.int64, before.size)
    return Throws(game["turn"], game["total"], before, landed, game["position"])
