"""Every strategy against every other, and their ranking."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snakes import _native
from snakes.common import display
from snakes.common.arguments import flag, new_array, shown
from snakes.common.progress import progress_bar
from snakes.pig import words
from snakes.pig.functions import Player, name_of
from snakes.pig.rules import Game, Rules
from snakes.pig.strategies import (
    Strategy,
    as_strategy,
    chase,
    game_for,
    hold_at,
    keep_pace,
    optimal,
)

_PAIRS = "the chance that the row, going first, beats the column"
_RANKING = "the mean chance of beating each of the others, going first half of the time"
_MOST_PAIRED = 10
# Means that are closer than this differ only by the solver's rounding.
_ACCURACY = 1e-11


class Entry(NamedTuple):
    """What a tournament adds to a student's row."""

    file: str
    against_optimal: float | None = None
    reading: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` and `tournament` give. It prints as text, and is a table in a notebook.

    >>> from snakes import pig
    >>> compared = pig.compare(goal=2, rules=pig.Rules.piglet())
    >>> print(compared.names[3], compared.chances[3, 3].round(4))
    optimal 0.5714
    """

    title: str
    """The game, such as "Pig to 100 with two dice"."""
    names: tuple[str, ...]
    """Those that are ranked: the built-in strategies and then those given, or the students."""
    chances: NDArray[np.float64]
    """`chances[i, j]` is the chance that `names[i]`, going first, beats `names[j]`."""
    refused: Mapping[str, str] = field(default_factory=dict)
    """Each student who has no place in a tournament, with the reason."""
    _entries: Mapping[str, Entry] = field(default_factory=dict)

    @property
    def ranking(self) -> dict[str, float]:
        """Each name with its mean chance against the others from both seats, the best first.

        It is NaN for one who has no others to play.

        >>> from snakes import pig
        >>> round(pig.compare(goal=50).ranking["optimal"], 2)
        0.55
        """
        if len(self.names) < 2:
            return dict.fromkeys(self.names, math.nan)
        from_both_seats = (self.chances + 1 - self.chances.T) / 2
        np.fill_diagonal(from_both_seats, 0)
        means = (from_both_seats.sum(axis=1) / (len(self.names) - 1)).tolist()
        # Rounding alone could part two equal means, so each takes that of its run of neighbours.
        order = sorted(range(len(means)), key=means.__getitem__)
        for lower, higher in itertools.pairwise(order):
            if means[higher] - means[lower] < _ACCURACY:
                means[higher] = means[lower]
        rows = zip(self.names, np.round(means, 10).tolist(), strict=True)
        return dict(sorted(rows, key=lambda row: -row[1]))

    def columns(self) -> dict[str, list[Any]]:
        """The ranking as columns for `pandas.DataFrame`. An empty cell is None.

        They are `place`, `strategy` and `mean_chance`. A tournament's are `place`, `student`,
        `mean_chance`, `against_optimal`, `read_as`, `file` and `reason`, and its last rows are
        the `refused`.

        >>> from snakes import pig
        >>> pig.compare(goal=50).columns()["place"]
        [1, 2, 3, 3]
        """
        ranking = self.ranking
        names, means, blanks = (
            [*ranking, *self.refused],
            [*ranking.values()],
            [None] * len(self.refused),
        )
        columns: dict[str, list[Any]] = {
            "place": [1 + means.index(mean) for mean in means] + blanks,
            "student" if self._entries else "strategy": names,
            "mean_chance": [None if math.isnan(mean) else mean for mean in means] + blanks,
        }
        if self._entries:
            entries = [self._entries[name] for name in names]
            columns["against_optimal"] = [entry.against_optimal for entry in entries]
            columns["read_as"] = [entry.reading or None for entry in entries]
            columns["file"] = [entry.file or None for entry in entries]
            columns["reason"] = list(map(self.refused.get, names))
        return columns

    def __getstate__(self) -> dict[str, Any]:
        # As lists, since NumPy's own pickles name its private modules.
        state = {"title": self.title, "names": self.names, "chances": self.chances.tolist()}
        entries = {name: tuple(entry) for name, entry in self._entries.items()}
        return state | {"refused": dict(self.refused), "entries": entries}

    def __setstate__(self, state: dict[str, Any]) -> None:
        size = len(state["names"])
        vars(self).update(
            title=state["title"],
            names=state["names"],
            chances=np.array(state["chances"]).reshape(size, size),
            refused=state.get("refused", {}),
            _entries={name: Entry(*entry) for name, entry in state.get("entries", {}).items()},
        )

    def _ranked(self) -> list[list[str]]:
        """The headings, and then the rows."""
        headings = ["Place", "Strategy", "Mean chance"]
        if self._entries:
            headings = ["Place", "Student", "Mean chance", "Against optimal", "Read as"]
        rows = zip(*list(self.columns().values())[: len(headings)], strict=True)
        return [headings, *([*map(_cell, row)] for row in itertools.islice(rows, len(self.names)))]

    def _pairs(self) -> list[list[str]]:
        """Only for a few, since the table would fit on no screen."""
        rows = zip(self.names, self.chances.tolist(), strict=True)
        is_shown = 1 < len(self.names) <= _MOST_PAIRED
        return [[*map(_cell, (name, *row))] for name, row in rows] if is_shown else []

    def __repr__(self) -> str:
        lines = [f"{self.title}: {_RANKING}", *_aligned(self._ranked(), text=(1, 4))]
        if self.refused:
            reasons = (f"  {_cell(name)}: {_cell(why)}" for name, why in self.refused.items())
            lines += ["", "Not ranked", *reasons]
        if pairs := self._pairs():
            numbers = [str(number) for number in range(1, len(pairs) + 1)]
            rows = ([number, *row] for number, row in zip(numbers, pairs, strict=True))
            lines += ["", _PAIRS.capitalize(), *_aligned([["", "", *numbers], *rows], text=(1,))]
        return display.encodable("\n".join(lines))

    def _repr_html_(self) -> str:
        headings, *rows = self._ranked()
        tables = [display.table(rows, caption=f"{self.title}: {_RANKING}", header=headings)]
        if self.refused:
            reasons = ([*map(_cell, row)] for row in self.refused.items())
            tables.append(
                display.table(reasons, caption="Not ranked", header=("Student", "Reason"))
            )
        if pairs := self._pairs():
            names = ["", *(row[0] for row in pairs)]
            tables.append(display.table(pairs, caption=_PAIRS.capitalize(), header=names))
        return "".join(tables)


Comparison.__module__ = "snakes.pig"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2%}"
    return "" if value is None else display.printable(str(value))


def _aligned(rows: Sequence[Sequence[str]], text: Sequence[int]) -> Iterator[str]:
    """The columns that are `text` go to the left."""
    rows = [[*map(display.encodable, row)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (f"{cell:{'<' if n in text else '>'}{widths[n]}}" for n, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


def compare(
    *strategies: Player | Mapping[str, Player],
    goal: int | None = None,
    rules: Rules | None = None,
    baseline: bool = True,
) -> Comparison:
    """Rank strategies by their exact chances against each other.

    Args:
        *strategies: Strategies and functions, or mappings from a name to one.
        baseline: Whether `hold_at(20)`, `chase()`, `keep_pace()` and `optimal()` take part too.

    >>> from snakes import pig
    >>> def mine(own, opponent, turn):
    ...     return turn < 25
    >>> list(pig.compare(mine).ranking)
    ['optimal', 'keep_pace', 'chase', 'mine', 'hold_at_20']
    >>> list(pig.compare({"Timid": pig.hold_at(5), "Bold": mine}, baseline=False).ranking)
    ['Bold', 'Timid']
    """
    given: list[tuple[str, str | None, Player]] = []
    for number, each in enumerate(strategies, 1):
        if not isinstance(each, Mapping):
            given.append((f"strategy {number}", None, each))
        elif all(isinstance(name, str) for name in each):
            given += ((f"strategy {number}[{name!r}]", name, it) for name, it in each.items())
        else:
            raise TypeError(f"the keys of strategy {number} must be names, got {shown(each)}")
    game = game_for(goal, rules, **{argument: player for argument, _, player in given})
    players = built_in(game) if flag("baseline", baseline) else {}
    seen: list[Player] = [*players.values()]
    for argument, name, player in given:
        if name is not None or player not in seen:
            seen.append(player)
            name = free_name(_name(player) if name is None else name, players)
            players[name] = as_strategy(argument, player, game.goal)
    return compared(players, game)


def compared(players: Mapping[str, Strategy], game: Game) -> Comparison:
    if len(players) < 2:
        raise ValueError(f"without the baseline it takes two strategies, got {len(players)}")
    names, cores = tuple(players), [player._core for player in players.values()]
    chances = round_robin(cores, game)
    for row, column in np.argwhere(np.isnan(chances))[:1]:
        try:
            cores[row].win_probabilities(cores[column], game.core, [0, 0])
        except _native.EndlessGameError as error:
            error.add_note(f"The strategies are {names[row]} and {names[column]}.")
            raise
    return Comparison(words.title(game), names, chances)


def round_robin(players: list[_native.Strategy], game: Game) -> NDArray[np.float64]:
    """NaN for a pair whose game is too long to solve."""
    chances = new_array((len(players), len(players)), np.float64)
    with progress_bar(math.comb(len(players) + 1, 2), "pair") as advance:
        game.core.round_robin(players, chances.reshape(-1), advance)
    return chances


def free_name(name: str, taken: Mapping[str, object]) -> str:
    names = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
    return next(each for each in names if each not in taken)


def built_in(game: Game) -> dict[str, Strategy]:
    players = hold_at(20), chase(), keep_pace(), optimal(game.goal, rules=game.rules)
    return {_name(player): player for player in players}


def _name(player: Player) -> str:
    """As the command spells it, where it can."""
    match player._recipe if isinstance(player, Strategy) else None:
        case ("hold_at", points):
            return f"hold_at_{points}"
        case ("keep_pace" | "optimal" | "fastest" as name, *_):
            return str(name)
    return "chase" if player == chase() else name_of(player)
