"""Charts of how long games of Snakes and Ladders take."""

import itertools
import math
import numbers
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakes._native import MAX_LENGTH, EndlessGameError
from snakes.board.board import Board
from snakes.board.distribution import TurnDistribution
from snakes.board.grid import expected_turns
from snakes.board.svg import LADDER, SNAKE
from snakes.board.throws import check_ends, one_game
from snakes.common.arguments import Seed, integers, shown
from snakes.plot.axes import (
    LARGEST_DRAWN,
    caption,
    check_label,
    grey_background,
    labelled,
    legend_above,
    legend_below,
    shade,
    size_in_points,
    wrapped,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_MOST_BARS = 150
_MOST_DRAWN_THROWS = 10**6
_POINTS_BETWEEN_TICKS = 34


def turns(
    board: Board | TurnDistribution,
    simulated: ArrayLike | None = None,
    *,
    ax: "Axes | None" = None,
    label: str | None = None,
) -> "Axes":
    """The exact distribution of a game's length, over a histogram of `simulated` lengths.

    `board` may also be a distribution, such as `board.distribution(start=50)` or `pig.solitaire()`.
    To compare several, draw them on the same Axes. Each gets a colour of its own, and the legend
    calls it `label` or else describes it.

    >>> board = snakes.Board.homework(42, 5)
    >>> ax = snakes.plot.turns(board, board.simulate(100_000))
    >>> ax = snakes.plot.turns(snakes.Board.homework(42, 7), ax=ax, label="Fewer snakes")
    """
    if isinstance(board, TurnDistribution):
        name, exact = board._caption(), board
    elif isinstance(board, Board):
        name, exact = caption(board), board.distribution()
    else:
        raise TypeError(
            "board must be a Board or a TurnDistribution, such as Board.classic() or "
            f"pig.solitaire(), got {shown(board)}"
        )
    check_label(label)
    if isinstance(simulated, numbers.Number):
        count = str(simulated).removesuffix(".0")
        raise TypeError(
            f"simulated must be the lengths of games, got the number {count}. To play that many, "
            f"call plot.turns(board, board.simulate({count}))"
        )
    sample = None if simulated is None else integers("simulated", simulated, 0).reshape(-1)
    if sample is not None and sample.size == 0:
        raise ValueError("simulated must hold at least one game length, or be None")
    ends = exact.finish_probability()
    if not ends:
        check_ends(exact._board, exact._start)
    last = exact.ppf(0.995 * ends)
    if last > LARGEST_DRAWN:
        raise EndlessGameError(f"the games of {exact!r} take too many turns to draw")

    width = float(math.ceil((last + 1) / _MOST_BARS))
    edges = np.arange(math.ceil((last + 1) / width) + 1) * width - 0.5
    chances = np.diff(exact.cdf(edges)) / width
    ax = labelled(ax, "How long a game takes", "Turns", "Chance of each length")
    if ends < 1:
        name += f", where {100 * (1 - ends):.3g}% never end"
    colour: dict[str, Any] = {}  # Whichever is drawn first takes the next colour of the Axes.
    if sample is not None:
        heights = np.histogram(sample, edges)[0] / sample.size / width
        games = f"{sample.size:,} simulated game{'s' * (sample.size != 1)}"
        bars = ax.stairs(heights, edges, fill=True, alpha=0.3, label=games)
        colour["color"], name = bars.get_facecolor(), f"{name} (exact)"
    label = _new_label(name, ax) if label is None else label
    ax.stairs(chances, edges, alpha=1, linewidth=1.5, label=label, **colour)
    legend_above(ax, _outlines(ax), loc="upper right")
    ax.locator_params(axis="x", integer=True)
    return ax


def _outlines(ax: "Axes") -> list[NDArray[Any]]:
    from matplotlib.patches import StepPatch

    stairs = (patch for patch in ax.patches if isinstance(patch, StepPatch))
    return [np.transpose(patch.get_path().vertices) for patch in stairs]


def _new_label(name: str, ax: "Axes") -> str:
    """Boards that differ only in where their jumps lie share a name, so they get numbers."""
    taken, name = ax.get_legend_handles_labels()[1], name[0].upper() + name[1:]
    names = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
    labels = (wrapped(name, ax, share=0.85) for name in names)
    return next(label for label in labels if label not in taken)


def game(board: Board, *, rng: Seed = None, ax: "Axes | None" = None) -> "Axes":
    """One game's path, throw by throw, with its snakes and ladders marked.

    >>> ax = snakes.plot.game(snakes.Board.classic(), rng=1)
    """
    name = caption(board)
    advice = "plot.turns shows the lengths of all games."
    played = one_game(board, rng, to="draw", limit=_MOST_DRAWN_THROWS, advice=advice)
    times = np.append(0, _times(played.turn))
    path, landed = np.append(board.start, played.after), np.append(board.start, played.landed)

    ax = labelled(ax, f"One game on {name}", "Turn", "Square")
    ax.plot(times, path, color="0.45", marker="." if path.size <= 200 else "", linewidth=1)
    for label, colour, marker, jumped in [
        ("snake", SNAKE, "v", path < landed),
        ("ladder", LADDER, "^", path > landed),
    ]:
        if jumped.any():
            ax.vlines(times[jumped], landed[jumped], path[jumped], color=colour, alpha=0.6)
            ax.plot(times[jumped], landed[jumped], marker, color=colour, markersize=5, label=label)
    if np.any(path != landed):
        legend_above(ax, [np.array([times, np.maximum(path, landed)])], loc="upper left", ncols=2)
    ax.locator_params(integer=True)
    return ax


def _times(turns: NDArray[np.int64]) -> NDArray[np.float64]:
    """The throws of one turn share its width, and the last falls on its number."""
    throws, later = np.bincount(turns)[turns], turns.searchsorted(turns, "right") - 1
    return np.asarray(turns - (later - np.arange(turns.size)) / throws, np.float64)


def mean_grid(lengths: ArrayLike, ks: ArrayLike, *, ax: "Axes | None" = None) -> "Axes":
    """The exact mean turns of the homework game for each length and k, on a log scale.

    >>> ax = snakes.plot.mean_grid(range(10, 101), range(3, 21))
    """
    lengths, ks = integers("lengths", lengths, 1, MAX_LENGTH), integers("ks", ks, 1)
    for name, values in [("lengths", lengths), ("ks", ks)]:
        if values.ndim != 1 or values.size == 0:
            raise ValueError(
                f"{name} must be a sequence of at least one integer, got {shown(values)}"
            )
    means = expected_turns(lengths, ks[:, None])
    ax = labelled(ax, "How long a homework game takes", "Squares (length)", "Snakes' spacing (k)")
    is_endless = means > LARGEST_DRAWN
    # A board of one square takes 0 turns, which a log scale shows as its lowest colour.
    means = np.where(is_endless, np.nan, np.maximum(means, 1))
    drawn = means[~is_endless] if not is_endless.all() else np.ones(1)
    limits = {"vmin": drawn.min(), "vmax": max(drawn.max(), 2 * drawn.min())}
    shade(ax, means, "Mean turns", norm="log", **limits)
    if is_endless.any():
        legend_below(ax, [grey_background(ax, f"endless, or over {LARGEST_DRAWN:g}")])
    width, height = size_in_points(ax)
    _name_cells(ax.xaxis, lengths, width)
    _name_cells(ax.yaxis, ks, 2 * height)
    return ax


def _name_cells(axis: "Axis", values: NDArray[np.int64], points: float) -> None:
    """Cells are equally wide whatever their values, so some are named in place of a scale."""
    from matplotlib.ticker import MaxNLocator

    most = max(2, int(points / _POINTS_BETWEEN_TICKS))
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10], integer=True).tick_values(0, values.size)
    step = int(ticks[1] - ticks[0])
    first = int(np.argmax(values[:step] % step == 0))
    axis.set_ticks(
        np.arange(values.size)[first::step], [str(value) for value in values[first::step]]
    )
