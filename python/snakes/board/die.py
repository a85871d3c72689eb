"""Dice."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, SupportsFloat, overload

import numpy as np
from numpy.typing import NDArray

from snakes import _native
from snakes.common.arguments import Seed, Shape, flag, key, new_array, shape_of, shown
from snakes.common.frozen import FrozenDict
from snakes.common.weights import simplest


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
        by_face = _by_face(weights)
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
        return FrozenDict({face: it for face, it in enumerate(self._weights(), 1) if it})

    @overload
    def throw(self, size: None = None, *, rng: Seed = None) -> int: ...
    @overload
    def throw(self, size: Shape, *, rng: Seed = None) -> NDArray[np.int64]: ...
    def throw(self, size: "Shape | None" = None, *, rng: Seed = None) -> int | NDArray[np.int64]:
        """The total of one throw, or an array of them. `size` is a count or a shape.

        A total includes the dice that an explosion adds. With `again` it is one face, since the
        piece moves before the next. `rng` is that of `Board.simulate`.

        >>> totals = snakes.Die(6, explode=True).throw(1_000_000, rng=1)
        >>> print(totals.mean().round(1), (totals == 6).any())
        4.2 False
        """
        totals = new_array(() if size is None else shape_of("size", size), np.int64, cleared=False)
        self._core().throw(totals.reshape(-1), key(rng))
        return int(totals) if size is None else totals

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


def _by_face(given: Mapping[int, SupportsFloat]) -> tuple[float, ...]:
    """The weight of each face from 1 to the top."""
    if not callable(getattr(given, "items", None)):
        raise TypeError(
            f"weights must be a mapping from face to weight, such as {{1: 3, 2: 1}}, "
            f"got {shown(given)}"
        )
    named: dict[str, object] = {f"weights[{face}]": 0 for face in range(1, _native.MAX_FACES + 1)}
    for number, weight in given.items():
        face = _native.integer("each face in weights", number, 1, _native.MAX_FACES)
        named[f"weights[{face}]"] = weight
    by_face = simplest(named)
    if not any(by_face):
        raise ValueError(f"weights must give some face a weight above 0, got {shown(given)}")
    return by_face[: max(face for face, weight in enumerate(by_face, 1) if weight)]
