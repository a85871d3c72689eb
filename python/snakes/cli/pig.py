"""The commands for Pig."""

import contextlib
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from snakes import _native, pig
from snakes.cli import options
from snakes.cli.boards import TAKES_NUMBERS, Seed
from snakes.cli.errors import BAD_INPUT, complain
from snakes.common.display import encodable, printable
from snakes.pig import tournaments
from snakes.pig.comparison import built_in, compared
from snakes.pig.functions import Player
from snakes.pig.game import advice_in_words
from snakes.pig.reading import Instructions
from snakes.pig.rules import PRESETS, USUAL_GOAL, Game
from snakes.pig.strategies import from_table, game_for

if TYPE_CHECKING:
    from snakes.pig.guest_function import Bot

app = typer.Typer()

_PRESETS = f"one of {', '.join(PRESETS)}"

Goal = Annotated[int, typer.Option(help="The total that wins.")]
Preset = Annotated[str, typer.Option(metavar="NAME", help=f"The dice: {_PRESETS}.")]
Arguments = Annotated[
    str | None,
    typer.Option(
        metavar="ORDER",
        help="What the functions in files take, if their parameters' names do not show it: any of "
        "own, opponent, turn and goal, in any order.",
    ),
]
TrueMeans = Annotated[
    str | None,
    typer.Option(metavar="MOVE", help="What True means in files: roll, as usual, or hold."),
]
Trust = Annotated[
    bool, typer.Option("--trust", help="Run the files outside the sandbox. Read them first.")
]

_CHOICES = "optimal, fastest, keep_pace, chase, hold_at_20 (or another number), or file.py:function"


def _as_name(text: str) -> str:
    return text.lower().replace("-", "_")


def _game(goal: int, preset: str) -> Game:
    if _as_name(preset) not in PRESETS:
        raise ValueError(f"--rules must be {_PRESETS}, got {preset!r}")
    return game_for(goal, PRESETS[_as_name(preset)])


def _told(arguments: str | None, true_means: str | None) -> Instructions:
    """Either option vouches for the functions, as `pig.strategy` does."""
    try:
        return Instructions.of(
            arguments, true_means or "roll", is_vouched=bool(arguments or true_means)
        )
    except ValueError as error:
        raise ValueError(f"--{str(error).replace('_', '-', 1)}") from None


def _bot(text: str, game: Game, told: Instructions, *, trust: bool) -> "Bot | None":
    """None unless the text is `file.py` or `file.py:function`."""
    is_bare = text.lower().endswith((".py", ".ipynb"))
    path, colon, function = (f"{text}:" if is_bare else text).rpartition(":")
    if not colon:
        return None
    # A game against a built-in strategy should not wait for these.
    from snakes.pig.files import program_in
    from snakes.pig.guest_function import Bot

    return Bot(program_in(Path(path), function, trust=trust), function or None, told, game.goal)


def _built_in(text: str, game: Game) -> pig.Strategy:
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
    raise ValueError(f"a strategy must be {_CHOICES}")


@contextlib.contextmanager
def _opponent(text: str, game: Game, told: Instructions, *, trust: bool) -> Iterator[Player | None]:
    """None for a human."""
    try:
        if bot := _bot(text, game, told, trust=trust):
            from snakes.pig import files

            with files.opponent(bot) as player:
                yield player
        else:
            yield None if text.lower() == "human" else _built_in(text, game)
    except ValueError as refusal:
        raise ValueError(f"{text}: {refusal}") from None


@app.callback(invoke_without_command=True)
def _overview(context: typer.Context) -> None:
    """The dice game Pig: play, advise, compare, hold a tournament."""
    if context.invoked_subcommand is None:
        print(context.get_help())


@app.command()
def play(
    opponent: Annotated[str, typer.Option(help=f"human, {_CHOICES}.")] = "optimal",
    goal: Goal = USUAL_GOAL,
    rules: Preset = "classic",
    seed: Seed = None,
    arguments: Arguments = None,
    true_means: TrueMeans = None,
    trust: Trust = False,
) -> None:
    """Play against the computer or another human.

    You go first, and q leaves the game. A file runs in the sandbox.
    """
    game = _game(goal, rules)
    random.seed(seed)
    with _opponent(opponent, game, _told(arguments, true_means), trust=trust) as rival:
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
    """Give the optimal move, and each choice's chance of winning."""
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
    true_means: TrueMeans = None,
    no_baseline: Annotated[
        bool, typer.Option("--no-baseline", help="Leave out the built-in strategies.")
    ] = False,
    trust: Trust = False,
) -> None:
    """Rank your strategies by their exact chances.

    Files run in the sandbox. A strategy that cannot be used is left out, and the exit status is
    then 2.
    """
    from snakes.pig.files import read_all

    game, told = _game(goal, rules), _told(arguments, true_means)
    texts, players, bots = dict.fromkeys(strategies or []), {}, {}
    for text in texts:
        try:
            if bot := _bot(text, game, told, trust=trust):
                bots[text] = bot
            else:
                players[text] = _built_in(text, game)
        except (ValueError, OSError) as error:
            complain(f"{text}: {error}")
    for text, table in zip(bots, read_all([*bots.values()]), strict=True):
        if isinstance(table, str):
            complain(f"{text}: {table}")
        else:
            core = _native.Strategy.from_bytes(goal, table.decisions)
            players[text] = from_table(table.function, core, goal)
    in_order = {text: players[text] for text in texts if text in players}
    print(compared(({} if no_baseline else built_in(game)) | in_order, game))
    raise typer.Exit(0 if len(players) == len(texts) else BAD_INPUT)


@app.command()
def tournament(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="The students' files, folders and zips.")
    ],
    function: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The strategy in each file, if it has several functions."
        ),
    ] = None,
    roster: options.Roster = None,
    csv: options.Csv = None,
    decimal_comma: options.DecimalComma = False,
    goal: Goal = USUAL_GOAL,
    rules: Preset = "classic",
    arguments: Arguments = None,
    true_means: TrueMeans = None,
    zip_encoding: options.ZipEncoding = None,
    trust: Trust = False,
) -> None:
    """Rank a class's bots by their exact chances.

    The bots run in the sandbox. One that cannot be read, crashes or never ends is listed with the
    reason, and the exit status is then 2.
    """
    from snakes.common import spreadsheet, writer
    from snakes.submissions.names import CODE_ENDINGS

    if decimal_comma and not csv:
        raise ValueError("--decimal-comma changes the CSV file, so it needs --csv FILE")
    game, told = _game(goal, rules), _told(arguments, true_means)._replace(is_vouched=False)
    found = tournaments.hand_ins(paths, function, roster, zip_encoding)
    if csv:
        csv = csv.expanduser()
        is_the_roster = roster and writer.real(csv) == writer.real(roster.expanduser())
        if is_the_roster or writer.real(csv).name.lower().endswith((*CODE_ENDINGS, ".zip")):
            raise ValueError(f"{csv} may be your roster or a hand-in; give the table another name")
        writer.try_out_file(csv)
    result, out = tournaments.rank(found, function, told, game, trust=trust), writer.Writer()
    # The file first, so that a closed pipe does not lose it.
    if csv:
        out.write(csv, spreadsheet.as_csv(result.columns(), decimal_comma=decimal_comma).encode())
        out.finish()
    print(result)
    for shelf in out.kept:
        print(encodable(printable(f"Kept in {shelf}: the earlier {', '.join(out.kept[shelf])}")))
    for error in out.errors:
        complain(error)
    # A student who handed in nothing has no file.
    has_failed = out.errors or any(result.columns()["file"][len(result.names) :])
    raise typer.Exit(BAD_INPUT if has_failed else 0)
