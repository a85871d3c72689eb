"""Turns what users pass into what Rust takes, or into an error that names the argument."""

import contextlib
import math
import numbers
from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakes._native import check_memory, integer
from snakes._native import flag as flag
from snakes._native import shown as shown

Seed: TypeAlias = (
    "int | Sequence[int] | np.integer[Any] | NDArray[np.integer[Any]]"
    " | np.random.SeedSequence | np.random.BitGenerator | np.random.Generator | None"
)
Scalar = TypeVar("Scalar", bound=np.generic)

INT64_MAX = 2**63 - 1
_BYTES_FOR_A_LISTED_NUMBER = 48


def key(rng: Seed) -> list[int]:
    """The 256 bits from which Rust derives all the chance in one call."""
    try:
        generator = np.random.default_rng(rng)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(
            "rng must be None, an integer from 0, or anything else that "
            f"numpy.random.default_rng accepts, got {shown(rng)}"
        ) from error
    # NumPy keeps the raw stream the same from version to version, unlike Generator's methods.
    return [int(word) for word in generator.bit_generator.random_raw(4)]


def _array(name: str, value: ArrayLike) -> NDArray[Any]:
    try:
        if isinstance(value, range):
            # NumPy makes a list of it first, with an object for each number.
            check_memory(len(value) * _BYTES_FOR_A_LISTED_NUMBER)
        return np.asarray(value)
    except (MemoryError, OverflowError):
        raise MemoryError(
            f"{name} does not fit in memory as an array, got {shown(value)}"
        ) from None
    except ValueError as error:
        raise ValueError(f"{name} must be a number or an array, got {shown(value)}") from error


def integers(name: str, value: ArrayLike, low: int, high: int = INT64_MAX) -> NDArray[np.int64]:
    """A new array of the integers, all of which are in range."""
    array = _array(name, value)
    if array.dtype.kind in "iu" and array.size:
        for extreme in (array.min(), array.max()):
            integer(name, int(extreme), low, high)
        return array.astype(np.int64)
    # As objects, the items of [1, 2**63] or [5, "6"] keep their own types.
    items = np.asarray(value, dtype=object).reshape(-1)
    return np.array([integer(name, item, low, high) for item in items], np.int64).reshape(
        array.shape
    )


def floats(name: str, value: ArrayLike) -> NDArray[np.float64]:
    """A new contiguous array of the numbers. Integers beyond 64 bits are welcome."""
    array = _array(name, value)
    is_real = array.dtype.kind in "biuf" or (
        array.dtype == object and all(isinstance(item, numbers.Real) for item in array.reshape(-1))
    )
    if not is_real:
        raise TypeError(f"{name} must be a number or an array of numbers, got {shown(value)}")
    try:
        return array.astype(np.float64, order="C")
    except OverflowError:
        raise ValueError(f"{name} must be within 1.8e308 of 0, got {shown(value)}") from None


def new_array(
    shape: tuple[int, ...], dtype: type[Scalar], *, cleared: bool = True
) -> NDArray[Scalar]:
    """An array for Rust to fill. NumPy allocates it, since it can fail without aborting."""
    itemsize = np.dtype(dtype).itemsize
    if math.prod(filter(None, shape)) * itemsize <= np.iinfo(np.intp).max:
        with contextlib.suppress(MemoryError):
            check_memory(math.prod(shape) * itemsize)
            return np.zeros(shape, dtype) if cleared else np.empty(shape, dtype)
    raise MemoryError(f"an array of shape {shape} does not fit in memory")


def new_batch(shape: tuple[int, ...], games: int, piece: str) -> NDArray[np.int64]:
    """Room for the results of `games` games. `piece` is Python that plays some and sums them up."""
    try:
        return new_array(shape, np.int64, cleared=False)
    except MemoryError:
        raise MemoryError(
            f"the results of {games:,} games take {8 * math.prod(shape) / 1e9:,.1f} GB, which does "
            "not fit in memory. Play them in pieces and keep only what you need, as in "
            f"sum({piece} for _ in range(pieces)). The manual has more under Playing in pieces."
        ) from None
