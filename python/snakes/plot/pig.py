"""Pictures of Pig, over the two totals."""

import itertools
import math
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from snakes.pig import words
from snakes.pig.analysis import losses
from snakes.pig.functions import Player, name_of
from snakes.pig.rules import Game, Rules
from snakes.pig.strategies import Strategy, as_strategy, game_for, optimal
from snakes.plot.axes import GREY, grey_background, labelled, legend_below, shade, size_in_points

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.colors import Normalize

_TOTALS = "Own total", "Opponent's total"
# In points: the room for two words.
_SMALLEST_BLOCK = 30
# A block gets advice if it costs at least this share of what the worst one does.
_WORTH_ADVICE = 0.05
# Less than this is the solver's rounding.
_LEAST_LOSS = 1e-12


def pig_policy(
    strategy: Player,
    *,
    ax: "Axes | None" = None,
    goal: int | None = None,
    rules: Rules | None = None,
) -> "Axes":
    """The roll-or-hold boundary: for each pair of totals, the lowest turn score that holds.

    All strategies with the same goal and rules share one colour scale. A dot marks the totals at
    which the strategy rolls again on some higher turn score.

    >>> from snakes import pig
    >>> ax = snakes.plot.pig_policy(pig.optimal())
    """
    game = game_for(goal, rules, strategy=strategy)
    table = as_strategy("strategy", strategy, game.goal).table(game.goal)
    stops = table.argmin(axis=2)
    # A row with no False at all gives 0, and one whose first False has won does not hold either.
    holds = (stops > 0) & (np.arange(game.goal)[:, None] + stops < game.goal)
    rolls_again = holds & (table.sum(axis=2) > stops)

    ax = labelled(ax, f"When to hold in {words.title(game)}: {_name(strategy)}", *_TOTALS)
    norm, ticks = _turn_score_scale(game)
    boundary = np.where(holds, stops, np.nan).T
    shade(ax, boundary, "Turn score that holds", aspect="equal", norm=norm).set_ticks(ticks)
    ax.locator_params(integer=True, min_n_ticks=1)
    legend: list[Artist] = [] if holds.all() else [grey_background(ax, "never holds")]
    if rolls_again.any():
        size = min(size_in_points(ax)) / game.goal / 2
        dots = partial(ax.plot, marker="o", linestyle="", color="tab:red", markeredgewidth=0)
        dots(*rolls_again.nonzero(), markersize=size, scalex=False, scaley=False)
        legend += dots([], markersize=4, label="rolls again on a higher score")
    if legend:
        legend_below(ax, legend)
    return ax


def _turn_score_scale(game: Game) -> tuple["Normalize", list[int]]:
    """From 0 to the goal, with most of the colours for the turn scores at which good play holds."""
    from matplotlib.colors import FuncNorm, Normalize

    gain = sum(points * weight for points, weight in game.rules.gains.items())
    risk = game.rules.bust + game.rules.wipe
    # A roll pays until the turn score is gain / risk.
    usual = max(5, math.ceil(2.5 * gain / risk)) if 4 * gain < risk * game.goal else game.goal
    if 1.25 * usual >= game.goal:
        return Normalize(0, game.goal), _round_numbers(game.goal, 10)
    scores, shares = (0, usual, game.goal), (0, 0.85, 1)
    there, back = partial(np.interp, xp=scores, fp=shares), partial(np.interp, xp=shares, fp=scores)
    return FuncNorm((there, back), 0, game.goal), [*_round_numbers(usual, 10), game.goal]


def _round_numbers(top: int, most_steps: int) -> list[int]:
    """From 0 up to `top`, in equal whole steps."""
    from matplotlib.ticker import MaxNLocator

    locator = MaxNLocator(most_steps, integer=True, steps=[1, 2, 2.5, 5, 10], min_n_ticks=1)
    return [int(number) for number in locator.tick_values(0, top) if 0 <= number <= top]


def pig_losses(
    strategy: Player,
    *,
    ax: "Axes | None" = None,
    goal: int | None = None,
    rules: Rules | None = None,
) -> "Axes":
    """Where a strategy gives games away to optimal play, and what it should do there instead.

    It sums `pig.losses` over blocks of totals. A block is red where most of its loss comes from
    holding too soon, and blue where it comes from rolling too long. The costly ones name the turn
    score at which to hold. A changed strategy comes to other totals, so draw it again.

    >>> from snakes import pig
    >>> ax = snakes.plot.pig_losses(pig.hold_at(20))
    """
    game = game_for(goal, rules, strategy=strategy)
    lost = losses(strategy, goal=game.goal, rules=game.rules)
    best = optimal(game.goal, rules=game.rules).table()
    wins = f"wins {abs(0.5 - lost.sum()):.2%} against optimal play, where 50% is perfect"
    title = f"What to change in {words.title(game)}: {_name(strategy)} {wins}"
    ax = labelled(ax, title, *_TOTALS, scale=1.25)

    most_blocks = min(10, max(1, int(min(size_in_points(ax)) / _SMALLEST_BLOCK)))
    edges = sorted({*_round_numbers(game.goal, most_blocks), game.goal})
    spans = list(itertools.starmap(slice, itertools.pairwise(edges)))
    costs, advice = np.zeros((len(spans), len(spans))), {}
    for (x, own), (y, opponent) in itertools.product(enumerate(spans), repeat=2):
        if lost[own, opponent].sum() > _LEAST_LOSS:
            needed = game.goal - np.arange(own.start, own.stop)
            costs[y, x], advice[x, y] = _verdict(lost[own, opponent], best[own, opponent], needed)

    worst = abs(costs).max() or 0.01
    label = "Games given away\n← rolls too long    holds too soon →"
    scale = shade(ax, costs, label, cmap="RdBu_r", vmin=-worst, vmax=worst)
    scale.set_major_formatter(lambda cost, _: f"{100 * abs(cost):.3g}%")
    names = [
        f"{low}-{high - 1}" if high - low > 1 else f"{low}"
        for low, high in itertools.pairwise(edges)
    ]
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(range(len(spans)), names, fontsize="small")
        axis.set_ticks(np.arange(1, len(spans)) - 0.5, minor=True)
    ax.tick_params(which="both", length=0)
    ax.grid(which="minor", color=GREY)
    for (x, y), text in advice.items():
        if (share := abs(costs[y, x]) / worst) >= _WORTH_ADVICE:
            colour = "white" if share > 0.6 else "black"
            ax.text(x, y, text, ha="center", va="center", color=colour, fontsize=9)
    pale = "chooses well, or seldom gets there"
    legend_below(ax, ax.plot([], "s", color="0.97", markeredgecolor="0.4", label=pale))
    return ax


def _verdict(
    lost: NDArray[np.float64], best: NDArray[np.bool_], needed: NDArray[np.int_]
) -> tuple[float, str]:
    """A block's cost, negative if most is from rolling too long, and the cure for most of it.

    `best` is where optimal play rolls, and `needed` the turn score that wins at each own total.
    """
    cost, never = float(lost.sum()), best.shape[2]
    holds_too_soon = lost[best].sum() > cost / 2
    turns = np.arange(never, dtype=np.int16)
    stops = np.where(~best & (turns < needed[:, None, None]), turns, never)
    # Optimal play may hold, roll again and hold again, so look on from each turn score.
    next_stops = np.minimum.accumulate(stops[..., ::-1], axis=2)[..., ::-1]
    cures = np.where(holds_too_soon, next_stops, next_stops[..., :1])
    # The median cure, where each mistake counts as much as it costs.
    is_that_kind = best == holds_too_soon
    cured = np.bincount(cures[is_that_kind], lost[is_that_kind]).cumsum()
    stop = np.searchsorted(cured, cured[-1] / 2)
    if holds_too_soon:
        return cost, "never\nhold" if stop == never else f"roll on\nto {stop}"
    return -cost, f"hold\nat {stop}"


def _name(player: Player) -> str:
    if isinstance(player, Strategy):
        return _in_words(player._recipe)
    return _in_words(("function", name_of(player)))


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
