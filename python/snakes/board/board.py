"""Boards: their rules, batches of games on them, and exact answers about them."""

import functools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakes import _native
from snakes.board import board_file, svg
from snakes.board.die import Die
from snakes.board.distribution import TurnDistribution
from snakes.common.arguments import (
    Seed,
    Shape,
    common_shape,
    integers,
    key,
    new_array,
    new_batch,
    shape_of,
    shown,
)
from snakes.common.frozen import FrozenDict

Overshoot = Literal["stay", "win", "bounce"]
Jumps = Mapping[int, int] | Iterable[Sequence[int]] | None

_PLAIN_DIE = Die()
_LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
_CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
_MOST_JUMPS_IN_A_REPR = 40
_INTEGERS = (int, np.integer)


class Board:
    """A game of Snakes and Ladders. It is immutable, comparable, hashable and picklable.

    A piece starts on `start`, 0 or 1, and the game ends on square `length`. `jumps` sends a piece
    that lands on one square to another, once: jumps do not chain. It is a mapping or a list of
    pairs. `snakes` and `ladders` are more jumps, which must lead down and up. `overshoot` says what
    a throw past the last square does: "stay" wastes the throw, "win" ends the game, and "bounce"
    walks the spare steps back.

    >>> board = snakes.Board(30, {3: 22, 27: 1}, overshoot="bounce")
    >>> board.move(0, 3), board.move(28, 5)
    (22, 1)
    >>> snakes.Board(30, snakes={27: 1}, ladders={3: 22})
    Board(30, {3: 22, 27: 1})
    """

    __module__ = "snakes"
    __slots__ = ("__weakref__", "_core", "_die", "_jumps", "_overshoot")

    def __init__(
        self,
        length: int,
        jumps: Jumps = None,
        *,
        snakes: Jumps = None,
        ladders: Jumps = None,
        start: int = 0,
        die: Die = _PLAIN_DIE,
        overshoot: Overshoot = "stay",
    ) -> None:
        if not isinstance(die, Die):
            raise TypeError(f"die must be a Die, such as snakes.Die(6), got {shown(die)}")
        self._core = _native.Board(length, (jumps, snakes, ladders), start, die._core(), overshoot)
        self._die = die
        self._overshoot = overshoot
        self._jumps: Mapping[int, int] | None = None

    @classmethod
    def homework(cls, length: int, k: int) -> Self:
        """The homework's board: start on 1, an exploding die, and a snake on every `k`-th square.

        >>> snakes.Board.homework(20, 5).jumps
        {5: 1, 10: 1, 15: 1}
        """
        board = cls(length, start=1, die=Die(6, explode=True))
        board._core = _native.Board.homework(length, k)  # It needs no list of the snakes.
        return board

    @classmethod
    def classic(cls, *, die: Die = _PLAIN_DIE, overshoot: Overshoot = "stay") -> Self:
        """Milton Bradley's board of 100 squares, 9 ladders and 10 chutes.

        >>> snakes.Board.classic().jumps[28]
        84
        """
        return cls(100, _LADDERS | _CHUTES, die=die, overshoot=overshoot)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The board that some JSON describes, as `to_json` writes it or as typed by hand.

        Its keys are the arguments of `Board`, and only "length" is required. "die" holds the
        arguments of `Die` or of `Die.weighted`. "name" and "description" are ignored. A jump may
        also be an object with "start" and "end", or "from" and "to". Any fault in the text raises
        ValueError, and so does a text of over 50 MB.

        >>> snakes.Board.from_json('{"length": 30, "jumps": {"3": 22}, "die": {"again": true}}')
        Board(30, {3: 22}, die=Die(faces=6, again=True))
        """
        if not isinstance(text, str | bytes):
            raise TypeError(f"text must be JSON, got {shown(text)}. {board_file.HOW_TO_READ}")
        return cls(**board_file.read(text))

    def to_json(self) -> str:
        """The board as JSON, for `from_json` and for the commands' `--board FILE`.

        >>> board = snakes.Board.classic(overshoot="win")
        >>> snakes.Board.from_json(board.to_json()) == board
        True
        """
        return board_file.write(self)

    def to_svg(self) -> str:
        """A picture of the board, as the text of an SVG file. A notebook shows the same one.

        >>> from pathlib import Path
        >>> _ = Path("classic.svg").write_text(snakes.Board.classic().to_svg())
        """
        return svg.draw(self.length, self.start, self.jumps)

    @property
    def length(self) -> int:
        """The last square.

        >>> snakes.Board.classic().length
        100
        """
        return self._core.length

    @property
    def jumps(self) -> Mapping[int, int]:
        """The snakes and ladders, as a read-only mapping. A copy or a pickle of it is a plain dict.

        >>> snakes.Board(10, {8: 2, 3: 7}).jumps
        {3: 7, 8: 2}
        """
        if self._jumps is None:
            heads, tails = (squares.tolist() for squares in self._core.jumps())
            self._jumps = FrozenDict(zip(heads, tails, strict=True))
        return self._jumps

    @property
    def start(self) -> int:
        """The square where a piece begins.

        >>> snakes.Board.classic().start
        0
        """
        return self._core.start

    @property
    def die(self) -> Die:
        """The die.

        >>> snakes.Board.classic().die
        Die(faces=6, explode=False)
        """
        return self._die

    @property
    def overshoot(self) -> Overshoot:
        """What a throw past the last square does.

        >>> snakes.Board.classic().overshoot
        'stay'
        """
        return self._overshoot

    @overload
    def move(self, position: int, total: int) -> int: ...
    @overload
    def move(self, position: ArrayLike, total: ArrayLike) -> Any: ...
    def move(self, position: ArrayLike, total: ArrayLike) -> int | NDArray[np.int64]:
        """Where one throw of `total` takes a piece from `position`, with any snake or ladder.

        Either may be an array. They broadcast, and the answer is then an array too.

        >>> snakes.Board.classic().move(2, 2)
        14
        >>> snakes.Board.classic().move(0, [1, 2, 3, 4, 5, 6])
        array([38,  2,  3, 14,  5,  6])
        """
        if isinstance(position, _INTEGERS) and isinstance(total, _INTEGERS):
            return self._core.advance(position, total)
        before = integers("position", position, self.start, self.length)
        totals = integers("total", total, 1)
        shape = common_shape(position=before, total=totals)
        squares, spread = before, None
        if shape != before.shape:
            # Ctrl-C would not stop NumPy from copying the positions into a far larger result.
            squares = new_array(shape, np.int64, cleared=False)
            spread = np.broadcast_to(before, shape)
        self._core.advance_all(squares, np.broadcast_to(totals, shape), spread)
        return squares if shape else int(squares)

    def simulate(
        self,
        games: Shape,
        *,
        start: ArrayLike | None = None,
        rng: Seed = None,
        workers: int = -1,
        progress: bool | None = None,
    ) -> NDArray[np.int64]:
        """Play many games, turn by turn, and return the number of turns in each.

        `games` is a count or a shape. `start` is the square on which the piece stands, so it takes
        no jump that begins there. An array of squares plays `games` from each, and its axes come
        first in the result.

        `rng` is whatever `numpy.random.default_rng` accepts. A seed gives the same array on any CPU
        and for any `workers`, the most threads to use (-1 is every core), but a later minor release
        may change it. `progress=None` shows a bar after a second, in a terminal or a notebook.

        >>> turns = snakes.Board.classic().simulate(1_000_000, rng=1)
        >>> print(turns.min(), turns.mean().round())
        7 39.0
        >>> snakes.Board.classic().simulate(100_000, start=[50, 80], rng=1).mean(axis=1).round()
        array([28., 24.])
        """
        each, (axes, starts) = shape_of("games", games), self._starts(start)
        shape = axes + each
        turns = new_batch(shape, math.prod(shape), "board.simulate(10**7).sum()")
        self._core.simulate(starts, turns, (math.prod(each), key(rng), workers, progress))
        return turns

    def positions(
        self,
        games: Shape,
        turns: int,
        *,
        start: ArrayLike | None = None,
        rng: Seed = None,
        workers: int = -1,
        progress: bool | None = None,
    ) -> NDArray[np.int32]:
        """Play the first `turns` of many games, and return the piece's square after each.

        The last axis has `turns + 1` squares, and begins with the start. A piece that has finished
        stays on the last square. No game needs to end, so the board may have traps. The other
        arguments and axes are those of `simulate`, which plays other games from the same seed.

        >>> snakes.Board(5, {2: 4}, die=snakes.Die(1)).positions(2, 4)
        array([[0, 1, 4, 5, 5],
               [0, 1, 4, 5, 5]], dtype=int32)
        """
        each, (axes, starts) = shape_of("games", games), self._starts(start)
        shape, turns = axes + each, _native.integer("turns", turns, 0)
        piece = "(board.positions(10**5, turns) == board.length).sum(axis=0)"
        squares = new_batch((*shape, turns + 1), math.prod(shape), piece, np.int32)
        options = (math.prod(each), key(rng), workers, progress)
        self._core.positions(starts, turns, squares, options)
        return squares

    def _starts(self, start: ArrayLike | None) -> tuple[tuple[int, ...], NDArray[np.uint32] | None]:
        """The axes that the argument adds to a result, and its squares in a row."""
        if start is None:
            return (), None
        squares = integers("start", start, self.start, self.length)
        return squares.shape, squares.astype(np.uint32).reshape(-1)

    def trace(self, games: int, *, rng: Seed = None) -> dict[str, NDArray[np.int64]]:
        """Play games and return every throw, as columns for `pandas.DataFrame`.

        They are `game` (from 0), `turn` (from 1), `total` and `position` (after the throw). Where
        the die throws again, `turn` repeats. The games are not those that `simulate` plays from the
        same seed.

        >>> snakes.Board(3, {1: 2}, die=snakes.Die(1)).trace(2)["position"]
        array([2, 3, 2, 3])
        """
        columns = self._core.trace(games, key(rng))
        return dict(zip(("game", "turn", "total", "position"), columns, strict=True))

    def expected_turns(self) -> float:
        """The exact mean length of a game: `inf` if it may never end, or is beyond a float.

        >>> round(snakes.Board.classic().expected_turns(), 10)
        39.2251223082
        """
        return self._core.expected_turns()

    def distribution(self, *, start: int | None = None) -> TurnDistribution:
        """The exact distribution of a game's length, or of the turns left from the square `start`.

        A piece stands on that square, and so does not take a jump that begins there.

        >>> snakes.Board.classic().distribution().median()
        32.0
        >>> round(snakes.Board.classic().distribution(start=50).cdf(10), 4)
        0.2067
        """
        return TurnDistribution(self, start=start)

    def remaining_turns(self) -> NDArray[np.float64]:
        """For each square, the mean number of turns still to play. Below `start` it is `nan`.

        It is for a piece that stands on the square, and so does not take a jump that begins there.

        >>> snakes.Board(3, start=1, die=snakes.Die(2)).remaining_turns()
        array([nan,  2.,  2.,  0.])
        """
        return self._core.remaining_turns()

    def expected_visits(self) -> NDArray[np.float64]:
        """For each square, the mean number of turns that begin there.

        >>> snakes.Board(3, start=1, die=snakes.Die(2)).expected_visits()
        array([0., 1., 1., 0.])
        """
        return self._core.expected_visits()

    def expected_jumps(self) -> dict[int, float]:
        """How often a game takes each snake and ladder on average, by the square where it begins.

        A jump from a square to itself is neither, and is left out.

        >>> taken = snakes.Board.classic().expected_jumps()
        >>> max(taken, key=taken.get), round(taken[47], 3)
        (47, 0.673)
        """
        taken = zip(self.jumps.items(), self._core.expected_jumps().tolist(), strict=True)
        return {square: times for (square, end), times in taken if end != square}

    def expected_rounds(self, players: int | Sequence[int]) -> float:
        """The mean number of rounds until the first piece is home. In a round, each takes a turn.

        `players` is as for `win_probabilities`. The mean is `inf` if it may be that no piece ever
        gets home.

        >>> round(snakes.Board.classic().expected_rounds(4), 2)
        19.27
        """
        return self._core.expected_rounds(players)

    def win_probabilities(self, players: int | Sequence[int]) -> NDArray[np.float64]:
        """Each player's chance of finishing first, in the order in which they throw.

        `players` is how many set out from the start, from 1 to 100. For a game under way, it lists
        the squares on which they stand, and the first throws next. Pieces do not interact.

        >>> snakes.Board.classic().win_probabilities(2).round(4)
        array([0.5079, 0.4921])
        >>> on_26, on_84 = snakes.Board.classic().win_probabilities([26, 84])
        >>> print(f"The piece on 26 wins {on_26:.1%} of such games, and that on 84 {on_84:.1%}")
        The piece on 26 wins 30.8% of such games, and that on 84 69.2%
        """
        return np.array(self._core.win_probabilities(players))

    def transition_matrix(self) -> NDArray[np.float64]:
        """The chance of going from square to square in one turn, indexed `[from, to]`.

        A piece on the last square, or below `start`, stays there. So the textbook's Q, for which
        I - Q can be inverted, is the slice `[board.start : -1, board.start : -1]`.

        >>> snakes.Board(2, die=snakes.Die(2)).transition_matrix()
        array([[0. , 0.5, 0.5],
               [0. , 0.5, 0.5],
               [0. , 0. , 1. ]])
        """
        matrix = new_array((self.length + 1, self.length + 1), np.float64)
        self._core.transition_matrix(matrix.reshape(-1))
        return matrix

    def _rules(self) -> dict[str, Any]:
        return {"start": self.start, "die": self.die, "overshoot": self.overshoot}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        same_rules = self.length == other.length and self._rules() == other._rules()
        return same_rules and self.jumps == other.jumps

    def __hash__(self) -> int:
        return hash((self.length, *self._rules().values(), *self.jumps.items()))

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle is a call of the public API, so it opens for as long as that works.
        if self._core.k is not None:
            return type(self).homework, (self.length, self._core.k)
        return functools.partial(type(self), **self._rules()), (self.length, dict(self.jumps))

    def __repr__(self) -> str:
        if self._core.k is not None:
            return f"Board.homework({self.length}, {self._core.k})"
        defaults = Board(1)._rules()
        rules = [
            f"{name}={rule!r}" for name, rule in self._rules().items() if rule != defaults[name]
        ]
        if (self.length, self.start, self.jumps) == (100, 0, _LADDERS | _CHUTES):
            return f"Board.classic({', '.join(rules)})"
        count = len(self.jumps)
        jumps = repr(self.jumps) if count <= _MOST_JUMPS_IN_A_REPR else f"<{count} jumps>"
        return f"Board({', '.join([str(self.length), *[jumps] * (count > 0), *rules])})"

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self.length <= svg.MOST_SQUARES else None

    def _repr_html_(self) -> str | None:
        picture = self._repr_svg_()
        return picture and svg.as_html(picture)
