"""Pictures of Pig."""

from typing import TYPE_CHECKING, Any

import numpy as np

from snakes.pig.functions import Player
from snakes.pig.rules import USUAL_GOAL
from snakes.pig.strategies import Strategy, as_strategy
from snakes.plot.axes import grey_background, labelled, shade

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
    title = f"When to hold in Pig to {goal}: {_in_words(strategy._recipe)}"
    ax = labelled(ax, title, "Own total", "Opponent's total")
    boundary = np.where(holds, stops, np.nan).T
    is_varied = np.unique(stops[holds]).size > 1
    limits = {} if is_varied else {"vmin": 0, "vmax": 2 * stops[holds].max(initial=1)}
    shade(ax, boundary, "Turn score that holds", aspect="equal", **limits)
    if not holds.all():
        grey = grey_background(ax, "never holds")
        ax.legend(handles=[grey], loc="upper right", fontsize="small")
    return ax


def _in_words(recipe: tuple[Any, ...]) -> str:
    match recipe:
        case ("hold_at", points):
            return f"hold at {points}"
        case ("chase", points, threshold):
            return f"hold at {points} and chase above {threshold}"
        case ("keep_pace",):
            return "keep pace"
        case ("fastest", *_):
            return "the fastest play"
        case ("optimal", *_):
            return "optimal play"
        case ("best_response", opponent, *_):
            return f"the best response to {_in_words(opponent)}"
    return "your function" if recipe[1] == "<lambda>" else str(recipe[1])
