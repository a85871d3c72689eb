"""The commands for Pig."""

import contextlib
import inspect
import random
import re
import runpy
import sys
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

from snakes import pig
from snakes._native import pig_goal
from snakes.cli.boards import TAKES_NUMBERS, Seed
from snakes.cli.errors import BAD_INPUT, complain
from snakes.display import encodable, printable
from snakes.pig.game import advice_in_words
from snakes.pig.strategies import USUAL_GOAL, as_strategy

app = typer.Typer()

Goal = Annotated[int, typer.Option(help="The total that wins.")]

_BUILT_IN = ("hold_at_20", "chase", "keep_pace", "optimal")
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
    with _beside(path):
        with _in_one_line(path):
            names = runpy.run_path(str(path))
        if not callable(names.get(name)):
            found = ", ".join(name for name, value in names.items() if inspect.isfunction(value))
            raise ValueError(f"{path} has no function {name!r}; it has: {found or 'none'}")
        with _in_one_line(path):
            return as_strategy(name, names[name], goal)


@contextlib.contextmanager
def _beside(path: Path) -> Iterator[None]:
    """Lets a user's file import its neighbours, which the next file's must not be mistaken for."""
    folder, known, search = path.resolve().parent, set(sys.modules), sys.path.copy()
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path[:] = search
        for name in sys.modules.keys() - known:
            file, top = getattr(sys.modules[name], "__file__", None), name.partition(".")[0]
            if file and (Path(file).parent == folder or Path(file).is_relative_to(folder / top)):
                del sys.modules[name]


@contextlib.contextmanager
def _in_one_line(path: Path) -> Iterator[None]:
    """Turns each error or warning from a user's file into a line that names the file."""
    try:
        with warnings.catch_warnings(record=True, action="default") as warned:
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [
            f", line {line}" for frame, line in frames if frame.f_code.co_filename == str(path)
        ]
        where = f"{path}{''.join(lines[-1:])}"
        raise ValueError(f"{where}: {type(error).__name__}: {error}") from error
    for warning in warned:
        complain(f"{path}: warning: {warning.message}")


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
) -> None:
    """Play against the computer or another human. You go first, and q leaves the game."""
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
        typer.Argument(metavar="STRATEGY", help="More: file.py:function, or hold_at_25."),
    ] = None,
    goal: Goal = USUAL_GOAL,
) -> None:
    """Rank the built-in strategies and your own by their exact chances.

    A strategy that cannot be used is left out, and the exit status is then 2.
    """
    goal, players, status = pig_goal(goal), {}, 0
    for text in dict.fromkeys([*_BUILT_IN, *(strategies or [])]):
        try:
            players[encodable(printable(text))] = _strategy(text, goal)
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
