"""A call of a graded function: what it should do, and what it did."""

from enum import Enum, auto
from typing import NamedTuple

from snakes.sandbox.guest.protocol import Behaviour, NonInteger, Value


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


def spelt(value: Value) -> str:
    """As Python shows it."""
    return value.shown if isinstance(value, NonInteger) else repr(value)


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
