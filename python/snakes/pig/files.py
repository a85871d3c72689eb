"""Strategies in files: from a path to a table of choices, or to an opponent."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from snakes.pig.functions import Player
from snakes.pig.guest_function import Bot, opened
from snakes.pig.strategies import from_table
from snakes.sandbox.program import Program
from snakes.sandbox.workers import Lost, run_jobs
from snakes.submissions.collecting import read_file
from snakes.submissions.imports import reached
from snakes.submissions.notebooks import MAX_CODE_BYTES
from snakes.submissions.syntax import defined


class Table(NamedTuple):
    """A bot's choices."""

    function: str
    arguments: str
    decisions: bytes


def program_in(path: Path, function: str, *, trust: bool) -> Program:
    """With the files beside it that it imports."""
    if not path.is_file():
        raise ValueError("there is no such file")
    file = read_file(path, function.split(".")[-1:])
    words = re.findall(r"\w+", file.content.decode(errors="replace"))
    own = function.split(".")[-1:] if function else defined(file.content, words)

    def neighbour(parts: tuple[str, ...]) -> bytes | None:
        other = path.parent.joinpath(*parts)
        if not os.path.isfile(other) or other.stat().st_size > MAX_CODE_BYTES:
            return None
        content = other.read_bytes()
        # One that has the same function is a classmate's bot.
        return None if defined(content, own) and not trust else content

    modules = {"/".join(parts): it for parts, it in reached(file.content, neighbour).items()}
    return Program(file.content, file.form, modules, trust)


def read_all(bots: Sequence[Bot]) -> list[Table | str]:
    """On all cores. One that is refused gets the reason."""
    needs_sandbox = not all(bot.program.trust for bot in bots)
    results = run_jobs(read, bots, needs_sandbox=needs_sandbox) if bots else []
    return [f"it could not be read: {it.reason}" if isinstance(it, Lost) else it for it in results]


def read(bot: Bot) -> Table | str:
    try:
        with opened(bot) as file:
            decisions = file.tabulate().to_bytes(bot.goal)
            return Table(file.reader.name[:100], file.reader.arguments[:200], decisions)
    except ValueError as refusal:
        return str(refusal)[:1000]


@contextlib.contextmanager
def opponent(bot: Bot) -> Iterator[Player]:
    """For one game, in which a function may be random: such a one is asked as the game goes."""
    run_jobs(read, [], needs_sandbox=not bot.program.trust)  # The first use says that it prepares.
    with opened(bot) as file:
        try:
            player: Player = from_table(file.reader.name, file.tabulate(), bot.goal)
        except ValueError:
            if not file.reader.varies:
                raise
            player = file.afresh()
        yield player
