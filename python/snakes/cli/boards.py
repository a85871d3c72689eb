"""The commands for Snakes and Ladders."""

import contextlib
import math
import random
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import NDArray

import snakes
from snakes import Board
from snakes.board import board_file, captions
from snakes.board.distribution import summary
from snakes.board.throws import check_ends, expected_throws, one_game
from snakes.common.arguments import shown


def _number(name: str, description: str) -> Any:
    """An argument like any `int`, but a board's name in its place gets an answer that helps."""

    def parse(text: str) -> int:
        try:
            return int(text)
        except ValueError:
            if text.startswith("--"):
                raise typer.TyperException(f"there is no option {text}") from None
            is_board = text == "classic" or text.lower().endswith(".json")
            hint = f". For that board, write --board {text}" if is_board else ""
            problem = f"{name} must be a whole number, got {shown(text)}{hint}"
            raise typer.TyperException(problem) from None

    return typer.Argument(metavar=name, parser=parse, help=description)


Length = Annotated[int | None, _number("LENGTH", "The homework's number of squares.")]
Spacing = Annotated[int | None, _number("K", "Every K-th square has a snake.")]
BoardName = Annotated[
    str | None,
    typer.Option(
        "--board",
        metavar="classic|FILE",
        help="The classic board, or a board's JSON file, in place of LENGTH and K.",
    ),
]
Seed = Annotated[int | None, typer.Option(min=0, help="The same seed gives the same dice.")]
Dice = Annotated[str | None, typer.Option(metavar="3,6,2", help="The faces that the die shows.")]

# So that -3 is refused as a number out of range, and not as an unknown option.
TAKES_NUMBERS = {"ignore_unknown_options": True}

_USUAL_GAMES = 1_000_000
_USUAL_THROWS = 10**10
_MOST_PRINTED_THROWS = 2 * 10**6  # About 100 MB, as for a homework game.
_UNKNOWN = "beyond the solver's limits"


def _board(length: int | None, k: int | None, name: str | None) -> Board:
    numbers = [given for given in (length, k) if given is not None]
    if name is None and len(numbers) == 2:
        return Board.homework(*numbers)
    if name is None or numbers:
        raise ValueError(
            "give either LENGTH and K, such as 20 5, or --board classic or --board FILE"
        )
    if name == "classic":
        return Board.classic()
    try:
        with Path(name).open("rb") as file:
            return Board.from_json(file.read(board_file.MOST_BYTES + 1))
    except FileNotFoundError:
        raise ValueError(
            f"--board must be classic or a board's file, and there is no {Path(name).resolve()}"
        ) from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _where(board: Board, k: int | None) -> str:
    return f"on {captions.board(board)}" if k is None else f"with length={board.length}, k={k}"


def _print_rows(title: str, rows: Iterable[tuple[str, str]]) -> None:
    print(title)
    for name, value in rows:
        print(f"  {name:<20}{value}")


@contextlib.contextmanager
def _pointing_to_exact() -> Iterator[None]:
    """The notes on a refusal to play name Python calls, so the command has advice of its own."""
    try:
        yield
    except (snakes.EndlessGameError, snakes.SolverError) as error:
        raise type(error)(f"{error}. snakes exact tells what is known without playing.") from None


@_pointing_to_exact()
def play(
    length: Length = None,
    k: Spacing = None,
    seed: Seed = None,
    name: BoardName = None,
    dice: Dice = None,
) -> None:
    """Show one game, turn by turn."""
    board = _board(length, k, name)
    if dice is not None and (k is None or seed is not None):
        raise ValueError(
            "--dice replays a homework game, so it goes with neither --board nor --seed"
        )
    if k is None:
        turns = _narrate(board, seed)
    else:
        random.seed(seed)
        with contextlib.nullcontext() if dice is None else snakes.dice(*_faces(dice)):
            turns = snakes.simulate_game(board.length, k, output=True)
    print(f"Finished in {turns:,} turn{'s' * (turns != 1)}.")


def _faces(dice: str) -> list[int]:
    try:
        return [int(face) for face in dice.replace(",", " ").split()]
    except ValueError:
        raise ValueError(f"--dice takes faces such as 3,6,2, got {shown(dice)}") from None


def _narrate(board: Board, seed: int | None) -> int:
    """Print a line for each throw of a game, and return its turns."""
    game, turn = one_game(board, seed, to="print", limit=_MOST_PRINTED_THROWS), 0
    for turn, total, before, landed, after in zip(*game, strict=True):
        move = f"stays on {before}" if landed == before == after else f"{before} -> {landed}"
        if after != landed:
            move += f", {'up a ladder' if after > landed else 'down a snake'} to {after}"
        print(f"Turn {turn}: threw {total}, {move}")
    return int(turn)


@_pointing_to_exact()
def simulate(
    length: Length = None,
    k: Spacing = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, help="How many to play: a million, or fewer if they are very long."),
    ] = None,
    seed: Seed = None,
    name: BoardName = None,
) -> None:
    """Play many games, and compare their mean length with the exact one."""
    board = _board(length, k, name)
    if games is None:
        games = int(np.clip(_USUAL_THROWS / max(expected_throws(board), 1), 1, _USUAL_GAMES))
    began = time.perf_counter()
    turns = board.simulate(games, rng=seed)
    seconds = time.perf_counter() - began

    mean = float(turns.mean())
    error = f" +/- {_standard_error(turns, mean):.3g} (standard error)" if games > 1 else ""
    try:
        exact_mean = f"{board.expected_turns():.7g}"
    except snakes.SolverError:
        exact_mean = _UNKNOWN
    rows = [
        ("simulated mean", f"{mean:.7g}{error}"),
        ("exact mean", exact_mean),
        ("shortest played", f"{turns.min():,}"),
        ("median", f"{np.median(turns, overwrite_input=True):,.10g}"),
        ("longest played", f"{turns.max():,}"),
    ]
    _print_rows(f"Turns in {games:,} game{'s' * (games != 1)} {_where(board, k)}", rows)
    # The timing differs from run to run, so it stays out of the output that a seed repeats.
    typer.echo(
        f"Played {turns.sum():,} turns in {seconds:.3f} s ({snakes.simd_level()}).", err=True
    )


def _standard_error(turns: NDArray[np.int64], mean: float) -> float:
    # In pieces, since turns.std() would make a second array as large as the batch.
    pieces = np.array_split(turns, 1 + turns.size // 2**18)
    squares = sum(float(np.square(piece - mean).sum()) for piece in pieces)
    return math.sqrt(squares / (turns.size - 1) / turns.size)


def exact(length: Length = None, k: Spacing = None, name: BoardName = None) -> None:
    """Give the exact distribution of a game's length, without playing."""
    board = _board(length, k, name)
    turns = board.distribution()
    _print_rows(f"Turns in a game {_where(board, k)}", summary(turns, _UNKNOWN))
    try:
        check_ends(board)
    except snakes.EndlessGameError as error:
        print(f"{str(error).capitalize()}. Such a game counts as infinitely long.")
        return
    with contextlib.suppress(snakes.SolverError):
        if math.isinf(turns.mean()):
            print("Every game ends, but inf stands for a number above 1.8e308.")
