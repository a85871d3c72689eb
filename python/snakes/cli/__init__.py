"""The `snakes` command."""

import io
import sys
from typing import Annotated

import typer

import snakes
from snakes.cli import boards, pig
from snakes.cli.check import check
from snakes.cli.errors import BAD_INPUT, INTERRUPTED, complain, in_words

# Rich help would show every flag as taking a <bool>.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (boards.play, boards.simulate, boards.exact, check):
    settings = {} if command is check else boards.TAKES_NUMBERS
    # Left to itself, the overview would cut the first line short.
    summary = (command.__doc__ or "").partition("\n")[0]
    app.command(context_settings=settings, short_help=summary)(command)
app.add_typer(pig.app, name="pig")


@app.callback(invoke_without_command=True)
def _overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Snakes and Ladders, and Pig: play, simulate, solve and grade."""
    if version:
        print(f"snakes {snakes.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    sys.stdin = sys.stdin or io.StringIO()  # Closed input reads as empty.
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows is in a code page, which may lack a letter of a name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = app(prog_name="snakes", standalone_mode=False)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except (typer.TyperException, ValueError, OSError, MemoryError, snakes.SolverError) as error:
        complain(in_words(error))
        status = BAD_INPUT
    sys.exit(status or 0)
