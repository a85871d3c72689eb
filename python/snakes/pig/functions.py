"""A user's function as a player, in this process."""

import functools
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from snakes import _native
from snakes.common.arguments import shown
from snakes.pig.quiet_output import FirstLines, quiet_output
from snakes.pig.reading import Instructions, Reader
from snakes.pig.rules import USUAL_GOAL
from snakes.sandbox.guest.protocol import Answers
from snakes.sandbox.guest.strategies import Asker, block, parameters_of

Player: TypeAlias = Callable[..., object]

# Few enough that a slow function's progress bar moves.
_QUESTIONS_AT_ONCE = 1000


def name_of(player: Player) -> str:
    return str(getattr(player, "__name__", None) or repr(player))


@dataclass(frozen=True, repr=False)
class _Vouched:
    function: Player
    told: Instructions
    _questions: dict[int, "Questions"] = field(default_factory=dict, compare=False)

    def questions(self, goal: int) -> "Questions":
        return self._questions.get(goal) or self._questions.setdefault(goal, Questions(self, goal))

    def __call__(self, own: int, opponent: int, turn: int, *, goal: int = USUAL_GOAL) -> bool:
        return turn == 0 or self.questions(goal).rolls(own, opponent, turn)

    def __reduce__(self) -> tuple[object, ...]:
        make = functools.partial(strategy, true_means=self.told.true_means)  # type: ignore[arg-type]
        return make, (self.function, self.told.arguments)

    def __repr__(self) -> str:
        return name_of(self.function)


def strategy(
    function: Player,
    arguments: str | Sequence[str] | None = None,
    *,
    true_means: Literal["roll", "hold"] = "roll",
) -> Player:
    """Say how a function is to be read, and vouch for choices that look like a mistake.

    The result can be passed wherever a strategy is wanted. Called with `(own, opponent, turn)`, it
    returns True to roll.

    Args:
        function: It must still give known answers, and the same one whenever it is asked again.
        arguments: What it takes, in order: any of "own", "opponent", "turn" and "goal", in a list
            or with commas between them. Left out, the names of its parameters decide.
        true_means: Whether True, 1 and "yes" mean "roll" or "hold".

    >>> from snakes import pig
    >>> def enough(points):
    ...     return points >= 20
    >>> mine = pig.strategy(enough, "turn", true_means="hold")
    >>> round(pig.win_probability(mine, pig.hold_at(20)), 4)
    0.5347
    """
    if not callable(function):
        raise TypeError(f"function must be a function, got {shown(function)}")
    if isinstance(function, _Vouched) or hasattr(type(function), "_recipe"):
        raise TypeError(f"function must be one of your own, but {function!r} is a strategy already")
    vouched = _Vouched(function, Instructions.of(arguments, true_means, is_vouched=True))
    vouched.questions(USUAL_GOAL)  # Parameters that cannot be read are refused here.
    return vouched


strategy.__module__ = "snakes.pig"


class Questions:
    """Those to one function in one game. Its exceptions pass as they are."""

    def __init__(self, player: Player, goal: int) -> None:
        told = Instructions()
        if isinstance(player, _Vouched):
            told, player = player.told, player.function
        self.reader = Reader(name_of(player), parameters_of(player), goal, told)
        self._asker = Asker(player, self.reader.arguments, goal)

    def rolls(self, own: int, opponent: int, turn: int) -> bool:
        positions = [own], [opponent], [turn]
        return any(self.reader.choices(self._asker.ask(positions), positions))

    def tabulate(self, *, alone: bool) -> _native.Strategy:
        streams = [FirstLines(stream, self.reader.name) for stream in (sys.stdout, sys.stderr)]

        def ask(which: tuple[int, int, int], start: int, stop: int) -> Answers:
            with quiet_output(*streams):
                return self._asker.ask([column[start:stop] for column in block(*which)])

        return self.reader.tabulate(ask, _QUESTIONS_AT_ONCE, alone=alone)
