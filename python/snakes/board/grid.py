"""Simulated and exact answers for whole arrays of homework boards."""

import math
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakes import _native
from snakes.common.arguments import (
    Seed,
    Shape,
    at_index,
    common_shape,
    integers,
    key,
    new_array,
    new_batch,
    shape_of,
)

_Ints = NDArray[np.int64]


def _lengths_and_ks(length: ArrayLike, k: ArrayLike) -> dict[str, _Ints]:
    return {"length": integers("length", length, 1, _native.MAX_LENGTH), "k": integers("k", k, 1)}


def _grid(arrays: dict[str, _Ints], shape: tuple[int, ...]) -> tuple[_Ints, _Ints]:
    return np.broadcast_to(arrays["length"], shape), np.broadcast_to(arrays["k"], shape)


def _starts(start: _Ints, lengths: _Ints, shape: tuple[int, ...]) -> NDArray[np.uint32]:
    """One for each item of the broadcast arguments, in a row."""
    starts = new_array(shape, np.uint32, cleared=False)
    starts[...] = start
    if (is_off := starts > lengths).any():
        place = int(is_off.argmax())
        raise ValueError(
            f"start must be from 1 to {np.broadcast_to(lengths, shape).item(place)}, the board's "
            f"length, got {starts.item(place)}{at_index(place, shape)}"
        )
    return starts.reshape(-1)


def simulate_batch(
    length: ArrayLike,
    k: ArrayLike,
    games: Shape,
    *,
    start: ArrayLike | None = None,
    rng: Seed = None,
    workers: int = -1,
    progress: bool | None = None,
) -> NDArray[np.int64]:
    """Play many homework games, turn by turn, and return the number of turns in each.

    `length`, `k` and `start` are numbers or arrays. They broadcast, which means that NumPy pairs
    them up as it would for `length + k + start`. The result has that shape, and then the axes of
    `games`. The arguments from `games` on are those of `Board.simulate`.

    >>> turns = snakes.simulate_batch([20, 42, 100], 5, 1_000_000, rng=1)
    >>> turns.shape
    (3, 1000000)
    >>> turns[:2].mean(axis=1).round()
    array([13., 46.])
    """
    arrays, each = _lengths_and_ks(length, k), shape_of("games", games)
    shape = boards = common_shape(**arrays)
    if start is not None:
        arrays["start"] = integers("start", start, 1, _native.MAX_LENGTH)
        shape = common_shape(**arrays)
        # The last axes, along which only the start changes, are played as one board.
        padded = (1,) * (len(shape) - len(boards)) + boards
        kept = max((axis + 1 for axis, size in enumerate(padded) if size != 1), default=0)
        boards = shape[:kept] + padded[kept:]
    piece = "snakes.simulate_batch(length, k, 10**6).sum(axis=-1)"
    turns = new_batch(shape + each, math.prod(shape + each), piece)
    starts = None if start is None else _starts(arrays["start"], arrays["length"], shape)
    options = (math.prod(each), key(rng), workers, progress)
    _native.simulate_batch(_grid(arrays, boards), starts, turns, options)
    return turns


@overload
def expected_turns(length: int, k: int) -> float: ...
@overload
def expected_turns(length: ArrayLike, k: ArrayLike) -> Any: ...
def expected_turns(length: ArrayLike, k: ArrayLike) -> float | NDArray[np.float64]:
    """The exact mean number of turns in a homework game.

    `length` and `k` may be arrays, as in `simulate_batch`, and the answer is then an array too.
    It is `inf` if the game cannot end, or if the mean is beyond a float.

    >>> print(f"{snakes.expected_turns(1000, 5):.6e}")
    5.344824e+21
    >>> snakes.expected_turns([12, 13, 14], 1).round()
    array([ 36.,  inf, 216.])
    """
    arrays = _lengths_and_ks(length, k)
    shape = common_shape(**arrays)
    means = new_array(shape, np.float64)
    _native.expected_turns(_grid(arrays, shape), means.reshape(-1))
    return means if shape else float(means)
