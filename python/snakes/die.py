"""Dice."""

import functools
import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType
from typing import Any, SupportsFloat

from snakes import _native
from snakes.arguments import flag, shown

_LARGEST_WHOLE_SUM = 2**53  # Floats count exactly up to here.
_LARGEST_SIMPLE_DENOMINATOR = 10**6


@dataclass(frozen=True, repr=False)
class Die:
    """A die of 1 to 100 faces. It is fair, unless `Die.weighted` made it.

    The top face can do one of two special things, both without limit. With `again`, it moves the
    piece, which takes any snake or ladder and then throws again in the same turn: this is the house
    rule "a six throws again". With `explode`, another die is added to it before the piece moves at
    all, as in the homework.

    Dice are immutable, hashable and picklable, and those with the same chances and rules are equal.

    >>> round(snakes.Board.classic(die=snakes.Die(6, again=True)).expected_turns(), 2)
    32.8
    >>> snakes.Board.homework(20, 5).die
    Die(faces=6, explode=True)
    """

    __module__ = "snakes"

    faces: int = 6
    """The top face: the highest that can come up."""
    explode: bool = False
    """Whether another die is added to the top face before the piece moves."""
    again: bool = field(default=False, kw_only=True)
    """Whether the top face moves the piece and then throws again in the same turn."""

    def __post_init__(self) -> None:
        faces = _native.integer("faces", self.faces, 1, _native.MAX_FACES)
        object.__setattr__(self, "faces", faces)
        object.__setattr__(self, "explode", flag("explode", self.explode))
        object.__setattr__(self, "again", flag("again", self.again))
        self._core()  # It refuses rules that make no sense together.

    @classmethod
    def weighted(
        cls, weights: Mapping[int, SupportsFloat], *, explode: bool = False, again: bool = False
    ) -> "Die":
        """A die whose faces come up as often as `weights` says: a mapping from face to weight.

        Faces are from 1 to 100, and one that is left out or weighs 0 never comes up. Several dice
        thrown together are one weighted die, whose faces are their sums.

        >>> from collections import Counter
        >>> two = snakes.Die.weighted(Counter(a + b for a in range(1, 7) for b in range(1, 7)))
        >>> two.faces, two.weights[7]
        (12, 6)
        >>> snakes.Die.weighted({1: 0.5, 2: 0.5}) == snakes.Die(2)
        True
        """
        by_face = _simplified(_shares(weights))
        if set(by_face) == {1}:
            return cls(len(by_face), explode, again=again)
        return _WeightedDie(len(by_face), explode, again=again, _by_face=by_face)

    @property
    def weights(self) -> Mapping[int, float]:
        """The faces that can come up, with their weights, as a read-only mapping.

        They are the smallest whole numbers in the right proportions. Where those would add up to
        2**53 or more, they are floats, of which the largest is 1.

        >>> dict(snakes.Die.weighted({1: 0.25, 2: 0, 3: 0.75}).weights)
        {1: 1, 3: 3}
        """
        return MappingProxyType({face: it for face, it in enumerate(self._weights(), 1) if it})

    def _weights(self) -> Sequence[float]:
        """Those of every face from 1."""
        return (1,) * self.faces

    def _core(self) -> _native.Die:
        return _native.Die(self._weights(), self.explode, self.again)

    def _rule(self) -> dict[str, Any]:
        """The keyword for what the top face does, if it is special."""
        return {name: True for name in ("explode", "again") if getattr(self, name)}

    def __reduce__(self) -> tuple[object, ...]:
        return functools.partial(type(self), **self._rule()), (self.faces,)

    def __repr__(self) -> str:
        rule = "again=True" if self.again else f"explode={self.explode}"
        return f"Die(faces={self.faces}, {rule})"


@dataclass(frozen=True, repr=False)
class _WeightedDie(Die):
    _by_face: Sequence[float] = field(kw_only=True)

    def _weights(self) -> Sequence[float]:
        return self._by_face

    def __reduce__(self) -> tuple[object, ...]:
        return functools.partial(Die.weighted, **self._rule()), (dict(self.weights),)

    def __repr__(self) -> str:
        return f"Die.weighted({dict(self.weights)}{''.join(f', {it}=True' for it in self._rule())})"


def _shares(weights: Mapping[int, SupportsFloat]) -> list[Fraction]:
    """For each face from 1 to the top, its weight over the greatest."""
    if not callable(getattr(weights, "items", None)):
        raise TypeError(
            f"weights must be a mapping from face to weight, such as {{1: 3, 2: 1}}, "
            f"got {shown(weights)}"
        )
    exact = {}
    for key, weight in weights.items():
        face = _native.integer("each face in weights", key, 1, _native.MAX_FACES)
        if fraction := _fraction(f"weights[{face}]", weight):
            exact[face] = fraction
    if not exact:
        raise ValueError(f"weights must give some face a weight above 0, got {shown(weights)}")
    greatest, rarest = max(exact.values()), min(exact, key=exact.__getitem__)
    if float(exact[rarest] / greatest) < 1 / _native.MAX_WEIGHT_RATIO:
        raise ValueError(
            f"weights[{rarest}] must be 0 or at least {1 / _native.MAX_WEIGHT_RATIO:g} of the "
            "greatest weight"
        )
    return [exact.get(face, 0) / greatest for face in range(1, max(exact) + 1)]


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
