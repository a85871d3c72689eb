"""Pictures of Pig."""

from typing import TYPE_CHECKING

import numpy as np

from snakes.pig.functions import Player
from snakes.pig.strategies import USUAL_GOAL, Strategy, as_strategy
from snakes.plot.axes import labelled, shade

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def pig_policy(strategy: Player, *, ax: "Axes | None" = None) -> "Axes":
    """The roll-or-hold boundary: for each pair of totals, the lowest turn score that holds.

    >>> from snakes import pig
    >>> ax = snakes.plot.pig_policy(pig.optimal())
    """
    if not isinstance(strategy, Strategy):
        strategy = as_strategy("strategy", strategy, USUAL_GOAL)
    table = strategy.table()
    goal = len(table)
    stops = table.argmin(axis=2)
    # A row with no False at all gives 0, and one whose first False has won does not hold either.
    holds = (stops > 0) & (np.arange(goal)[:, None] + stops < goal)
    ax = labelled(ax, f"Where {strategy!r} holds", "Own total", "Opponent's total")
    boundary = np.where(holds, stops, np.nan).T
    grey = "" if holds.all() else "rolls for the goal"
    limits = {} if holds.any() else {"vmin": 0, "vmax": goal}
    shade(ax, boundary, "Holds at a turn score of", grey=grey, aspect="equal", **limits)
    return ax
