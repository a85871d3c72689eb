"""Simulated and exact answers for whole arrays of homework boards."""

import math
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakes import _native
from snakes.common.arguments import Seed, integers, key, new_array, new_batch
from snakes.common.progress import progress_bar

_Ints = NDArray[np.int64]


def _grid(length: ArrayLike, k: ArrayLike) -> tuple[tuple[int, ...], tuple[_Ints, _Ints]]:
    """The common shape, and both arrays broadcast to it without copying."""
    lengths, ks = integers("length", length, 1, _native.MAX_LENGTH), integers("k", k, 1)
    if max(lengths.ndim, ks.ndim) >= 32:
        raise ValueError("length and k must have fewer than 32 dimensions")
    try:
        shape = np.broadcast_shapes(lengths.shape, ks.shape)
    except ValueError:
        raise ValueError(
            f"length and k must broadcast together, got shapes {lengths.shape} and {ks.shape}. "
            "For every pair, give one of them a second axis, as in lengths[:, None]."
        ) from None
    return shape, (np.broadcast_to(lengths, shape), np.broadcast_to(ks, shape))


def simulate_batch(
    length: ArrayLike,
    k: ArrayLike,
    games: int,
    *,
    rng: Seed = None,
    workers: int = -1,
    progress: bool | None = None,
) -> NDArray[np.int64]:
    """Play many homework games, turn by turn, and return the number of turns in each.

    `length` and `k` are numbers or arrays. They broadcast, which means that NumPy pairs them up as
    it would for `length + k`. The result has that shape plus `(games,)`. The other arguments are
    those of `Board.simulate`.

    >>> turns = snakes.simulate_batch([20, 42, 100], 5, 1_000_000, rng=1)
    >>> turns.shape
    (3, 1000000)
    >>> turns[:2].mean(axis=1).round()
    array([13., 46.])
    """
    shape, grid = _grid(length, k)
    games = _native.integer("games", games, 0)
    piece = "snakes.simulate_batch(length, k, 10**6).sum(axis=-1)"
    turns = new_batch((*shape, games), math.prod(shape) * games, piece)
    with progress_bar(None, "turn", progress) as advance:
        _native.simulate_batch(grid, games, turns.reshape(-1), key(rng), workers, advance)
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
    shape, grid = _grid(length, k)
    means = new_array(shape, np.float64)
    _native.expected_turns(grid, means.reshape(-1))
    return means if shape else float(means)
