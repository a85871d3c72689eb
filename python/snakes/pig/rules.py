"""The rules of a game of Pig, and its goal."""

import bisect
import functools
import itertools
import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, SupportsFloat, TypeAlias

from snakes import _native
from snakes.common import weights
from snakes.common.arguments import shown
from snakes.common.frozen import FrozenDict

Roll: TypeAlias = int | Literal["bust", "wipe"]


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """What one roll can do, and how often.

    `gains` maps the points that a roll can add, from 1 to 100, to a weight. `bust` is the weight of
    a roll that loses the turn score and banks `consolation` points instead, which can win. `wipe`
    is the weight of a wipe-out, which loses the total too. Both end the turn.

    Rules are immutable, hashable and picklable, and those with the same chances are equal. Their
    weights are the smallest whole numbers in the right proportions, as those of a `Die` are.

    >>> from snakes import pig
    >>> four_sides = pig.Rules({2: 1, 3: 1, 4: 1}, bust=1)
    >>> round(pig.advise(0, 0, 0, goal=20, rules=four_sides).win_if_roll, 4)
    0.5457
    >>> pig.Rules({1: 0.5}, bust=0.5)
    Rules.piglet()
    """

    __module__ = "snakes.pig"

    gains: Mapping[int, float]
    """The points that a roll can add, with their weights, as a read-only mapping."""
    bust: float
    """The weight of losing the turn score."""
    wipe: float
    """The weight of losing the turn score and the total."""
    consolation: int
    """The points that a bust banks."""

    def __init__(
        self,
        gains: Mapping[int, SupportsFloat],
        *,
        bust: SupportsFloat = 1,
        wipe: SupportsFloat = 0,
        consolation: int = 0,
    ) -> None:
        if not callable(getattr(gains, "items", None)):
            raise TypeError(
                "gains must be a mapping from points to weight, such as "
                f"{{2: 1, 3: 1, 4: 1, 5: 1, 6: 1}} for one die, got {shown(gains)}"
            )
        most = _native.MAX_GAIN
        by_points = {
            _native.integer("each key of gains", key, 1, most): weight
            for key, weight in gains.items()
        }
        points = sorted(by_points)
        named = {f"gains[{gain}]": by_points[gain] for gain in points}
        *shares, bust, wipe = weights.simplest({**named, "bust": bust, "wipe": wipe})
        if not any(shares):
            raise ValueError(
                "gains must give some points a weight above 0, or no roll could score and no game "
                f"could end, got {shown(gains)}"
            )
        consolation = _native.integer("consolation", consolation, 0, most)
        possible = {gain: share for gain, share in zip(points, shares, strict=True) if share}
        object.__setattr__(self, "gains", FrozenDict(possible))
        object.__setattr__(self, "bust", bust)
        object.__setattr__(self, "wipe", wipe)
        object.__setattr__(self, "consolation", consolation if bust else 0)

    @classmethod
    def classic(cls) -> "Rules":
        """One die. A 2 to 6 is gained, and a 1 busts.

        >>> from snakes import pig
        >>> dict(pig.Rules.classic().gains)
        {2: 1, 3: 1, 4: 1, 5: 1, 6: 1}
        """
        return cls(dict.fromkeys(range(2, 7), 1))

    @classmethod
    def piglet(cls) -> "Rules":
        """A coin. Heads gains 1, and tails busts. It is usually played to 10.

        >>> from snakes import pig
        >>> round(pig.advise(0, 0, 0, goal=2, rules=pig.Rules.piglet()).win_if_roll * 7, 9)
        4.0
        """
        return cls({1: 1})

    @classmethod
    def two_dice(cls) -> "Rules":
        """Two dice, whose sum is gained. A single 1 busts, and two are a wipe-out.

        >>> from snakes import pig
        >>> rules = pig.Rules.two_dice()
        >>> rules.gains[8], rules.bust, rules.wipe
        (5, 10, 1)
        """
        return cls({total: 5 - abs(total - 8) for total in range(4, 13)}, bust=10, wipe=1)

    @classmethod
    def one_scores_one(cls) -> "Rules":
        """One die, as in the classic game, but a turn that rolls a 1 banks one point.

        >>> from snakes import pig
        >>> pig.turn_scores(20, rules=pig.Rules.one_scores_one())[:2].round(4)
        array([0.    , 0.6245])
        """
        return cls(cls.classic().gains, consolation=1)

    def _core(self) -> _native.Rules:
        return _native.Rules(list(self.gains.items()), self.bust, self.wipe, self.consolation)

    def _keywords(self) -> dict[str, float]:
        return {"bust": self.bust, "wipe": self.wipe, "consolation": self.consolation}

    def __hash__(self) -> int:
        return hash((*self.gains.items(), self.bust, self.wipe, self.consolation))

    def __reduce__(self) -> tuple[object, ...]:
        return functools.partial(Rules, **self._keywords()), (dict(self.gains),)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        for name, rules in PRESETS.items():
            if self == rules:
                return f"Rules.{name}()"
        keywords = (f"{name}={it}" for name, it in self._keywords().items() if it or name == "bust")
        return f"Rules({dict(self.gains)}, {', '.join(keywords)})"


PRESETS: Mapping[str, Rules] = {
    preset.__name__: preset()
    for preset in (Rules.classic, Rules.piglet, Rules.two_dice, Rules.one_scores_one)
}
CLASSIC = PRESETS["classic"]
USUAL_GOAL = 100


def checked_rules(rules: object) -> Rules:
    """`rules` is an argument of that name, where None stands for the classic rules."""
    if rules is None:
        return CLASSIC
    if isinstance(rules, Rules):
        return rules
    meant = getattr(rules, "__name__", rules)
    example = meant if isinstance(meant, str) and meant in PRESETS else "two_dice"
    raise TypeError(f"rules must be a pig.Rules, such as pig.Rules.{example}(), got {shown(rules)}")


def roll(rules: Rules) -> Roll:
    """One roll, by `random.randint` if the weights are whole. One die's is `randint(1, 6)`."""
    setbacks: dict[Roll, float] = {"wipe": rules.wipe, "bust": rules.bust}
    rolls = [*setbacks, *rules.gains]
    ends = list(itertools.accumulate([*setbacks.values(), *rules.gains.values()]))
    if not isinstance(sides := ends[-1], int):
        return random.choices(rolls, cum_weights=ends)[0]
    name = f"what random.randint(1, {sides}) returns"
    return rolls[
        bisect.bisect_left(ends, _native.integer(name, random.randint(1, sides), 1, sides))
    ]


class Game(NamedTuple):
    """A goal and rules that are within the limits."""

    goal: int
    rules: Rules
    core: _native.Game


@functools.lru_cache(maxsize=16)
def game_to(goal: int, rules: Rules) -> Game:
    return Game(goal, rules, _native.Game(rules._core(), goal))
