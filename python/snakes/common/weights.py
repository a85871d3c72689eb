"""The weights of a die's faces or of Pig's rolls: checked, and in one form for equal chances."""

import math
import numbers
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from snakes import _native
from snakes.common.arguments import shown

_LARGEST_WHOLE_SUM = 2**53  # Floats count exactly up to here.
_LARGEST_SIMPLE_DENOMINATOR = 10**6


def simplest(named: Mapping[str, object]) -> tuple[float, ...]:
    """The smallest whole numbers in the proportions of these weights, or floats up to 1 where those
    would be too large. Errors call a weight by its name."""
    exact = {name: _fraction(name, weight) for name, weight in named.items()}
    greatest = max(exact.values()) or 1
    for name, weight in exact.items():
        if weight and float(weight / greatest) < 1 / _native.MAX_WEIGHT_RATIO:
            raise ValueError(
                f"{name} must be 0 or at least {1 / _native.MAX_WEIGHT_RATIO:g} of the greatest "
                "weight"
            )
    return _simplified([weight / greatest for weight in exact.values()])


def _fraction(name: str, weight: object) -> Fraction:
    if not isinstance(weight, numbers.Real | Decimal):
        raise TypeError(f"{name} must be a number, got {shown(weight)}")
    if isinstance(weight, numbers.Rational):
        if (fraction := Fraction(int(weight.numerator), int(weight.denominator))) >= 0:
            return fraction
    elif isinstance(weight, Decimal):
        if weight.is_finite() and weight >= 0:
            return Fraction(weight)
    elif 0 <= float(weight) < math.inf:
        return _as_written(float(weight))
    raise ValueError(f"{name} must be finite and at least 0, got {shown(weight)}")


def _as_written(number: float) -> Fraction:
    """The fraction that a float stands for: 1/10 for 0.1, and 1/3 for 1 / 3."""
    decimal = Fraction(repr(number))
    simple = decimal.limit_denominator(_LARGEST_SIMPLE_DENOMINATOR)
    return simple if float(simple) == number else decimal


def _simplified(shares: Sequence[Fraction]) -> tuple[float, ...]:
    """One form for all weights in these proportions. Simplifying it again changes nothing."""
    rounded = tuple(map(float, shares))
    return _whole(shares) or _whole([*map(_as_written, rounded)]) or rounded


def _whole(shares: Sequence[Fraction]) -> tuple[int, ...] | None:
    scale = math.lcm(*(share.denominator for share in shares))
    whole = tuple(int(share * scale) for share in shares)
    return whole if sum(whole) < _LARGEST_WHOLE_SUM else None
