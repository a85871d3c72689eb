"""Reads a function rightly or refuses it, whether it runs in this process or in the sandbox."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snakes import _native
from snakes.common.arguments import shown
from snakes.common.progress import progress_bar
from snakes.pig import answers
from snakes.pig.parameters import OUR_ORDER, call_for, roles
from snakes.sandbox.guest.protocol import Answer, Answers, Parameter
from snakes.sandbox.guest.strategies import Positions, block

Position: TypeAlias = tuple[int, ...]
Ask: TypeAlias = Callable[[tuple[int, int, int], int, int], Answers]
"""It gets the arguments of `block`, and the start and the end of a slice of it."""

_PLAIN = 'Return True or "roll" to roll, and False or "hold" to hold'


class Instructions(NamedTuple):
    """What the user has said about how to read a function."""

    arguments: tuple[str, ...] | None = None
    true_means: str = "roll"
    is_vouched: bool = False
    """Whether choices that look like a mistake are meant."""

    @classmethod
    def of(cls, arguments: object, true_means: object, *, is_vouched: bool) -> "Instructions":
        if not isinstance(true_means, str) or true_means not in ("roll", "hold"):
            raise ValueError(f'true_means must be "roll" or "hold", got {shown(true_means)}')
        if arguments is None:
            return cls(None, true_means, is_vouched)
        is_text = isinstance(arguments, str)
        order = str(arguments).lower().replace(",", " ").split() if is_text else arguments
        is_list = isinstance(order, list | tuple) and all(isinstance(it, str) for it in order)
        if (
            is_list
            and isinstance(order, Sequence)
            and 0 < len(order) == len({*order} & {*OUR_ORDER, "goal"})
        ):
            return cls(tuple(order), true_means, is_vouched)
        raise (ValueError if is_list else TypeError)(
            "arguments must be some of own, opponent, turn and goal, each once, as in "
            f"turn,own,opponent, got {shown(arguments)}"
        )


class Reader:
    """Reads one function. Each refusal is a `ValueError` that shows a position and the cure."""

    def __init__(
        self,
        name: str,
        parameters: Sequence[Parameter],
        goal: int,
        told: Instructions,
        *,
        is_in_a_file: bool = False,
    ) -> None:
        self.name, self.varies = name, False
        self._goal, self._told, self._is_in_a_file = goal, told, is_in_a_file
        self._header = f"{name}({', '.join(it.name for it in parameters)})"
        named, stated = roles(parameters), told.arguments
        # What is said of a whole class must not overrule one student's names.
        pairs = zip(named, stated or (), strict=False)
        if not told.is_vouched and (all(named) or any(role not in ("", it) for role, it in pairs)):
            stated = None
        try:
            call = call_for(parameters, goal, stated, is_vouched=told.is_vouched)
        except ValueError as doubt:
            raise ValueError(
                f"{self._header} {doubt}, so it cannot be asked about a position such as own=0, "
                "opponent=0, turn=2. Name its parameters own, opponent, turn and goal, or say "
                f"what it takes, as in {self._saying('arguments', 'turn,opponent')}"
            ) from None
        self.roles = [role for _, role in call]
        self.arguments = ", ".join(f"{key}={role}" if key else role for key, role in call)
        self._names_the_turn = "turn" in named or "turn" not in self.roles
        self._known: dict[str, tuple[bool, Position]] = {}
        self._unknown: tuple[Answer, Position] | None = None

    def choices(self, reply: Answers, positions: Positions) -> bytes:
        """A byte for each position, which is 1 to roll."""
        false_rolls, meanings = self._told.true_means == "hold", {}
        found = ((reply.letters.find(letter), letter) for letter in reply.legend)
        for index, letter in sorted(each for each in found if each[0] >= 0):
            answer, at = reply.legend[letter], tuple(column[index] for column in positions)
            if word := answers.known_word(answer):
                meanings[ord(letter)] = rolls = answers.rolls(word, self._told.true_means)
                self._known.setdefault(word, (rolls, at))
            else:
                meanings[ord(letter)] = false_rolls
                self._unknown = self._unknown or (answer, at)
                if not answer.is_false or answer != self._unknown[0]:
                    raise self._unclear(answer, at)
        if self._unknown and false_rolls in (rolls for rolls, _ in self._known.values()):
            raise self._unclear(*self._unknown)
        return reply.letters.translate({key: chr(it) for key, it in meanings.items()}).encode()

    def check_that_it_answers(self, has_chosen: bool = True) -> None:
        """An unknown answer needs a known one to be the opposite of."""
        if self._unknown and not (self._known and has_chosen):
            raise self._unclear(*self._unknown)

    def tabulate(self, ask: Ask, at_once: int, *, alone: bool = False) -> _native.Strategy:
        """Asks about every position twice. One who is `alone` has only an opponent's total of 0."""
        goal, opponents = self._goal, 1 if alone else self._goal
        turns = _Turns()

        def choices_in(number: int) -> bytes:
            which, parts = (goal, opponents, number), []
            for start in range(0, len(block(*which)[0]), at_once):
                positions = [column[start : start + at_once] for column in block(*which)]
                parts.append(self.choices(ask(which, start, start + at_once), positions))
                advance(len(positions[0]))
            if number < goal - 1:
                turns.add(number, np.frombuffer(b"".join(parts), np.bool_).reshape(opponents, -1))
            return b"".join(parts)

        with progress_bar(goal * (goal - 1) * opponents, "question") as advance:
            table = _native.Strategy.tabulate(choices_in, goal)
            for number in range(goal, goal + opponents):
                again, positions = choices_in(number), block(goal, opponents, number)
                if again != (first := table.choices(positions, goal)):
                    self.varies, index = True, list(map(int.__eq__, again, first)).index(False)
                    raise ValueError(
                        f"{self.name} both rolled and held at "
                        f"{in_words([column[index] for column in positions])}, so it is random or "
                        "remembers earlier calls. Decide from the totals and the turn score alone"
                    )
        self.check_that_it_answers(any(turns.counts.values()) or self._told.is_vouched)
        if not self._told.is_vouched:
            self._check_choices(turns)
        return table

    def _check_choices(self, turns: "_Turns") -> None:
        by_choice = dict(self._known.values())
        if turns.counts[False] > turns.counts[True]:
            other = "hold" if self._told.true_means == "roll" else "roll"
            raise ValueError(
                f"{self.name} holds on low turn scores and rolls on high ones, as at "
                f"{in_words(turns.late_roll)}. Turn its answers round, or if True means {other}, "
                f"say so with {self._saying('true_means', other)}"
            )
        if len(by_choice) == 2 and not any(turns.counts.values()) and not self._names_the_turn:
            raise ValueError(
                f"{self._header} takes no notice of the turn score if it is given "
                f"({self.arguments}): it rolls at {in_words(by_choice[True])} and holds at "
                f"{in_words(by_choice[False])}. Name its parameters own, opponent and turn, or say "
                f"what it takes, as in {self._saying('arguments', 'turn,own,opponent')}"
            )
        if len(by_choice) == 1 < len(self._known):
            (first, (rolls, _)), (second, (_, at)), *_ = self._known.items()
            raise ValueError(
                f"{self.name} never makes a choice: {first!r}, and {second!r} at {in_words(at)}, "
                f"both mean {'roll' if rolls else 'hold'}. {_PLAIN}"
            )

    def _unclear(self, answer: Answer, at: Position) -> ValueError:
        hint = "Is a return missing?" if answer.shown == "None" else "For example: return turn < 20"
        return ValueError(
            f"{self.name} returned {answer.shown[:80]} at {in_words(at)}, which says neither roll "
            f"nor hold. {_PLAIN}. {hint}"
        )

    def _saying(self, keyword: str, value: str) -> str:
        if self._is_in_a_file:
            return f"--{keyword.replace('_', '-')} {value}"
        name = self.name if self.name.isidentifier() else "function"
        return f'pig.strategy({name}, {keyword}="{value}")'


class _Turns:
    """Counts the pairs of totals at which the choice depends on the turn score."""

    def __init__(self) -> None:
        self.counts = {True: 0, False: 0}
        """By whether they begin by rolling."""
        self.late_roll: Position = ()

    def add(self, own: int, rolls: NDArray[np.bool_]) -> None:
        changes = rolls.any(axis=1) & ~rolls.all(axis=1)
        # With one die, a turn score of 1 never comes up.
        late = changes & ~rolls[:, :2].any(axis=1)
        self.counts[False] += int(late.sum())
        self.counts[True] += int((changes & ~late).sum())
        if late.any() and not self.late_roll:
            self.late_roll = own, int(late.argmax()), 1 + int(rolls[late.argmax()].argmax())


def in_words(position: Sequence[int]) -> str:
    return "own={}, opponent={}, turn={}".format(*position)
