"""What all pictures share. matplotlib is imported only when one is drawn."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from snakes.board import captions
from snakes.board.board import Board
from snakes.common.arguments import shown

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.patches import Patch

GREY = "0.85"
# matplotlib's scales overflow a little below the largest float, and a log scale far below it.
LARGEST_DRAWN = 1e200
# The mean width of a letter, as a share of the font's size.
_LETTER_WIDTH = 0.52
# In inches: the ticks and the label of an x axis.
_AXIS_HEIGHT = 0.42


def caption(board: Board) -> str:
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, such as Board.homework(42, 5), got {shown(board)}")
    return captions.board(board)


def check_label(label: object) -> None:
    if not isinstance(label, str | None):
        raise TypeError(f"label must be a string or None, got {shown(label)}")


def labelled(ax: "Axes | None", title: str, x: str, y: str, *, scale: float = 1) -> "Axes":
    """New Axes come in a figure of `scale` times the usual size."""
    try:
        from matplotlib import rcParams
        from matplotlib.axes import Axes
    except ImportError as error:
        raise ImportError(
            "snakes.plot needs matplotlib. Install the extra snakes-and-pigs[plot], or run: "
            "pip install matplotlib"
        ) from error
    if ax is None:
        # Only here, so that a server that brings its own Figure never starts pyplot.
        from matplotlib import pyplot

        size = [scale * inches for inches in rcParams["figure.figsize"]]
        _, ax = pyplot.subplots(figsize=size, layout="constrained")
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be a matplotlib Axes or None, got {shown(ax)}")
    ax.set_title(wrapped(title, ax), parse_math=False)
    ax.set(xlabel=x, ylabel=y)
    return ax


def size_in_points(ax: "Axes") -> tuple[float, float]:
    """The room that the Axes have, whatever their aspect makes of it."""
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return box.width * 72 / ax.figure.dpi, box.height * 72 / ax.figure.dpi


def wrapped(text: str, ax: "Axes", share: float = 1) -> str:
    """In lines that, as a title, take at most this share of the Axes' width."""
    letters = share * size_in_points(ax)[0] / (_LETTER_WIDTH * float(ax.title.get_fontsize()))
    most = max(18, int(letters))
    # Of about equal length, so that no word is left alone on the last line.
    count = len(textwrap.wrap(text, most))
    attempts = (textwrap.wrap(text, width) for width in range(18, most + 1))
    return "\n".join(next(lines for lines in attempts if len(lines) == count))


def shade(ax: "Axes", values: NDArray[Any], label: str, **options: Any) -> "Axis":
    """Colour the cell at (x, y) by `values[y, x]`, and return the axis of the colour bar.

    The background shows through NaN cells.
    """
    from matplotlib.colors import LogNorm
    from matplotlib.ticker import LogLocator

    options = {"aspect": "auto", "cmap": "viridis", **options}
    image = ax.imshow(values, origin="lower", interpolation="nearest", **options)
    # An inset is as tall as the picture, whatever its aspect. Only a layout engine makes it room.
    if ax.figure.get_layout_engine() is None:
        ax.set_position(ax.get_position(original=True).shrunk(0.8, 1))
        ax.set_in_layout(True)
    scale = ax.figure.colorbar(image, cax=ax.inset_axes((1.03, 0, 0.04, 1)), label=label).ax.yaxis
    # A short log scale reads better as 0.5, 1, 2 and 5 than as powers of ten.
    low, high = image.get_clim()
    if isinstance(image.norm, LogNorm) and high < min(1e6, 1e3 * low):
        scale.set_major_locator(LogLocator(subs=(1, 2, 5)))
        scale.set_major_formatter("{x:,g}")
        scale.set_minor_formatter("")
    return scale


def grey_background(ax: "Axes", meaning: str) -> "Patch":
    """Returns its entry for a legend."""
    from matplotlib.patches import Patch

    ax.set_facecolor(GREY)
    return Patch(facecolor=GREY, edgecolor="0.4", label=meaning)


def legend_below(ax: "Axes", handles: Sequence["Artist"]) -> None:
    """Under the picture and its x axis, where it hides no cell."""
    from matplotlib.transforms import ScaledTranslation

    drop = ScaledTranslation(0, -_AXIS_HEIGHT * bool(ax.get_xlabel()), ax.figure.dpi_scale_trans)
    ax.legend(
        handles=handles,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + drop,
        ncols=4,
        frameon=False,
        fontsize="small",
        handlelength=1,
        columnspacing=1,
    )


def legend_above(ax: "Axes", curves: Sequence[NDArray[Any]], **options: Any) -> None:
    """Raises the top of the Axes until the legend clears the curves, which are rows of x and y."""
    legend = ax.legend(fontsize="small", handlelength=1, **options)
    box = legend.get_window_extent().padded(4).transformed(ax.transAxes.inverted())
    left, right = np.interp(box.intervalx, (0, 1), ax.get_xlim())
    for x, y in curves:
        beneath = y[max(0, x.searchsorted(left) - 1) : x.searchsorted(right) + 1]
        # However tall the legend grows, the curves keep a quarter of the height.
        ax.update_datalim([(x[0], beneath.max() / max(box.y0, 0.25))])
    ax.autoscale_view()
