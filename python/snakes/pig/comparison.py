"""Every strategy against every other, and their ranking."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snakes._native import EndlessGameError
from snakes.common import display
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


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` gives. It prints as `snakes pig compare` does, and is a table in a notebook.

    >>> from snakes import pig
    >>> compared = pig.compare(goal=2, rules=pig.Rules.piglet())
    >>> print(compared.names[3], compared.chances[3, 3].round(4))
    optimal 0.5714
    """

    title: str
    """The game, such as "Pig to 100 with two dice"."""
    names: tuple[str, ...]
    """The built-in strategies, and then those given."""
    chances: NDArray[np.float64]
    """`chances[i, j]` is the chance that `names[i]`, going first, beats `names[j]`."""

    @property
    def ranking(self) -> dict[str, float]:
        """Each name with its mean chance against the others from both seats, the best first.

        >>> from snakes import pig
        >>> round(pig.compare(goal=50).ranking["optimal"], 2)
        0.55
        """
        from_both_seats = (self.chances + 1 - self.chances.T) / 2
        np.fill_diagonal(from_both_seats, 0)
        # Rounded to the solver's accuracy, so that equal strategies share a place.
        means = (from_both_seats.sum(axis=1) / (len(self.names) - 1)).round(10).tolist()
        return dict(sorted(zip(self.names, means, strict=True), key=lambda row: -row[1]))

    def __getstate__(self) -> dict[str, Any]:
        # As lists, since NumPy's own pickles name its private modules.
        return vars(self) | {"chances": self.chances.tolist()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, chances=np.array(state["chances"]))

    def _places(self) -> Iterator[tuple[int, str, float]]:
        means = list((ranking := self.ranking).values())
        return ((1 + means.index(mean), name, mean) for name, mean in ranking.items())

    def _pairs(self) -> Iterator[tuple[int, str, list[str]]]:
        for number, (name, row) in enumerate(zip(self.names, self.chances, strict=True), 1):
            yield number, name, [f"{chance:.2%}" for chance in row]

    def __repr__(self) -> str:
        labels = {name: display.encodable(display.printable(name)) for name in self.names}
        width, numbers = max(map(len, labels.values())), range(1, len(labels) + 1)

        def line(number: object, label: str, *cells: object) -> str:
            return f"{number:>2} {label:<{width}}" + "".join(f"{cell:>9}" for cell in cells)

        lines = [f"{self.title}: {_PAIRS}", line("", "", *numbers)]
        lines += (line(number, labels[name], *row) for number, name, row in self._pairs())
        lines += ["", f"Ranking: {_RANKING}"]
        lines += (line(place, labels[name], f"{mean:.2%}") for place, name, mean in self._places())
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        names = {name: display.printable(name) for name in self.names}
        ranking = display.table(
            ((place, names[name], f"{mean:.2%}") for place, name, mean in self._places()),
            caption=f"{self.title}: {_RANKING}",
            header=("Place", "Strategy", "Mean chance"),
        )
        pairs = display.table(
            ((names[name], *row) for _, name, row in self._pairs()),
            caption=_PAIRS.capitalize(),
            header=("", *names.values()),
        )
        return ranking + pairs


Comparison.__module__ = "snakes.pig"


def compare(*strategies: Player, goal: int | None = None, rules: Rules | None = None) -> Comparison:
    """Rank these strategies and four built-in ones by their exact chances against each other.

    >>> from snakes import pig
    >>> def mine(own, opponent, turn):
    ...     return turn < 25
    >>> list(pig.compare(mine).ranking)
    ['optimal', 'keep_pace', 'chase', 'mine', 'hold_at_20']
    """
    given = {f"strategy {number}": player for number, player in enumerate(strategies, 1)}
    game = game_for(goal, rules, **given)
    players = built_in(game)
    for argument, player in given.items():
        if player not in players.values():
            name = _name(player)
            names = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
            players[next(n for n in names if n not in players)] = as_strategy(
                argument, player, game.goal
            )
    return round_robin(players, game)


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


def round_robin(players: Mapping[str, Strategy], game: Game) -> Comparison:
    chances = np.zeros((len(players), len(players)))
    pairs = list(itertools.combinations_with_replacement(enumerate(players), 2))
    with progress_bar(len(pairs), "pair") as advance:
        for (row, first), (column, second) in pairs:
            try:
                both = players[first]._core.win_probabilities(
                    players[second]._core, game.core, [0, 0]
                )
            except EndlessGameError as error:
                error.add_note(f"The strategies are {first} and {second}.")
                raise
            chances[row, column], chances[column, row] = both
            advance(1)
    return Comparison(words.title(game), tuple(players), chances)
