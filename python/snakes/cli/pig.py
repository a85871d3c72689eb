"""The commands for Pig."""

import random
import re
from pathlib import Path
from typing import Annotated

import typer

from snakes import pig
from snakes.cli import strategy_files
from snakes.cli.boards import TAKES_NUMBERS, Seed
from snakes.cli.errors import BAD_INPUT, complain
from snakes.pig.comparison import built_in, round_robin
from snakes.pig.game import advice_in_words
from snakes.pig.parameters import OUR_ORDER
from snakes.pig.rules import PRESETS, USUAL_GOAL, Game
from snakes.pig.strategies import game_for

app = typer.Typer()

_PRESETS = f"one of {', '.join(PRESETS)}"

Goal = Annotated[int, typer.Option(help="The total that wins.")]
Preset = Annotated[str, typer.Option(metavar="NAME", help=f"The dice: {_PRESETS}.")]
Arguments = Annotated[
    str | None,
    typer.Option(
        metavar="ORDER",
        help="What the functions in files take, if not own,opponent,turn. Any of these three and "
        "goal, in any order.",
    ),
]

_CHOICES = "optimal, fastest, keep_pace, chase, hold_at_20 (or another number), or file.py:function"


def _as_name(text: str) -> str:
    return text.lower().replace("-", "_")


def _game(goal: int, preset: str) -> Game:
    if _as_name(preset) not in PRESETS:
        raise ValueError(f"--rules must be {_PRESETS}, got {preset!r}")
    return game_for(goal, PRESETS[_as_name(preset)])


def _strategy(text: str, game: Game, order: list[str] | None) -> pig.Strategy:
    path, colon, function = (f"{text}:" if text.endswith(".py") else text).rpartition(":")
    if colon:
        return strategy_files.load(Path(path), function, game.goal, order)
    name = _as_name(text)
    if points := re.fullmatch(r"hold_at_?([0-9]{1,9})", name):
        return pig.hold_at(int(points[1]))
    match name:
        case "optimal":
            return pig.optimal(game.goal, rules=game.rules)
        case "fastest":
            return pig.fastest(game.goal, rules=game.rules)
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
    rules: Preset = "classic",
    seed: Seed = None,
    arguments: Arguments = None,
) -> None:
    """Play against the computer or another human. You go first, and q leaves the game."""
    game, order = _game(goal, rules), _order(arguments)
    rival = None if opponent.lower() == "human" else _strategy(opponent, game, order)
    random.seed(seed)
    try:
        pig.play("human", rival or "human", goal=goal, rules=game.rules)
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
    rules: Preset = "classic",
) -> None:
    """Give the optimal move, and the chance of winning for each choice."""
    print(advice_in_words(own, opponent, turn, goal, _game(goal, rules).rules))


@app.command()
def compare(
    strategies: Annotated[
        list[str] | None,
        typer.Argument(metavar="STRATEGY", help="More: file.py:function, fastest, or hold_at_25."),
    ] = None,
    goal: Goal = USUAL_GOAL,
    rules: Preset = "classic",
    arguments: Arguments = None,
) -> None:
    """Rank the built-in strategies and your own by their exact chances.

    A strategy that cannot be used is left out, and the exit status is then 2.
    """
    game, order, status = _game(goal, rules), _order(arguments), 0
    players = built_in(game)
    for text in dict.fromkeys(strategies or []):
        try:
            players[text] = _strategy(text, game, order)
        except ValueError as error:
            complain(str(error))
            status = BAD_INPUT
    print(round_robin(players, game))
    raise typer.Exit(status)
