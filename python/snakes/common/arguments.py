"""Turns what users pass into what Rust takes, or into an error that names the argument."""

import math
import numbers
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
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
Shape: TypeAlias = "int | np.integer[Any] | Sequence[int]"
Scalar = TypeVar("Scalar", bound=np.generic)

INT64_MAX = 2**63 - 1
_BYTES_FOR_A_LISTED_NUMBER = 48
# NumPy 1 allows no more, and nor do its bindings for Rust.
_MOST_AXES = 32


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
    words: list[int] = generator.bit_generator.random_raw(4).tolist()
    return words


def _array(name: str, value: ArrayLike) -> NDArray[Any]:
    try:
        if isinstance(value, range):
            # NumPy makes a list of it first, with an object for each number.
            check_memory(len(value) * _BYTES_FOR_A_LISTED_NUMBER)
        array = np.asarray(value)
        check_memory(8 * array.size)  # For the copy that every caller makes.
        return array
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
        if array.min() < low or array.max() > high:
            place = int(np.argmax((array < low) | (array > high)))
            _item(name, array, place, low, high)
        return array.astype(np.int64, order="C")
    if not isinstance(value, np.ndarray):
        # As objects, the items of [1, 2**63] or [5, "6"] keep their own types.
        array = np.asarray(value, dtype=object)
    items = (_item(name, array, place, low, high) for place in range(array.size))
    return np.fromiter(items, np.int64, array.size).reshape(array.shape)


def _item(name: str, array: NDArray[Any], place: int, low: int, high: int) -> int:
    try:
        return integer(name, array.item(place), low, high)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{error}{at_index(place, array.shape)}") from None


def at_index(place: int, shape: tuple[int, ...]) -> str:
    """The end of a message about the item at this place in a flattened array."""
    index = tuple(map(int, np.unravel_index(place, shape)))
    return f" at index {index[0] if len(index) == 1 else index}" if index else ""


def shape_of(name: str, value: Shape) -> tuple[int, ...]:
    """The axes that a count or a shape stands for."""
    if isinstance(value, int):
        return (integer(name, value, 0),)
    lengths = integers(name, value, 0)
    if lengths.ndim > 1 or lengths.size > _MOST_AXES:
        raise ValueError(f"{name} must be a count or a shape such as (1000, 4), got {shown(value)}")
    return tuple(lengths.reshape(-1).tolist())


def common_shape(**arrays: NDArray[Any]) -> tuple[int, ...]:
    """The shape to which the arguments broadcast."""
    shapes = [array.shape for array in arrays.values()]
    if max(map(len, shapes)) >= _MOST_AXES:
        raise ValueError(f"{_listed(arrays)} must have fewer than {_MOST_AXES} dimensions")
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        raise ValueError(
            f"{_listed(arrays)} must broadcast together, got shapes {_listed(shapes)}. For every "
            f"pair, give one of them a second axis, as in {next(iter(arrays))}[:, None]."
        ) from None


def _listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}"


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
    if len(shape) > _MOST_AXES:
        raise ValueError(f"a result can have {_MOST_AXES} dimensions, and this has {len(shape)}")
    itemsize = np.dtype(dtype).itemsize
    try:
        if math.prod(filter(None, shape)) * itemsize <= sys.maxsize:
            check_memory(math.prod(shape) * itemsize)
            return np.zeros(shape, dtype) if cleared else np.empty(shape, dtype)
    except MemoryError:
        pass
    raise MemoryError(f"an array of shape {shape} does not fit in memory")


def new_batch(
    shape: tuple[int, ...], games: int, piece: str, dtype: type[Any] = np.int64
) -> NDArray[Any]:
    """Room for the results of `games` games. `piece` is Python that plays some and sums them up."""
    try:
        return new_array(shape, dtype, cleared=False)
    except MemoryError:
        size = Decimal(np.dtype(dtype).itemsize * math.prod(shape)).scaleb(-9)
        raise MemoryError(
            f"the results of {games:,} games take {size:,.1f} GB, which does not fit in memory. "
            f"Play them in pieces and keep only what you need, as in sum({piece} for _ in "
            "range(pieces)). The manual has more under Playing in pieces."
        ) from None
