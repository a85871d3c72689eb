"""The commands for Pig."""

import random
import re
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

from snakes import pig
from snakes._native import pig_goal
from snakes.cli import strategy_files
from snakes.cli.boards import TAKES_NUMBERS, Seed
from snakes.cli.errors import BAD_INPUT, complain
from snakes.display import encodable, printable
from snakes.pig.game import advice_in_words
from snakes.pig.parameters import OUR_ORDER
from snakes.pig.rules import USUAL_GOAL

app = typer.Typer()

Goal = Annotated[int, typer.Option(help="The total that wins.")]
Arguments = Annotated[
    str | None,
    typer.Option(
        metavar="ORDER",
        help="What the functions in files take, if not own,opponent,turn. Any of these three and "
        "goal, in any order.",
    ),
]

_BUILT_IN = ("hold_at_20", "chase", "keep_pace", "optimal")
_CHOICES = "optimal, keep_pace, chase, hold_at_20 (or another number), or file.py:function"


def _strategy(text: str, goal: int, order: list[str] | None) -> pig.Strategy:
    path, colon, function = (f"{text}:" if text.endswith(".py") else text).rpartition(":")
    if colon:
        return strategy_files.load(Path(path), function, pig_goal(goal), order)
    name = text.lower().replace("-", "_")
    if points := re.fullmatch(r"hold_at_?([0-9]{1,9})", name):
        return pig.hold_at(int(points[1]))
    match name:
        case "optimal":
            return pig.optimal(goal)
        case "keep_pace":
            return pig.keep_pace()
        case "chase":
            return pig.chase()
    raise ValueError(f"a strategy must be {_CHOICES}, got {text!r}")


def _order(arguments: str | None) -> list[str] | None:
    if arguments is None:
        return None
    order = arguments.lower().replace(",", " ").split()
    if not order or len(order) != len({*order} & {*OUR_ORDER, "goal"}):
        raise ValueError(
            "--arguments must be some of own, opponent, turn and goal, each once, as in "
            f"turn,own,opponent, got {arguments!r}"
        )
    return order


@app.callback(invoke_without_command=True)
def _overview(context: typer.Context) -> None:
    """The dice game Pig: play, advise, compare."""
    if context.invoked_subcommand is None:
        print(context.get_help())


@app.command()
def play(
    opponent: Annotated[str, typer.Option(help=f"human, {_CHOICES}.")] = "optimal",
    goal: Goal = USUAL_GOAL,
    seed: Seed = None,
    arguments: Arguments = None,
) -> None:
    """Play against the computer or another human. You go first, and q leaves the game."""
    order = _order(arguments)
    rival = None if opponent.lower() == "human" else _strategy(opponent, goal, order)
    random.seed(seed)
    try:
        pig.play("human", rival or "human", goal=goal)
    except (EOFError, KeyboardInterrupt) as reason:
        print("\nGame abandoned.")
        if isinstance(reason, KeyboardInterrupt):
            raise


@app.command(context_settings=TAKES_NUMBERS)
def advise(
    own: Annotated[int, typer.Argument(metavar="OWN", help="Your total.")],
    opponent: Annotated[int, typer.Argument(metavar="OPPONENT", help="The opponent's total.")],
    turn: Annotated[int, typer.Argument(metavar="TURN", help="Your turn score so far.")],
    goal: Goal = USUAL_GOAL,
) -> None:
    """Give the optimal move, and the chance of winning for each choice."""
    print(advice_in_words(own, opponent, turn, goal))


@app.command()
def compare(
    strategies: Annotated[
        list[str] | None,
        typer.Argument(metavar="STRATEGY", help="More: file.py:function, or hold_at_25."),
    ] = None,
    goal: Goal = USUAL_GOAL,
    arguments: Arguments = None,
) -> None:
    """Rank the built-in strategies and your own by their exact chances.

    A strategy that cannot be used is left out, and the exit status is then 2.
    """
    goal, order, players, status = pig_goal(goal), _order(arguments), {}, 0
    for text in dict.fromkeys([*_BUILT_IN, *(strategies or [])]):
        try:
            players[encodable(printable(text))] = _strategy(text, goal, order)
        except ValueError as error:
            complain(str(error))
            status = BAD_INPUT
    chances = np.array(
        [
            [pig.win_probability(first, second, goal=goal) for second in players.values()]
            for first in players.values()
        ]
    )
    width = max(map(len, players))
    labels = [label.ljust(width) for label in players]

    print(f"Pig to {goal}: the chance that the row, going first, beats the column")
    print(" " * (width + 3) + "".join(f"{number:>9}" for number in range(1, len(labels) + 1)))
    for number, (label, row) in enumerate(zip(labels, chances, strict=True), 1):
        print(f"{number:>2} {label}" + "".join(f"{chance:>9.2%}" for chance in row))

    print("\nRanking: the mean chance of beating each of the others, going first half of the time")
    shares = _shares_of_wins(chances)
    for label, share in sorted(zip(labels, shares, strict=True), key=lambda row: -row[1]):
        print(f"{1 + np.sum(shares > share):>2} {label}{share:>9.2%}")
    raise typer.Exit(status)


def _shares_of_wins(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Rounded to the solver's accuracy, so that equal strategies share a place."""
    from_both_seats = (chances + 1 - chances.T) / 2
    np.fill_diagonal(from_both_seats, 0)
    shares: NDArray[np.float64] = from_both_seats.sum(axis=1) / (len(chances) - 1)
    return shares.round(10)
