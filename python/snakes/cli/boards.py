"""The commands for the homework's Snakes and Ladders."""

import math
import random
import time
from collections.abc import Iterable
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

import snakes

Length = Annotated[int, typer.Argument(metavar="LENGTH", help="The number of squares.")]
Spacing = Annotated[int, typer.Argument(metavar="K", help="Every K-th square holds a snake.")]
Seed = Annotated[int | None, typer.Option(min=0, help="The same seed gives the same dice.")]

# So that -3 is refused as a number out of range, and not as an unknown option.
TAKES_NUMBERS = {"ignore_unknown_options": True}

_USUAL_GAMES = 1_000_000
_USUAL_TURNS = 10**10


def _print_rows(title: str, rows: Iterable[tuple[str, str]]) -> None:
    print(title)
    for name, value in rows:
        print(f"  {name:<20}{value}")


def play(length: Length, k: Spacing, seed: Seed = None) -> None:
    """Show one game, turn by turn."""
    random.seed(seed)
    turns = snakes.simulate_game(length, k, output=True)
    print(f"Finished in {turns:,} turn{'s' * (turns != 1)}.")


def simulate(
    length: Length,
    k: Spacing,
    games: Annotated[
        int | None,
        typer.Option(min=1, help="How many to play: a million, or fewer if they are very long."),
    ] = None,
    seed: Seed = None,
) -> None:
    """Play many games, and compare their mean length with the exact one."""
    exact_mean = snakes.expected_turns(length, k)
    if games is None:
        games = int(np.clip(_USUAL_TURNS / max(exact_mean, 1), 1, _USUAL_GAMES))
    began = time.perf_counter()
    turns = snakes.simulate_batch(length, k, games, rng=seed)
    seconds = time.perf_counter() - began

    mean = float(turns.mean())
    error = f" +/- {_standard_error(turns, mean):.3g} (standard error)" if games > 1 else ""
    rows = [
        ("simulated mean", f"{mean:.7g}{error}"),
        ("exact mean", f"{exact_mean:.7g}"),
        ("shortest game", f"{turns.min():,}"),
        ("median", f"{np.median(turns, overwrite_input=True):,.10g}"),
        ("longest game", f"{turns.max():,}"),
    ]
    _print_rows(f"Turns in {games:,} game{'s' * (games != 1)} with length={length}, k={k}", rows)
    # The timing differs from run to run, so it stays out of the output that a seed repeats.
    typer.echo(
        f"Played {turns.sum():,} turns in {seconds:.3f} s ({snakes.simd_level()}).", err=True
    )


def _standard_error(turns: NDArray[np.int64], mean: float) -> float:
    # In pieces, since turns.std() would make a second array as large as the batch.
    pieces = np.array_split(turns, 1 + turns.size // 2**18)
    squares = sum(float(np.square(piece - mean).sum()) for piece in pieces)
    return math.sqrt(squares / (turns.size - 1) / turns.size)


def exact(length: Length, k: Spacing) -> None:
    """Give the exact distribution of a game's length, without playing."""
    turns = snakes.Board.homework(length, k).distribution()
    _print_rows(f"Turns in a game with length={length}, k={k}", turns._summary())
    if turns.finish_probability() == 0:
        print("No game on this board ever ends: no throw reaches the last square.")
    elif math.isinf(turns.mean()):
        print("Every game ends, but inf stands for a number above 1.8e308.")
