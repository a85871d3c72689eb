"""Batches on one thread, with a column for each kernel that this CPU has."""

import os
import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from unittest import mock

import numpy as np
from numpy.typing import NDArray

import baselines
import snakes
from snakes import Board, Die
from timing import Table, best_of, duration, fresh_processes, speed_up

LEVELS = ["avx512", "avx2", "neon", "portable"]
Column = dict[str, str]
Games = NDArray[np.int64]


def by_level(measure: Callable[[], Column]) -> Table:
    columns = {}
    for level in LEVELS:
        with mock.patch.dict(os.environ, SNAKES_SIMD=level), fresh_processes() as child:
            if child.submit(snakes.simd_level).result() == level:
                columns[level] = child.submit(measure).result()
    yield "", *columns
    for what in columns["portable"]:
        yield what, *(column[what] for column in columns.values())


def player(board: Board, games: int, seed: int = 1) -> Callable[[], Games]:
    return partial(board.simulate, games, rng=seed, workers=1, progress=False)


def random_jumps(length: int, count: int, seed: int = 1) -> dict[int, int]:
    generator = random.Random(seed)
    return {head: generator.randrange(length) for head in generator.sample(range(1, length), count)}


def after(board: Board) -> NDArray[np.int64]:
    """The board as the peers take it."""
    return np.array([board.jumps.get(square, square) for square in range(board.length + 1)])


def against(peer: Callable[[int], Games], what: str, board: Board, games: int) -> Column:
    """The peer plays fewer games, so that both runs are about as long and meet the same noise."""
    rivals = player(board, games), partial(peer, max(100, games // 15))
    turns = [play().sum() for play in rivals]
    ours, theirs = np.divide(best_of(*rivals), turns)
    return {f"{what}, {games:,} games": speed_up(ours, theirs)}


def homework_column() -> Column:
    column = {}
    for length, k, games in [
        (20, 5, 10**6),
        (42, 5, 10**6),
        (100, 5, 500_000),
        (240, 7, 3000),
        (300, 10, 5000),
        (1000, 100, 200_000),
        (30_000, 3000, 5000),
    ]:
        peer = partial(baselines.tuned_numba_games, length, k)
        column |= against(peer, f"{length}/{k}", Board.homework(length, k), games)
    return column


def homework_boards() -> Table:
    """Homework boards: the speed-up over `tuned_numba_games`, and the time of a turn"""
    return by_level(homework_column)


def boards_column() -> Column:
    column = {}
    ladders = {foot: foot + 7 for foot in range(5, 99_000, 50)}
    for what, board, games in [
        ("The classic board", Board.classic(), 10**6),
        ("100 squares and 30 jumps", Board(100, random_jumps(100, 30)), 10**6),
        ("200 squares and 30 jumps", Board(200, random_jumps(200, 30)), 10**6),
        ("300 squares and 30 jumps", Board(300, random_jumps(300, 30, seed=2)), 200_000),
        ("1,000 squares and 100 jumps", Board(1000, random_jumps(1000, 100)), 200_000),
        ("3,000 squares and 300 jumps", Board(3000, random_jumps(3000, 300)), 50_000),
        ("100,000 squares and 1,980 ladders", Board(100_000, ladders), 2000),
    ]:
        column |= against(partial(baselines.tuned_numba_board, after(board)), what, board, games)
    return column


def other_boards() -> Table:
    """Other boards: the speed-up over `tuned_numba_board`, and the time of a turn"""
    return by_level(boards_column)


def dice_column() -> Column:
    jumps, games = Board.classic().jumps, 500_000
    two_dice = Die.weighted(Counter(a + b for a in range(1, 7) for b in range(1, 7)))

    def loaded(*weights: int) -> Board:
        return Board(100, jumps, die=Die.weighted(dict(enumerate(weights, 1))))

    boards = {
        "The plain die": Board.classic(),
        "`again`": Board(100, jumps, die=Die(again=True)),
        "20 faces": Board(100, jumps, die=Die(20)),
        'Two dice, `overshoot="bounce"`': Board(100, jumps, die=two_dice, overshoot="bounce"),
        'Two dice, `overshoot="win"`': Board(100, jumps, die=two_dice, overshoot="win"),
        "Weights 1, 1, 1, 1, 1, 2": loaded(1, 1, 1, 1, 1, 2),
        "Weights 149, 163, 171, 157, 167, 193": loaded(149, 163, 171, 157, 167, 193),
    }
    seconds = best_of(*(player(board, games) for board in boards.values()))
    column, plain = {}, None
    for (what, board), in_all in zip(boards.items(), seconds, strict=True):
        die = Die.weighted(board.die.weights)
        throws = Board(100, jumps, die=die, overshoot=board.overshoot).expected_turns()
        each = in_all / (games * throws)
        plain = plain or each
        column[what] = f"{each / plain:.2f} ({duration(each)})"
    return column


def dice() -> Table:
    """Dice on the classic board: the cost of a throw beside the plain die's, and its time"""
    return by_level(dice_column)


def few_games_column() -> Column:
    board, seeds = Board.homework(240, 7), range(10)

    def play(games: int) -> None:
        for seed in seeds:
            player(board, games, seed)()

    sizes = [1, 16, 32, 64, 256]
    seconds = best_of(*(partial(play, games) for games in sizes))
    return {str(n): duration(each / len(seeds)) for n, each in zip(sizes, seconds, strict=True)}


def few_games() -> Table:
    """A few long games: the time for so many of 240/7, as a mean over ten seeds"""
    return by_level(few_games_column)
