"""The board itself, shaded square by square."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snakes._native import EndlessGameError, integer
from snakes.board import layout
from snakes.board.board import Board
from snakes.board.svg import LADDER, SNAKE
from snakes.board.throws import check_ends
from snakes.common.arguments import floats, shown
from snakes.plot.axes import (
    LARGEST_DRAWN,
    caption,
    check_label,
    grey_background,
    labelled,
    legend_below,
    shade,
    size_in_points,
)

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.colors import Colormap, Normalize

# A log scale takes over when the greatest value is this many times a middling one.
_WIDEST_LINEAR_RANGE = 5
_LEAST_ON_A_LOG_SCALE = 1e-3
# In points. Smaller squares go without.
_SMALLEST_NUMBERED_SQUARE, _SMALLEST_SQUARE_WITH_LINES = 14, 4
_SMALLEST_SQUARE_WITH_A_NAMED_ARROW = 24
# Neither numbers nor jumps would show on the darkest colours of a map.
_DARKEST = 0.72
_ZERO = "white"


def squares(
    board: Board,
    values: ArrayLike | Mapping[int, SupportsFloat],
    *,
    ax: "Axes | None" = None,
    label: str | None = None,
) -> "Axes":
    """The board with its snakes and ladders, shaded by a number for each square.

    `values` is indexed by square, from 0 to `board.length`, as `board.remaining_turns()` is. Or it
    is a mapping from square to number. `label` names the colour bar. A square that is left out,
    masked or `nan` is grey, and a cross marks an infinity. With values of both signs, those below 0
    are purple.

    >>> board = snakes.Board.classic()
    >>> ax = snakes.plot.squares(board, board.remaining_turns(), label="Mean turns left")
    >>> ax = snakes.plot.squares(board, board.expected_jumps(), label="Times a game")
    """
    name, numbers = caption(board), _by_square(values, board.length)
    check_label(label)
    numbers[: board.start] = np.nan
    if np.abs(numbers[np.isfinite(numbers)]).max(initial=0) > LARGEST_DRAWN:
        raise ValueError(f"values must be within {LARGEST_DRAWN:g} of 0, or infinite")
    words = _Words(name[0].upper() + name[1:], label or "", grey="no value", cross="infinite")
    return _draw(board, numbers, words, ax)


def _by_square(values: Any, length: int) -> NDArray[np.float64]:
    """From square 0, with `nan` where there is none. A pandas Series counts as a mapping."""
    if callable(getattr(values, "items", None)):
        numbers = np.full(length + 1, np.nan)
        for key, value in values.items():
            square = integer("each key of values", key, 0, length)
            if (number := floats(f"values[{square}]", value)).ndim:
                raise TypeError(f"values[{square}] must be one number, got {shown(value)}")
            numbers[square] = number
        return numbers
    numbers = floats("values", values)
    if numbers.shape != (length + 1,):
        raise ValueError(
            f"values must have a number for each square from 0 to {length}, which makes "
            f"{length + 1}, got the shape {numbers.shape}"
        )
    numbers[np.ma.getmaskarray(np.asanyarray(values))] = np.nan
    return numbers


def visits(board: Board, *, ax: "Axes | None" = None) -> "Axes":
    """The board with its snakes and ladders, shaded by the turns that begin on each square.

    The shades follow a log scale where one square would outshine the rest, as on homework boards.
    A cross marks a square from which the game can never end.

    >>> ax = snakes.plot.visits(snakes.Board.classic())
    """
    name, counts = caption(board), board.expected_visits()
    # Where every game ends, infinity stands for a count beyond a float.
    has_traps = np.isinf(counts).any() and 0 < board.distribution().finish_probability() < 1
    if (counts[np.isfinite(counts)] if has_traps else counts).max() > LARGEST_DRAWN:
        check_ends(board)
        raise EndlessGameError(f"games on {name} take too many turns to draw")
    words = _Words(f"Where turns begin on {name}", "Turns per game", "no turn begins", "stuck")
    return _draw(board, np.where(counts > 0, counts, np.nan), words, ax)


class _Words(NamedTuple):
    title: str
    colour_bar: str
    grey: str
    cross: str


def _draw(board: Board, values: NDArray[np.float64], words: _Words, ax: "Axes | None") -> "Axes":
    ax = labelled(ax, words.title, "", "", scale=1.5 if board.length > 200 else 1)
    from matplotlib.colors import LogNorm
    from matplotlib.patches import Patch

    length, margin = board.length, 1 - board.start
    rows, columns = layout.rows(length), layout.columns(length)
    numbers = np.full((rows, margin + columns), -1)
    for square in range(board.start, length + 1):
        column, row = layout.cell(square, length)
        numbers[row, margin + column] = square
    colours, norm = _colour_scale(values[np.isfinite(values)])
    shades = np.clip(values, norm.vmin, norm.vmax)
    legend: list[Artist] = []
    if isinstance(norm, LogNorm) and (values == 0).any():
        # 0 goes under the scale, and nothing else may be rounded to there.
        shades = np.where(values == 0, shades / 10, np.maximum(shades, 1.001 * np.nanmin(shades)))
        legend.append(Patch(facecolor=_ZERO, edgecolor="0.4", label="0"))
    cells = np.where(numbers >= 0, shades[numbers], np.nan)

    extent = (-0.5 - margin, columns - 0.5, -0.5, rows - 0.5)
    shade(ax, cells, words.colour_bar, extent=extent, aspect="equal", cmap=colours, norm=norm)
    width, height = size_in_points(ax)
    square_size = min(width / (margin + columns), height / rows)
    if np.isnan(values[board.start :]).any():
        legend.append(grey_background(ax, words.grey))
    if infinite := np.flatnonzero(np.isinf(values)).tolist():
        places = np.transpose([layout.cell(square, length) for square in infinite])
        size = np.clip(square_size / 3, 4, 9)
        legend += ax.plot(*places, "kX", mec="white", mew=size / 9, ms=size, label=words.cross)
    _outline(ax, board)

    if square_size >= _SMALLEST_SQUARE_WITH_LINES:
        _draw_edges(ax, board, square_size)
        legend = [*_draw_jumps(ax, board, square_size), *legend]
    if square_size >= _SMALLEST_NUMBERED_SQUARE:
        _number_squares(ax, board, square_size)
        ax.set_yticks([])
    else:
        _number_rows(ax, numbers[:, margin], square_size)
    ax.set_xticks([])
    if legend:
        legend_below(ax, legend)
    return ax


def _colour_scale(values: NDArray[np.float64]) -> tuple["Colormap", "Normalize"]:
    from matplotlib import colormaps, colors

    def part(name: str, first: float, last: float) -> "Colormap":
        return colors.ListedColormap(colormaps[name](np.linspace(first, last, 256)))

    low, high = (values.min(), values.max()) if values.size else (0, 0)
    if low < 0 < high:
        # White is 0, and values of one size are equally dark.
        ends = 0.5 + 0.5 * _DARKEST * np.array([low, high]) / max(-low, high)
        return part("PRGn", *ends), colors.Normalize(low, high)
    if 0 <= low < high and high > _WIDEST_LINEAR_RANGE * np.median(positive := values[values > 0]):
        least = max(positive.min(), _LEAST_ON_A_LOG_SCALE * min(1, high))
        greens = part("YlGn", 0.1, _DARKEST).with_extremes(under=None if low else _ZERO)
        return greens, colors.LogNorm(least, high)
    limits = (low, high) if low < high else sorted((0, high or 1))
    return part("YlGn", 0, _DARKEST), colors.Normalize(*limits)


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


def _draw_edges(ax: "Axes", board: Board, square_size: float) -> None:
    """The lines round each square."""
    from matplotlib.collections import PolyCollection

    squares = range(board.start, board.length + 1)
    middles = np.array([layout.cell(square, board.length) for square in squares])
    corners = middles[:, None] + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    width = min(0.5, square_size / 40)
    edges = PolyCollection([*corners], facecolor="none", edgecolor="0.25", lw=width, clip_on=False)
    ax.add_collection(edges, autolim=False).set(zorder=1.5, in_layout=False)


def _draw_jumps(ax: "Axes", board: Board, square_size: float) -> list["Artist"]:
    """As arrows. Returns their entries for a legend.

    Words say where a stub leads: on its square if there is room, or else in the legend.
    """
    from matplotlib.patheffects import withStroke

    has_numbers = square_size >= _SMALLEST_NUMBERED_SQUARE
    targets: dict[bool, set[int]] = {True: set(), False: set()}
    for origin, target in board.jumps.items():
        if origin != target:
            targets[target < origin].add(target)
    routes = layout.routes(
        board.length, board.jumps, lambda route: has_numbers or len(targets[route.is_snake]) == 1
    )
    # The more of the board the jumps would hide, the thinner they are.
    cover = sum(abs(route.span) for route in routes) / (board.length + 10)
    width, legend = min(2, square_size / 12) / max(1, cover) ** 0.5, []
    for label, colour, is_snake in [("snake", SNAKE, True), ("ladder", LADDER, False)]:
        points: list[complex] = []
        ends = targets[is_snake]
        for route in (route for route in routes if route.is_snake == is_snake):
            if route.is_stub and has_numbers:
                _name_target(ax, route, colour, square_size)
                if square_size < _SMALLEST_SQUARE_WITH_A_NAMED_ARROW:
                    points.append(np.nan)  # The legend still needs a line.
                    continue
            tip, barb = route.point(1), -0.2 * route.heading(1)
            points += [*map(route.point, np.linspace(0, 1, 17 if route.bulge else 2)), np.nan]
            points += [tip + barb * (1 + 0.6j), tip, tip + barb * (1 - 0.6j), np.nan]
        if points:
            legend += ax.plot(
                np.real(points),
                np.imag(points),
                color=colour,
                label=f"{label} to square {min(ends):,}" if len(ends) == 1 else label,
                linewidth=width,
                solid_capstyle="round",
                path_effects=[withStroke(linewidth=1.7 * width, foreground="white")],
            )
    return [*legend]


def _name_target(ax: "Axes", stub: layout.Route, colour: str, square_size: float) -> None:
    from matplotlib.patheffects import withStroke

    ax.text(
        round(stub.point(0.5).real) + 0.45,
        round(stub.point(0.5).imag) - 0.42,
        f"{'↓' if stub.is_snake else '↑'}{stub.target}",
        color=colour,
        size=_font_size(square_size),
        ha="right",
        path_effects=[withStroke(linewidth=2, foreground="white")],
        in_layout=False,
    )


def _font_size(square_size: float) -> float:
    return min(12, max(6, square_size / 3))


def _number_squares(ax: "Axes", board: Board, square_size: float) -> None:
    size = _font_size(square_size)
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
