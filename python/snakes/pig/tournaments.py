"""A class's bots against each other."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from snakes import _native
from snakes.common.arguments import flag, shown
from snakes.pig import words
from snakes.pig.comparison import Comparison, Entry, free_name, round_robin
from snakes.pig.reading import Instructions
from snakes.pig.rules import Game, Rules
from snakes.pig.strategies import game_for, optimal

if TYPE_CHECKING:
    from snakes.pig.files import Table
    from snakes.submissions.collecting import HandIns
    from snakes.submissions.submission import Submission

_OBSTACLES = {
    "not-python": "it is neither a .py file nor a notebook",
    "no-python-inside": "the zip has no .py file or notebook in it",
    "unreadable": "the file could not be read: {}",
    "working-copy": "it is a working copy, which was never handed in",
    "no-hand-in": "no bot was handed in",
}
_ENDLESS = "its game against {} has so many wipe-outs that it is too long to solve"


def tournament(
    *paths: str | os.PathLike[str],
    function: str | None = None,
    arguments: str | Sequence[str] | None = None,
    true_means: Literal["roll", "hold"] = "roll",
    roster: str | os.PathLike[str] | None = None,
    trust: bool = False,
    goal: int | None = None,
    rules: Rules | None = None,
    zip_encoding: str | None = None,
) -> Comparison:
    """Rank a class's bots by their exact chances against each other. They run in the sandbox.

    A bot that cannot be read, crashes or never ends has no place, and its reason is in `refused`.

    Args:
        *paths: Files, folders and zips, as for `snakes.check_class`.
        function: The name of the strategy in every file, such as "decide" or "bot.decide". Left
            out, it is each file's only function that can be one.
        arguments: What the functions take, as for `strategy`. A function whose parameters' names
            say otherwise is read by those.
        true_means: Whether True, 1 and "yes" mean "roll" or "hold".
        roster: The path of your list of students, as for `snakes.check_class`.
        trust: Whether to run every file outside the sandbox, with your own rights.
        zip_encoding: How the names in a zip are encoded, as for `snakes.check_class`.

    >>> from pathlib import Path
    >>> from snakes import pig
    >>> Path("bots").mkdir()
    >>> _ = Path("bots/novak.py").write_text("def decide(turn): return turn < 5")
    >>> _ = Path("bots/mala.py").write_text("def decide(turn): return turn < 20")
    >>> list(pig.tournament("bots", goal=30).ranking)
    ['mala', 'novak']
    """
    game, told = game_for(goal, rules), Instructions.of(arguments, true_means, is_vouched=False)
    trust = flag("trust", trust)
    return rank(hand_ins(paths, function, roster, zip_encoding), function, told, game, trust=trust)


def hand_ins(
    paths: Sequence[str | os.PathLike[str]],
    function: str | None,
    roster: str | os.PathLike[str] | None,
    zip_encoding: str | None,
) -> "HandIns":
    # A game at the keyboard should not wait for these.
    from snakes.submissions.collecting import collect
    from snakes.submissions.roster import read_roster

    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise TypeError(f"paths must be one or more files, folders and zips, got {shown(paths)}")
    if function is not None and not isinstance(function, str):
        raise TypeError(f'function must be a name, such as "decide", got {shown(function)}')
    if function is not None and not all(map(str.isidentifier, function.split("."))):
        raise ValueError(f'function must be a name, such as "decide", got {shown(function)}')
    return collect(
        [Path(os.path.expanduser(path)) for path in paths],
        functions=function.split(".")[-1:] if function else (),
        roster=None if roster is None else read_roster(roster),
        zip_encoding=zip_encoding,
    )


def rank(
    found: "HandIns", function: str | None, told: Instructions, game: Game, *, trust: bool
) -> Comparison:
    from snakes.pig.files import read_all
    from snakes.pig.guest_function import Bot
    from snakes.sandbox.program import Program

    rows = _named(found.submissions)
    bots = {
        name: Bot(Program(it.content, it.form, it.modules, trust), function, told, game.goal)
        for name, it in rows.items()
        if not it.obstacle
    }
    results = dict(zip(bots, read_all([*bots.values()]), strict=True))
    tables = {name: it for name, it in results.items() if not isinstance(it, str)}
    reasons = {name: it for name, it in results.items() if isinstance(it, str)}
    reasons |= {
        name: _OBSTACLES[it.obstacle.kind].format(it.obstacle.cause)
        for name, it in rows.items()
        if it.obstacle
    }

    chances, against_optimal = _solve(tables.values(), game)
    endless = _endless(list(tables), chances, against_optimal)
    ranked = [index for index, name in enumerate(tables) if name not in endless]
    reasons |= endless
    entries = {name: Entry(it.name) for name, it in rows.items()}
    for (name, table), chance in zip(tables.items(), against_optimal, strict=True):
        if name not in endless:
            entries[name] = Entry(rows[name].name, chance, f"{table.function}({table.arguments})")
    refused = {name: reasons[name] for name in rows if name in reasons}
    for file, reason, is_refused in found.skipped:
        if is_refused or file in found.unclaimed:
            name = free_name(file, entries)
            entries[name], refused[name] = Entry(file), reason
    names = tuple(name for name in tables if name not in endless)
    return Comparison(words.title(game), names, chances[np.ix_(ranked, ranked)], refused, entries)


def _named(submissions: Sequence["Submission"]) -> dict[str, "Submission"]:
    """A row names its file too, unless the student alone says whose bot it is, and which."""
    names = Counter(it.author.name for it in submissions)
    keys = Counter(it.author.key for it in submissions)
    rows: dict[str, Submission] = {}
    for it in submissions:
        author = it.author
        name = author.key if names[author.name] > keys[author.key] else author.name
        is_unsure = author.is_doubtful or author.other_name or author.candidates is not None
        if is_unsure or keys[author.key] > 1:
            name = f"{name} ({it.name})"
        rows[free_name(name, rows)] = it
    return rows


def _solve(tables: Iterable["Table"], game: Game) -> tuple[NDArray[np.float64], list[float]]:
    """Each pair, and each against optimal play. Bots that choose alike are solved once."""
    distinct: dict[bytes, int] = {}
    indices = [distinct.setdefault(table.decisions, len(distinct)) for table in tables]
    cores = [_native.Strategy.from_bytes(game.goal, decisions) for decisions in distinct]
    chances = round_robin([*cores, optimal(game.goal, rules=game.rules)._core], game)
    against_optimal = ((chances[indices, -1] + 1 - chances[-1, indices]) / 2).round(10)
    return chances[np.ix_(indices, indices)], against_optimal.tolist()


def _endless(
    names: Sequence[str], chances: NDArray[np.float64], against_optimal: Sequence[float]
) -> dict[str, str]:
    """Those that cannot be solved alone go first, so that they cost nobody else their place."""
    unsolved = np.isnan(chances)
    alone = unsolved.diagonal() | np.isnan(against_optimal)
    reasons = {
        names[row]: _ENDLESS.format("itself" if unsolved[row, row] else "optimal play")
        for row in np.flatnonzero(alone).tolist()
    }
    for row, column in np.argwhere(unsolved & ~alone & ~alone[:, None]):
        reasons[names[row]] = _ENDLESS.format(names[column])
    return reasons
