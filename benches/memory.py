"""The most memory that a batch takes beyond its result."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil

from snakes import Board, Die, pig
from timing import Table, fresh_processes


def board_batch(board: Board, games: int) -> int:
    return board.simulate(games, progress=False).nbytes


def pig_batch(goal: int) -> int:
    columns = pig.simulate(pig.hold_at(20), pig.keep_pace(), 10**6, goal=goal, progress=False)
    return sum(column.nbytes for column in columns.values())


def peak_bytes(batch: Callable[[], int]) -> int:
    """`batch` gives the bytes of its result."""
    board_batch(Board(2), 1)
    process = psutil.Process()
    before = peak = process.memory_info().rss
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(batch)
        while not playing.done():
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.0002)
    return max(0, peak - before - playing.result())


def memory() -> Table:
    """Memory of a batch, beyond its result"""
    yield "", "At its peak"
    many_jumps = {square: square + 1 for square in range(1, 10**6, 2)}
    for what, batch in {
        "10,000,000 games of 100/5": partial(board_batch, Board.homework(100, 5), 10**7),
        "30000/3000": partial(board_batch, Board.homework(30_000, 3000), 1000),
        "A million squares": partial(board_batch, Board(10**6), 10),
        "A million squares, half with a ladder": partial(board_batch, Board(10**6, many_jumps), 10),
        "A million squares, with an exploding die that bounces": partial(
            board_batch, Board(10**6, die=Die(6, True), overshoot="bounce"), 10
        ),
        "Two rules of thumb in Pig to 100": partial(pig_batch, 100),
        "Two rules of thumb in Pig to 1,000": partial(pig_batch, 1000),
    }.items():
        with fresh_processes() as child:
            yield what, f"{child.submit(peak_bytes, batch).result() / 1e6:.0f} MB"
