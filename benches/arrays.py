"""Positions, throws, and batches so small that the cost of a call shows."""

from collections.abc import Callable
from functools import partial

import numpy as np

import baselines
import snakes
from kernels import Column, Games, after, by_level, random_jumps
from snakes import Board, Die
from timing import Table, best_of, speed_up

CALLS = 100


def arrays_column() -> Column:
    column, games, turns = {}, 100_000, 100
    for what, board in {
        "the classic board": Board.classic(),
        "1,000 squares and 100 jumps": Board(1000, random_jumps(1000, 100)),
    }.items():
        seconds = best_of(
            partial(board.positions, games, turns, workers=1, progress=False),
            partial(baselines.tuned_numba_positions, after(board), games, turns),
        )
        column[f"`positions(100_000, 100)` on {what}"] = speed_up(*seconds)
    seconds = best_of(partial(Die(6, True).throw, 10**7), partial(baselines.numpy_throws, 10**7))
    return column | {"`Die(6, True).throw(10**7)`": speed_up(*seconds)}


def arrays() -> Table:
    """Arrays: the speed-up over `tuned_numba_positions` or `numpy_throws`, and the time"""
    return by_level(arrays_column)


def per_turn(ours: Callable[[], list[Games]], peer: Callable[[], list[Games]], calls: int) -> str:
    """The peer repeats its games, which may be short or long, so the ratio is that for a turn."""
    our_turns, peers_turns = np.sum(ours()), np.sum(peer())
    our_seconds, peers_seconds = best_of(ours, peer)
    return speed_up(our_seconds / calls, peers_seconds / calls * our_turns / peers_turns)


def hundred_games(board: Board) -> str:
    rng, table = np.random.default_rng(1), after(board)
    return per_turn(
        lambda: [board.simulate(100, rng=rng, workers=1) for _ in range(CALLS)],
        lambda: [baselines.tuned_numba_board(table, 100) for _ in range(CALLS)],
        CALLS,
    )


def small_column() -> Column:
    lengths, ks = np.arange(21, 121), np.arange(5, 15)
    pairs = [(length, k) for length in lengths.tolist() for k in ks.tolist()]
    return {
        "100 games on the classic board": hundred_games(Board.classic()),
        "100 games on 1,000 squares and 100 jumps": hundred_games(
            Board(1000, random_jumps(1000, 100))
        ),
        "1,000 homework boards, 100 games each": per_turn(
            lambda: [snakes.simulate_batch(lengths[:, None], ks, 100, rng=1, workers=1)],
            lambda: [baselines.tuned_numba_games(length, k, 100) for length, k in pairs],
            1,
        ),
    }


def small_batches() -> Table:
    """Small batches: the speed-up over the `tuned_numba` peer, and the time of a call"""
    return by_level(small_column)
