"""The exact distribution of a game's length."""

import copy
import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakes import _native
from snakes.board import captions
from snakes.common.arguments import Seed, floats, key, new_array, shape_of, shown
from snakes.common.display import table

if TYPE_CHECKING:
    from snakes.board.board import Board

# About a second, in the solver's steps.
_WORK_FOR_A_DISPLAY = 600_000_000


def _for_each(name: str, value: ArrayLike, replace: Callable[[NDArray[np.float64]], None]) -> Any:
    values = floats(name, value)
    replace(values.reshape(-1))
    return values if values.ndim else float(values)


def _whole(turns: float | None) -> float:
    return math.inf if turns is None or turns == math.inf else int(turns)


class TurnDistribution:
    """The number of turns in a game: the exact chance of each length, and what follows from those.

    `Board.distribution()` and `pig.solitaire()` make one. Each part is worked out when it is first
    asked for. A game that never ends counts as infinitely long. Methods that `scipy.stats` also has
    mean the same as there, and `pmf`, `cdf`, `sf`, `ppf` and `isf` give a float for a number and an
    array for an array.

    >>> turns = snakes.Board.classic().distribution()
    >>> turns.mode(), turns.median(), round(turns.mean(), 1)
    (22, 32.0, 39.2)
    """

    __module__ = "snakes"

    def __init__(self, board: "Board", *, start: int | None = None) -> None:
        if not isinstance(getattr(board, "_core", None), _native.Board):
            raise TypeError(f"board must be a Board, got {shown(board)}")
        self._board = board
        square = board.start if start is None else start
        self._start = _native.integer("start", square, board.start, board.length)
        self._core = self._solve()

    def _solve(self, budget: int | None = None) -> _native.Distribution:
        return self._board._core.distribution(self._start, budget)

    def mean(self) -> float:
        """The mean: `inf` if a game may never end, or if it is beyond a float.

        >>> snakes.Board(1).distribution().mean()
        6.0
        """
        return self._core.mean()

    def var(self) -> float:
        """The variance: the mean squared distance of a game's length from the mean.

        >>> round(snakes.Board(1).distribution().var(), 9)
        30.0
        """
        return self._core.var()

    def std(self) -> float:
        """The standard deviation: the square root of the variance.

        >>> round(snakes.Board.classic().distribution().std(), 3)
        25.225
        """
        return self._core.std()

    def median(self) -> float:
        """The fewest turns within which half of all games end.

        >>> print(f"{snakes.Board.homework(1000, 5).distribution().median():.6e}")
        3.704750e+21
        """
        return float(self.ppf(0.5))

    def mode(self) -> float:
        """The likeliest length of a game that ends, as an int, or `inf` if none does.

        Of lengths whose chances agree to twelve digits, it is the shortest. If every length has a
        chance too small for a float, it raises SolverError.

        >>> snakes.Board.classic().distribution().mode()
        22
        """
        return _whole(self._core.mode())

    def support(self) -> tuple[float, float]:
        """The lengths of the shortest and the longest game, each an int or `inf`.

        >>> snakes.Board.classic().distribution().support()
        (7, inf)
        """
        return _whole(self._core.shortest()), _whole(self._core.longest())

    def finish_probability(self) -> float:
        """The chance that a game ever ends. It is 1 only if every game does.

        >>> snakes.Board.homework(13, 1).distribution().finish_probability()
        0.0
        """
        return self._core.finish_probability()

    def pmf(self, k: ArrayLike) -> Any:
        """The chance that a game takes exactly `k` turns: the probability mass function.

        >>> snakes.Board.classic().distribution().pmf([6, 7]).round(6)
        array([0.      , 0.001511])
        """
        return _for_each("k", k, self._core.pmf)

    def cdf(self, k: ArrayLike) -> Any:
        """The chance that a game ends within `k` turns: the cumulative distribution function.

        >>> snakes.Board(1, die=snakes.Die(2)).distribution().cdf(3)
        0.875
        """
        return _for_each("k", k, self._core.cdf)

    def sf(self, k: ArrayLike) -> Any:
        """The chance that a game has not ended after `k` turns: the survival function.

        Unlike `1 - cdf(k)`, it keeps all its digits when it is tiny.

        >>> print(f"{snakes.Board(1, die=snakes.Die(2)).distribution().sf(1000):.4e}")
        9.3326e-302
        """
        return _for_each("k", k, self._core.sf)

    def ppf(self, q: ArrayLike) -> Any:
        """The fewest turns within which a share `q` of games end: the percent point function.

        As in scipy, it is one less than the shortest game at 0, and `nan` outside 0 to 1.

        >>> snakes.Board.homework(42, 5).distribution().ppf([0.5, 0.99])
        array([ 35., 176.])
        """
        return _for_each("q", q, self._core.ppf)

    def isf(self, q: ArrayLike) -> Any:
        """The fewest turns that at most a share `q` of games outlast: the inverse of `sf`.

        It is `ppf(1 - q)`, but stays right where `q` is too small to subtract from 1.

        >>> snakes.Board.classic().distribution().isf([0.01, 1e-30])
        array([ 128., 1697.])
        """
        return _for_each("q", q, self._core.isf)

    def interval(self, confidence: ArrayLike) -> tuple[Any, Any]:
        """The lengths between which a share `confidence` of games fall, with equal shares outside.

        >>> snakes.Board.classic().distribution().interval(0.9)
        (13.0, 89.0)
        """
        shares = floats("confidence", confidence)
        if np.any((shares < 0) | (shares > 1)):
            raise ValueError(f"confidence must be from 0 to 1, got {shown(confidence)}")
        outside = (1 - shares) / 2
        return self.ppf(outside), self.isf(outside)

    @overload
    def rvs(self, size: None = None, *, rng: Seed = None) -> np.int64: ...
    @overload
    def rvs(self, size: int | Sequence[int], *, rng: Seed = None) -> NDArray[np.int64]: ...
    def rvs(
        self, size: int | Sequence[int] | None = None, *, rng: Seed = None
    ) -> np.int64 | NDArray[np.int64]:
        """Draw lengths from the distribution, in constant time each. This plays no game.

        So it cannot check the exact answers; `Board.simulate` can. Where a game may be too long for
        an int64, it raises OverflowError.

        >>> snakes.Board.homework(500, 7).distribution().rvs((2, 3), rng=1).shape
        (2, 3)
        """
        shape = () if size is None else shape_of("size", size)
        lengths = new_array(shape, np.int64)
        self._core.rvs(lengths.reshape(-1), key(rng))
        return np.int64(lengths[()]) if size is None else lengths

    def _options(self) -> dict[str, Any]:
        return {} if self._start == self._board.start else {"start": self._start}

    def _caption(self) -> str:
        what = f"left from square {self._start:,}" if self._options() else "in a game"
        return f"Turns {what} on {captions.board(self._board)}"

    def __reduce__(self) -> tuple[object, ...]:
        return functools.partial(type(self), **self._options()), (self._board,)

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value}" for name, value in self._options().items())
        return f"{self._board!r}.distribution({options})"

    def _repr_html_(self) -> str:
        hurried = copy.copy(self)
        hurried._core = self._solve(_WORK_FOR_A_DISPLAY)
        return table(summary(hurried, "too slow to show here"), caption=self._caption())


def summary(turns: TurnDistribution, unknown: str) -> Iterator[tuple[str, str]]:
    """The main figures. One that the solver cannot find does not hold back the others."""
    questions: dict[str, Callable[[], float]] = {
        "chance of ending": turns.finish_probability,
        "mean": turns.mean,
        "standard deviation": turns.std,
        "shortest possible": turns._core.shortest,
        "median": turns.median,
        "99% end within": lambda: turns.ppf(0.99),
    }
    for name, question in questions.items():
        try:
            yield name, f"{question():.10g}"
        except _native.SolverError:
            yield name, unknown
