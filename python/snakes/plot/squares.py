"""The board itself, as a map of where the turns are spent."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from snakes import layout
from snakes._native import EndlessGameError
from snakes.board import Board
from snakes.plot.axes import (
    LARGEST_DRAWN,
    caption,
    grey_background,
    labelled,
    shade,
    size_in_points,
)
from snakes.svg import LADDER, SNAKE

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

# A log scale takes over when the busiest square has this many times the visits of a middling one.
_WIDEST_LINEAR_RANGE = 5
_FEWEST_VISITS_ON_A_LOG_SCALE = 1e-3
# In points. Smaller squares go without.
_SMALLEST_NUMBERED_SQUARE, _SMALLEST_SQUARE_WITH_JUMPS = 14, 4


def visits(board: Board, *, ax: "Axes | None" = None) -> "Axes":
    """The board with its snakes and ladders, shaded by the turns that begin on each square.

    The shades follow a log scale where one square would outshine the rest, as on homework boards.
    A cross marks a square from which the game can never end.

    >>> ax = snakes.plot.visits(snakes.Board.classic())
    """
    name = caption(board)
    counts, length, margin = board.expected_visits(), board.length, 1 - board.start
    traps = np.flatnonzero(np.isinf(counts))
    # Where every game ends, infinity stands for a count beyond a float.
    if traps.size and 0 < board.distribution().finish_probability() < 1:
        counts[traps] = counts[np.isfinite(counts)].max()
    if counts.max() > LARGEST_DRAWN:
        raise EndlessGameError(f"games on {name} never end, or take too many turns to draw")
    rows, columns = layout.rows(length), layout.columns(length)
    squares = np.full((rows, margin + columns), -1)
    for square in range(board.start, length + 1):
        column, row = layout.cell(square, length)
        squares[row, margin + column] = square
    cells = np.where((squares >= 0) & (counts[squares] > 0), counts[squares], np.nan)

    ax = labelled(ax, f"Where turns begin on {name}", "", "", scale=1.5 if length > 200 else 1)
    extent = (-0.5 - margin, columns - 0.5, -0.5, rows - 0.5)
    shade(ax, cells, "Turns per game", extent=extent, aspect="equal", **_colour_scale(counts))
    legend: list[Artist] = [grey_background(ax, "no turn begins")]
    if traps.size:
        places = np.transpose([layout.cell(square, length) for square in traps.tolist()])
        legend += ax.plot(*places, "kX", markeredgecolor="white", markersize=9, label="stuck")
    _outline(ax, board)

    width, height = size_in_points(ax)
    square_size = min(width / (margin + columns), height / rows)
    if square_size >= _SMALLEST_SQUARE_WITH_JUMPS:
        legend = [*_draw_jumps(ax, board, square_size), *legend]
    if square_size >= _SMALLEST_NUMBERED_SQUARE:
        _number_squares(ax, board, square_size)
        ax.set_yticks([])
    else:
        _number_rows(ax, squares[:, margin], square_size)
    ax.set_xticks([])
    ax.legend(
        handles=legend,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=4,
        frameon=False,
        fontsize="small",
        handlelength=1,
        columnspacing=1,
    )
    return ax


def _colour_scale(counts: NDArray[np.float64]) -> dict[str, object]:
    from matplotlib import colormaps, colors

    # Without the darkest greens, on which neither numbers nor jumps would show.
    greens = colors.ListedColormap(colormaps["YlGn"](np.linspace(0, 0.72, 256)))
    visited = counts[counts > 0] if counts.any() else np.ones(1)
    if visited.max() <= _WIDEST_LINEAR_RANGE * np.median(visited):
        return {"cmap": greens, "norm": colors.Normalize(0, visited.max())}
    fewest = max(visited.min(), _FEWEST_VISITS_ON_A_LOG_SCALE)
    return {"cmap": greens, "norm": colors.LogNorm(fewest, visited.max())}


def _outline(ax: "Axes", board: Board) -> None:
    """Blank out the places that hold no square: above square 0, and the rest of the top row."""
    from matplotlib.patches import Rectangle

    rows, columns = layout.rows(board.length), layout.columns(board.length)
    spare = rows * columns - board.length
    left = -0.5 if rows % 2 == 0 else columns - spare - 0.5
    gaps = [((-1.5, 0.5), 1 - board.start, rows - 1), ((left, rows - 1.5), spare, 1)]
    for corner, width, height in gaps:
        ax.add_artist(Rectangle(corner, width, height, color=ax.figure.get_facecolor(), lw=0))
    ax.spines[:].set_visible(False)
    ax.grid(visible=False)


def _draw_jumps(ax: "Axes", board: Board, square_size: float) -> list["Artist"]:
    """As arrows. Returns their entries for a legend."""
    from matplotlib.patheffects import withStroke

    routes, legend = layout.routes(board.length, board.jumps), []
    width = min(2, square_size / 12)
    for label, colour, is_snake in [("snake", SNAKE, True), ("ladder", LADDER, False)]:
        points = []
        for route in (route for route in routes if route.is_snake == is_snake):
            tip, barb = route.point(1), -0.2 * route.heading(1)
            points += [*map(route.point, np.linspace(0, 1, 17 if route.bulge else 2)), np.nan]
            points += [tip + barb * (1 + 0.6j), tip, tip + barb * (1 - 0.6j), np.nan]
        if points:
            legend += ax.plot(
                np.real(points),
                np.imag(points),
                color=colour,
                label=label,
                linewidth=width,
                solid_capstyle="round",
                path_effects=[withStroke(linewidth=1.7 * width, foreground="white")],
            )
    return [*legend]


def _number_squares(ax: "Axes", board: Board, square_size: float) -> None:
    size = min(12, max(6, square_size / 3))
    for square in range(board.start, board.length + 1):
        column, row = layout.cell(square, board.length)
        ax.text(
            column - 0.45, row + 0.43, str(square), size=size, color="k", va="top", in_layout=False
        )


def _number_rows(ax: "Axes", leftmost: NDArray[np.int64], square_size: float) -> None:
    """Some of the rows that run to the right get the number of their first square."""
    rows = np.arange(0, len(leftmost), 2 * math.ceil(_SMALLEST_NUMBERED_SQUARE / square_size))
    ax.set_yticks(rows, [f"{square:,}" for square in leftmost[rows]])
    ax.set_ylabel("Square")
