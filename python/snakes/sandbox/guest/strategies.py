"""Asks a Pig strategy about positions, and gives its answers as plain data for the host to read.

The host asks a function in its own process through `Asker` too.
"""

import builtins
import enum
import inspect
import operator
import reprlib
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from types import FunctionType, NoneType
from typing import TYPE_CHECKING, Any

from .namespace import signature_of
from .protocol import Answer, Answers, Parameter, Signature
from .reach import reach_of

if TYPE_CHECKING:
    from .harness import Harness

Positions = Sequence[list[int]]
"""Three columns: the own totals, the opponent's totals and the turn scores."""

# This runs a million times, so it makes no call but the function's. Most have just two answers.
_LOOP = """lambda rows, first, a, second, b, letter: [
    a if (it := function({})) is first else b if it is second else letter(it)
    for own, opponent, turn in rows]"""
_MOST_KINDS = 64
_UNCHANGING = (str, int, float, enum.Enum, type, FunctionType, NoneType)


@lru_cache(maxsize=1)
def block(goal: int, opponents: int, number: int) -> Positions:
    """The first `goal` blocks have every position in order, an own total each.

    The next `opponents` have them all again, shuffled. Each of those has every own total with
    every turn score, and the opponent's totals move on by one place from block to block.
    """
    if number < goal:
        turns = list(range(1, goal - number))
        return (
            [number] * len(turns) * opponents,
            sorted([*range(opponents)] * len(turns)),
            turns * opponents,
        )
    owns, rivals, turns = _shuffled(goal, opponents)
    return owns, rivals[number - goal :][: len(owns)], turns


@lru_cache(maxsize=1)
def _shuffled(goal: int, opponents: int) -> Positions:
    def rank(number: int) -> int:
        """Unlike `random`, it is the same in every Python."""
        return (number + 7919) ** 3 * 2_654_435_761 % 4_294_967_291

    pairs = sorted((n * goal + turn for n in range(goal) for turn in range(1, goal - n)), key=rank)
    rivals = sorted(range(opponents), key=rank) * (len(pairs) // opponents + 2)
    return [pair // goal for pair in pairs], rivals, [pair % goal for pair in pairs]


def parameters_of(function: Callable[..., object]) -> tuple[Parameter, ...]:
    def plain(it: inspect.Parameter) -> Parameter:
        default = f"{it.default}"[:9] if isinstance(it.default, int | float | None) else "..."
        default = "" if it.default is it.empty else default.removesuffix(".0")
        return Parameter(
            "*" * (it.kind == it.VAR_POSITIONAL) + it.name, default, it.kind == it.KEYWORD_ONLY
        )

    try:
        parameters = signature_of(function).parameters.values()
    except (TypeError, ValueError):
        return (Parameter("*arguments"),)
    return tuple(plain(it) for it in parameters if it.kind != it.VAR_KEYWORD)


class Asker:
    def __init__(self, function: Callable[..., object], arguments: str, goal: int) -> None:
        """`arguments` is what stands in the call's brackets, such as `turn, own, target=goal`."""
        self._loop = eval(_LOOP.format(arguments), {"function": function, "goal": goal})
        self._kinds: dict[object, tuple[str, Answer]] = {}
        self._known: dict[int, tuple[object, str]] = {}
        self.turns_left: Iterator[int] = iter(())

    def ask(self, positions: Positions) -> Answers:
        owns, opponents, turns = positions
        self.turns_left = iter(turns)
        first, second, *_ = *self._known.values(), (self, ""), (self, "")
        rows = zip(owns, opponents, self.turns_left, strict=True)
        letters = self._loop(rows, *first, *second, self._letter)
        return Answers("".join(letters), dict(self._kinds.values()))

    def _letter(self, answer: Any) -> str:
        if known := self._known.get(id(answer)):
            return known[1]
        # A member's number only tells it from the other members.
        value = answer.value if isinstance(answer, enum.Enum) else answer
        kind: tuple[tuple[str, ...], bool | None, bool] = (), None, False
        try:
            is_plain = isinstance(value, bool) or (value is answer and value in (True, False))
            if len(self._kinds) < _MOST_KINDS:
                kind = _names(answer), bool(value) if is_plain else None, not answer
        except (ValueError, TypeError):
            pass  # An array has no truth value.
        if (key := (type(answer), kind)) not in self._kinds:
            self._kinds[key] = chr(ord("0") + len(self._kinds)), Answer(reprlib.repr(answer), *kind)
        # NumPy's booleans do not change either.
        is_fixed = isinstance(answer, _UNCHANGING) or type(answer).__name__ in ("bool", "bool_")
        if is_fixed and len(self._known) < _MOST_KINDS:
            self._known[id(answer)] = answer, self._kinds[key][0]  # Kept, so its id stays its own.
        return self._kinds[key][0]


def _names(answer: object) -> tuple[str, ...]:
    match answer:
        case enum.Enum():
            return _names(answer.name) + _names(answer.value)
        case str(name) | object(__name__=str(name)) | object(name=str(name)):
            return (str(name)[:100],)
        case object(__dict__=fields) if not fields and not isinstance(answer, tuple):
            return (type(answer).__name__,)  # Roll() says it all, but Roll(False) does not.
    return ()


class Strategies:
    """The functions of the student's file."""

    def __init__(self, harness: "Harness") -> None:
        self._harness, self._namespace = harness, harness.namespace

    def defined(self) -> list[str]:
        """One name for each that is the student's own."""
        modules = [names.get("__name__") for names in self._namespace.all()]
        own = {
            id(value): name
            for name, value in self._namespace.names.items()
            if callable(value) and not isinstance(value, type)
            if isinstance(value, partial) or getattr(value, "__module__", "") in modules
        }
        return [*own.values()]

    def signature(self, name: str) -> Signature | None:
        """The name may be `bot.method`."""

        def describe() -> Signature | None:
            if not callable(function := self._find(name)):
                return None
            uses = {name.partition(".")[0], *reach_of(function, self._namespace, ()).names}
            return Signature(parameters_of(function), isinstance(function, type), sorted(uses))

        return self._harness.guarded(describe)

    def choose(self, name: str, arguments: str, goal: int) -> None:
        function = self._find(name)
        if hasattr(type(function), "_recipe"):
            # One of our own strategies, in a trusted file. A call would not tell it the goal.
            table = lru_cache(function.table)
            function = lambda *position: table(goal).item(position)  # noqa: E731
        self._asker = Asker(function, arguments, goal)
        vars(builtins)["print"] = lambda *_, **__: None  # It would take most of the time.

    def ask(self, positions: Positions) -> Answers:
        answers = self._harness.guarded(lambda: self._asker.ask(positions))
        self._harness.console.take()
        if answers and not self._harness.stop:
            return answers
        asked = len(positions[0]) - operator.length_hint(self._asker.turns_left)
        return Answers("", {}, self._harness.stop, asked - 1)

    def ask_block(self, which: tuple[int, int, int], start: int, stop: int) -> Answers:
        return self.ask([column[start:stop] for column in block(*which)])

    def _find(self, name: str) -> Any:
        first, dot, rest = name.partition(".")
        found = self._namespace.names.get(first)
        return operator.attrgetter(rest)(found) if dot and found is not None else found
