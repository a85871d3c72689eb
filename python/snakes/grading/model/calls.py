"""A call of a graded function: what it should do, and what it did."""

from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from snakes.grading.model.stops import Place, Stop


class Call(NamedTuple):
    """A parameter that the function lacks keeps its default."""

    function: str
    position: int = 0
    length: int = 0
    k: int = 0
    output: bool | None = None
    sim_count: int = 0

    @property
    def arguments(self) -> tuple[int, ...]:
        return tuple(value for value in self[1:] if value or value is False)

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(str, self.arguments))})"


class Example(NamedTuple):
    """A call with its dice, and what it must return and print."""

    call: Call
    dice: tuple[int, ...]
    value: int | None
    text: str


Tape: TypeAlias = list[tuple[str, Any]]
"""Random draws in order: what was asked for, and what came."""
Dialect: TypeAlias = dict[int, Tape]
"""The draws that make a die show each face, where it reads them in a way of its own."""


class NonInteger(NamedTuple):
    """A returned value that is neither a whole number nor None."""

    shown: str
    text: str
    """What printing it, or each of its items, would give."""


Value: TypeAlias = int | NonInteger | None


class Seeding(NamedTuple):
    seed: str
    places: tuple[Place, ...]


class Draws(NamedTuple):
    """How a call used chance."""

    scripted: int = 0
    """The dice that it took from the script."""
    unscripted: int = 0
    may_be_weighted: bool = False
    """Some draw could hide a slight bias that scripts would not show."""
    seeding: Seeding | None = None


class HelperCall(NamedTuple):
    function: str
    arguments: tuple[Value, ...]
    value: Value
    places: tuple[Place, ...]
    """The line that made it, unless a library did."""


class Trace(NamedTuple):
    """What only a slow, close look at a call shows."""

    helper_calls: tuple[HelperCall, ...] = ()
    """Those that it made itself."""
    misread_dice: int = 0
    """Scripted faces that no function was seen to return."""
    used_a_generator: bool = False


class Behaviour(NamedTuple):
    """What one call did."""

    value: Value = None
    text: str = ""
    draws: Draws = Draws()
    stop: Stop | None = None
    trace: Trace = Trace()

    @property
    def used_chance(self) -> bool:
        return bool(self.draws.scripted or self.draws.unscripted or self.trace.used_a_generator)


class Remark(Enum):
    """A harmless difference from the reference."""

    TRAILING_SPACES = auto()
    BLANK_LINES = auto()
    NO_ROW_OF_ZEROS = auto()
    NO_DECIMAL_POINT = auto()
    NO_NEWLINE_AFTER_AVERAGE = auto()
    REFUSES_NO_SNAKES = auto()


class Run(NamedTuple):
    """A behaviour, held against its example."""

    example: Example
    behaviour: Behaviour
    dice: tuple[int, ...] | None
    """Those that the function threw, or None if they are unknown and the example's are made up."""
    is_right: bool
    remarks: frozenset[Remark] = frozenset()

    @property
    def call(self) -> Call:
        return self.example.call
