"""A user's function as a player, and the one warning that it gets if it may be misread."""

import enum
import inspect
import itertools
import types
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from snakes import _native
from snakes.common.arguments import shown
from snakes.pig import answers, parameters
from snakes.pig.hush import hushed
from snakes.pig.parameters import OUR_ORDER
from snakes.pig.rules import USUAL_GOAL

Player: TypeAlias = Callable[[int, int, int], object]
Position: TypeAlias = tuple[int, int, int]

# Each turn score is asked again at this many own totals, times as many of the opponent's.
_TOTALS_ASKED_AGAIN = 7
# A function gives the same few answers half a million times, and reading one is slow.
_ANSWERS_KEPT = 100
_UNCHANGING = (str, int, enum.Enum, type, types.FunctionType, types.NoneType, np.bool_)
_PLAIN_ANSWERS = 'A strategy returns True or "roll" to roll, and False or "hold" to hold.'


def name_of(player: Callable[..., object]) -> str:
    return str(getattr(player, "__name__", None) or repr(player))


class Rearranged:
    """A function whose user has stated which arguments it takes."""

    def __init__(self, function: Callable[..., object], order: Sequence[str], goal: int) -> None:
        self.function, self.order, self.__name__ = function, order, name_of(function)
        self._goal, self._places = goal, [(*OUR_ORDER, "goal").index(role) for role in order]

    def __call__(self, *position: int) -> object:
        values = (*position, self._goal)
        return self.function(*[values[place] for place in self._places])


class Reader:
    """Reads one function's answers, and keeps what might show that it is misread."""

    def __init__(self, player: Player) -> None:
        self.player, self._name = player, name_of(player)
        function: Callable[..., object] = player
        self._order: Sequence[str] = OUR_ORDER
        if isinstance(player, Rearranged):
            function, self._order = player.function, player.order
        self._parameters = parameters.names(function)[: len(self._order)]
        self._roles = parameters.roles(self._parameters)
        self._usual_goal = parameters.left_at_the_usual_goal(function, len(self._order))
        self._unclear: tuple[Position, str, bool] | None = None
        self._choices: set[bool] = set()
        self._words: set[str] = set()
        self._known: dict[int, tuple[bool, object]] = {}
        self._has_warned = False

    def rolls(self, own: int, opponent: int, turn: int) -> bool:
        answer = self.player(own, opponent, turn)
        self._choices.add(rolls := self.read(answer, own, opponent, turn))
        self._words.add(answers.word_of(answer) or str(rolls))
        return rolls

    def read(self, answer: object, own: int, opponent: int, turn: int) -> bool:
        """An answer that is not plain keeps its truth value."""
        if known := self._known.get(id(answer)):
            return known[0]
        rolls = answers.meaning(answer)
        if rolls is None:
            rolls = bool(answer)
            self._unclear = self._unclear or ((own, opponent, turn), shown(answer), rolls)
        if len(self._known) < _ANSWERS_KEPT and isinstance(answer, _UNCHANGING):
            self._known[id(answer)] = rolls, answer  # Kept alive, so that its id stays its own.
        return rolls

    def check_parameters(self, goal: int) -> None:
        if all(role in (None, ours) for role, ours in zip(self._roles, self._order, strict=False)):
            if self._usual_goal and goal != USUAL_GOAL:
                self.warn(
                    f"{self._name} is not told that the goal is {goal}, so it plays with "
                    f"{self._usual_goal}={USUAL_GOAL}. Set that with functools.partial, or name "
                    "goal in the snakes command's --arguments."
                )
            return
        order = parameters.completed(self._roles)
        option = f"--arguments {','.join(order)}" if order else "its order with --arguments"
        self.warn(
            f"{self._name}({', '.join(self._parameters)}) seems to expect its arguments in "
            f"another order. It is given ({', '.join(self._order)}), where own and opponent are "
            f"the totals and turn is the turn score. Reorder its parameters, or give the snakes "
            f"command {option}."
        )

    def check_answers(self, never_chooses: Callable[[], bool] = lambda: True) -> None:
        """`never_chooses` says if the positions that `rolls` has not seen are all alike too."""
        is_constant = len(self._choices) == 1
        if self._unclear:
            position, answer, rolls = self._unclear
            does = "rolls" if rolls else "holds"
            hint = "Is a return missing?" if answer == "None" else "For example: return turn < 20"
            fault = (
                f"{self._name} always {does}, because it gives answers such as {answer}"
                if is_constant and never_chooses()
                else f"{self._name}{position} returned {answer}, which says neither roll nor "
                f"hold. It counts as Python's `if` would count it, so the strategy {does} there"
            )
            self.warn(f"{fault}. {_PLAIN_ANSWERS} {hint}")
        elif is_constant and len(self._words) > 1 and never_chooses():
            does = "roll" if True in self._choices else "hold"
            words = " and ".join(map(repr, sorted(self._words)))
            self.warn(f"{self._name} always {does}s: {words} all mean {does}. {_PLAIN_ANSWERS}")

    def check_choices(self, turns: Sequence[Sequence[bool]]) -> None:
        """Each of `turns` has the choices at one pair of totals, by rising turn score."""
        changes = {pair for turn in turns for pair in itertools.pairwise(turn) if len({*pair}) > 1}
        has_named_turn = "turn" in self._roles or isinstance(self.player, Rearranged)
        if changes == {(False, True)}:
            self.warn(
                f"{self._name} holds on low turn scores and rolls on high ones. Are its answers "
                f"the wrong way round? {_PLAIN_ANSWERS}"
            )
        elif not changes and len(self._choices) > 1 and not has_named_turn:
            self.warn(
                f"{self._name} seems to take no notice of its third argument, the turn score. "
                "It is given (own, opponent, turn). If it expects another order, reorder its "
                "parameters, or give the snakes command that order with --arguments."
            )

    def warn(self, message: str) -> None:
        """Only the first counts, since one mistake often has several signs."""
        if self._has_warned:
            return
        self._has_warned = True
        # Point at the line that called the package.
        frame, level = inspect.currentframe(), 1
        while frame and frame.f_globals.get("__name__", "").startswith("snakes."):
            frame, level = frame.f_back, level + 1
        warnings.warn(message, stacklevel=level)


def tabulate(function: Player, goal: int, alone: bool = False) -> _native.Strategy:
    """Ask about every position, then about some again, and warn if it may be misread.

    A player who is `alone` is asked only about an opponent's total of 0.
    """
    reader = Reader(function)
    reader.check_parameters(goal)
    with hushed(name_of(function)):
        core = _native.Strategy.tabulate(function, reader.read, goal, alone)
        turns = [{at: reader.rolls(*at) for at in turn} for turn in _some_turns(goal, alone)]
    for position, rolls in (choice for turn in turns for choice in turn.items()):
        if rolls != core.rolls(*position, goal):
            reader.warn(
                f"{name_of(function)}{position} both rolled and held when it was asked twice. A "
                "strategy must not be random or remember earlier calls: only its first answer for "
                "each position counts here."
            )

    def never_chooses() -> bool:
        constant = _native.Strategy.hold_at(goal if core.rolls(0, 0, 1, goal) else 0)
        return core.to_bytes(goal) == constant.to_bytes(goal)

    reader.check_answers(never_chooses)
    reader.check_choices([list(turn.values()) for turn in turns])
    return core


def _some_turns(goal: int, alone: bool) -> Iterator[list[Position]]:
    totals = np.unique(np.linspace(0, goal - 1, _TOTALS_ASKED_AGAIN, dtype=int)).tolist()
    for own, opponent in itertools.product(totals, [0] if alone else totals):
        yield [(own, opponent, turn) for turn in range(1, goal - own)]
