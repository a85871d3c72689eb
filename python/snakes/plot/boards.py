"""Pictures of Snakes and Ladders."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakes import layout
from snakes._native import MAX_LENGTH, EndlessGameError
from snakes.arguments import Seed, integers, shown
from snakes.board import Board
from snakes.grid import expected_turns
from snakes.plot.axes import labelled, shade

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_MOST_BARS = 150
_MOST_NUMBERED_SQUARES = 400
_MOST_DRAWN_TURNS = 10**6
# matplotlib's scales overflow a little below the largest float, and a log scale far below it.
_LARGEST_DRAWN = 1e200


def _name(board: Board) -> str:
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, such as Board.homework(42, 5), got {shown(board)}")
    return repr(board) if len(repr(board)) <= 40 else f"a board of {board.length} squares"


def turns(board: Board, simulated: ArrayLike | None = None, *, ax: "Axes | None" = None) -> "Axes":
    """The exact distribution of a game's length, over a histogram of `simulated` lengths.

    >>> board = snakes.Board.homework(42, 5)
    >>> ax = snakes.plot.turns(board, board.simulate(100_000))
    """
    title, exact = f"Game length on {_name(board)}", board.distribution()
    sample = None if simulated is None else integers("simulated", simulated, 0).reshape(-1)
    if sample is not None and sample.size == 0:
        raise ValueError("simulated must hold at least one game length, or be None")
    ends = exact.finish_probability()
    last = exact.ppf(0.995 * ends) if ends else math.inf
    if last > _LARGEST_DRAWN:
        raise EndlessGameError(f"games on {_name(board)} never end, or take too many turns to draw")

    width = float(math.ceil((last + 1) / _MOST_BARS))
    edges = np.arange(math.ceil((last + 1) / width) + 1) * width - 0.5
    ax = labelled(ax, title, "Turns", "Chance of each length")
    if sample is not None:
        heights = np.histogram(sample, edges)[0] / sample.size / width
        ax.stairs(heights, edges, fill=True, alpha=0.45, label=f"{sample.size:,} simulated games")
    ax.stairs(np.diff(exact.cdf(edges)) / width, edges, color="C1", linewidth=1.5, label="exact")
    ax.legend()
    return ax


def visits(board: Board, *, ax: "Axes | None" = None) -> "Axes":
    """The board, shaded by the mean number of turns that begin on each square.

    >>> ax = snakes.plot.visits(snakes.Board.classic())
    """
    title = f"Visits on {_name(board)}"
    counts, length, margin = board.expected_visits(), board.length, 1 - board.start
    if not counts.max() <= _LARGEST_DRAWN:
        raise EndlessGameError(
            f"games on {_name(board)} may never end, or take too many turns to draw"
        )
    cells = np.full((layout.rows(length), margin + layout.columns(length)), np.nan)
    ax = labelled(ax, title, "Column", "Row")
    for square in range(board.start, length + 1):
        column, row = layout.cell(square, length)
        cells[row, margin + column] = counts[square]
        if length <= _MOST_NUMBERED_SQUARES:
            ink = "black" if counts[square] > counts.max() / 2 else "white"
            size = min(10, 90 / layout.columns(length))
            ax.text(
                column + 1, row + 1, str(square), color=ink, size=size, ha="center", va="center"
            )
    extent = (0.5 - margin, layout.columns(length) + 0.5, 0.5, layout.rows(length) + 0.5)
    label = "Turns that begin here, per game"
    shade(ax, cells, label, extent=extent, aspect="equal", vmin=0, vmax=counts.max() or 1)
    ax.locator_params(integer=True, min_n_ticks=1)
    return ax


def game(board: Board, *, rng: Seed = None, ax: "Axes | None" = None) -> "Axes":
    """One game's path, turn by turn, with its snakes and ladders marked.

    >>> ax = snakes.plot.game(snakes.Board.classic(), rng=1)
    """
    title = f"One game on {_name(board)}"
    if _MOST_DRAWN_TURNS < (mean := board.expected_turns()) < math.inf:
        raise EndlessGameError(
            f"a game on {_name(board)} takes about {mean:.2g} turns, too many to draw (the limit "
            f"is {_MOST_DRAWN_TURNS:,}). plot.turns shows the lengths of all games."
        )
    played = board.trace(1, rng=rng)
    path = np.append(board.start, played["position"])
    bare = Board(board.length, start=board.start, overshoot=board.overshoot)
    landed = np.array([board.start, *map(bare.move, path.tolist(), played["total"].tolist())])

    ax = labelled(ax, title, "Turn", "Square")
    ax.plot(path, color="0.45", marker="." if path.size <= 200 else "", linewidth=1)
    for label, colour, marker, jumped in [
        ("snake", "C3", "v", path < landed),
        ("ladder", "C0", "^", path > landed),
    ]:
        if (when := np.flatnonzero(jumped)).size:
            ax.vlines(when, landed[when], path[when], color=colour, alpha=0.6)
            ax.plot(when, landed[when], marker, color=colour, markersize=5, label=label)
    if np.any(path != landed):
        ax.legend()
    ax.locator_params(integer=True)
    return ax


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
    ax = labelled(ax, "Mean turns in a homework game", "length", "k")
    is_endless = means > _LARGEST_DRAWN
    grey = f"endless, or over {_LARGEST_DRAWN:g}" if is_endless.any() else ""
    # A board of one square takes 0 turns, which a log scale shows as its lowest colour.
    means = np.where(is_endless, np.nan, np.maximum(means, 1))
    drawn = means[~is_endless] if not is_endless.all() else np.ones(1)
    limits = {"vmin": drawn.min(), "vmax": max(drawn.max(), 2 * drawn.min())}
    shade(ax, means, "Mean turns", grey=grey, norm="log", **limits)
    _name_cells(ax.xaxis, lengths)
    _name_cells(ax.yaxis, ks)
    return ax


def _name_cells(axis: "Axis", values: NDArray[np.int64]) -> None:
    """Cells are equally wide whatever their values, so some are named in place of a scale."""
    step = math.ceil(values.size / 10)
    first = int(np.argmax(values[:step] % step == 0))
    axis.set_ticks(
        np.arange(values.size)[first::step], [str(value) for value in values[first::step]]
    )
