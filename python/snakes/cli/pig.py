"""The commands for Pig."""

import contextlib
import inspect
import random
import re
import runpy
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from snakes import pig
from snakes._native import pig_goal
from snakes.cli.boards import TAKES_NUMBERS, Seed
from snakes.display import printable
from snakes.pig.game import advice_in_words
from snakes.pig.strategies import USUAL_GOAL, as_strategy

app = typer.Typer(help="The dice game Pig: play, advise, compare.")

Goal = Annotated[int, typer.Option(help="The total that wins.")]

_CHOICES = "optimal, keep_pace, chase, hold_at_20 (or another number), or file.py:function"


def _strategy(text: str, goal: int) -> pig.Strategy:
    path, colon, function = text.rpartition(":")
    if colon:
        return _from_file(Path(path), function, pig_goal(goal))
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


def _from_file(path: Path, name: str, goal: int) -> pig.Strategy:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    with _running(path):
        names = runpy.run_path(str(path))
    if not callable(names.get(name)):
        found = ", ".join(name for name, value in names.items() if inspect.isfunction(value))
        raise ValueError(f"{path} has no function {name!r}; it has: {found or 'none'}")
    with _running(path):
        return as_strategy(name, names[name], goal)


@contextlib.contextmanager
def _running(path: Path) -> Iterator[None]:
    """Lets a user's file import its neighbours, and turns its errors into one line."""
    sys.path.insert(0, str(path.parent))
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        where = f"{path}{''.join(lines[-1:])}"
        raise ValueError(f"{where}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(str(path.parent))


@app.command()
def play(
    opponent: Annotated[str, typer.Option(help=f"human, {_CHOICES}.")] = "optimal",
    goal: Goal = USUAL_GOAL,
    seed: Seed = None,
) -> None:
    """Play against the computer or another human. You go first."""
    rival = None if opponent.lower() == "human" else _strategy(opponent, goal)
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
        typer.Argument(metavar="[STRATEGY]...", help="More: file.py:function, or hold_at_25."),
    ] = None,
    goal: Goal = USUAL_GOAL,
) -> None:
    """Give the exact chances between the built-in strategies and your own."""
    added = {text: _strategy(text, goal) for text in strategies or []}
    built_in = ("hold_at_20", "chase", "keep_pace", "optimal")
    players = {text: _strategy(text, goal) for text in built_in} | added
    labels = [printable(text) for text in players]
    width = max(map(len, labels))
    print(f"Pig to {goal}: the chance that the row, going first, beats the column")
    print(" " * (width + 3) + "".join(f"{number:>9}" for number in range(1, len(players) + 1)))
    for number, (label, first) in enumerate(zip(labels, players.values(), strict=True), 1):
        chances = (pig.win_probability(first, second, goal=goal) for second in players.values())
        print(f"{number:>2} {label:<{width}}" + "".join(f"{chance:>9.2%}" for chance in chances))
