"""What all pictures share. matplotlib is imported only when one is drawn."""

from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from snakes.arguments import shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def labelled(ax: "Axes | None", title: str, x: str, y: str) -> "Axes":
    try:
        from matplotlib.axes import Axes
    except ImportError as error:
        raise ImportError(
            "snakes.plot needs matplotlib. Install the extra snakes-and-pigs[plot], or run: "
            "pip install matplotlib"
        ) from error
    if ax is None:
        # Only here, so that a server that brings its own Figure never starts pyplot.
        from matplotlib import pyplot

        _, ax = pyplot.subplots(layout="constrained")
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be a matplotlib Axes or None, got {shown(ax)}")
    ax.set_title(title, parse_math=False, pad=14)
    ax.set(xlabel=x, ylabel=y)
    return ax


def shade(ax: "Axes", values: NDArray[Any], label: str, *, grey: str = "", **options: Any) -> None:
    """Colour the cell at (x, y) by `values[y, x]`. If `grey` names NaN cells, they get a legend."""
    from matplotlib import colormaps, patches

    colours = colormaps["viridis"].with_extremes(bad="0.85" if grey else "none")
    options = {"aspect": "auto", **options}
    image = ax.imshow(values, cmap=colours, origin="lower", interpolation="nearest", **options)
    ax.figure.colorbar(image, ax=ax, label=label)
    if grey:
        ax.legend(handles=[patches.Patch(facecolor="0.85", edgecolor="0.4", label=grey)])
