"""The `snakes` command."""

import sys
from typing import Annotated

import typer

import snakes
from snakes.cli import boards, pig
from snakes.cli.check import check
from snakes.display import printable

_BAD_INPUT = 2
_INTERRUPTED = 130

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (boards.play, boards.simulate, boards.exact):
    app.command(context_settings=boards.TAKES_NUMBERS)(command)
app.command()(check)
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
    try:
        status = app(prog_name="snakes", standalone_mode=False)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except (typer.TyperException, ValueError, OSError, MemoryError, snakes.SolverError) as error:
        message = error.format_message() if isinstance(error, typer.TyperException) else str(error)
        print("snakes:", printable(" ".join(message.splitlines())), file=sys.stderr)
        status = _BAD_INPUT
    sys.exit(status or 0)
