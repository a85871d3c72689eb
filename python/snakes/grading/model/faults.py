"""A fault is a mistake together with what shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from snakes.grading.model.calls import Call
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import Cause, Place, Stop, Value

Details: TypeAlias = Mapping[str, int | str]
"""The fields of a symptom's sentence."""


class Returns(NamedTuple):
    value: Value


class Prints(NamedTuple):
    lines: tuple[str, ...]
    turn: int = 0
    """Which turn of a game the lines belong to, counted from 1."""
    difference: tuple[int, int] | None = None
    """The line and column of the first wrong character."""


Effect: TypeAlias = Returns | Prints | str
"""A text is shown as it is."""


class Quantity(Enum):
    TOTAL = auto()
    SQUARE = auto()
    TURNS = auto()
    TURNS_IN_ALL = auto()


class Relation(Enum):
    EQUAL = auto()
    ABOVE = auto()
    TWICE_IN_A_ROW = auto()


class Event(NamedTuple):
    """Something that was counted in a sample, such as a total above 30."""

    relation: Relation
    value: int
    chance: float
    seen: int
    tries: int


class Counts(NamedTuple):
    quantity: Quantity
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Fault:
    """Its message shows each part that it has."""

    symptom: Symptom
    call: Call | None = None
    dice: tuple[int, ...] = ()
    expected: tuple[Effect, ...] = ()
    got: tuple[Effect, ...] = ()
    details: Details = field(default_factory=dict)
    places: tuple[Place, ...] = ()
    """Where it happened, the innermost last."""
    column: int | None = None
    counts: Counts | None = None
    stop: Stop | None = None
    error: str = ""
    replaced: tuple[str, ...] = ()
    """The helpers whose stubs it takes to see it."""

    @property
    def mistake(self) -> str:
        return self.symptom.mistake


_SYMPTOM_OF_A_STOP = {
    **dict.fromkeys((Cause.ERROR, Cause.EXIT, Cause.PROCESS_ENDED, Cause.GARBLED), Symptom.CRASHES),
    **dict.fromkeys(
        (Cause.INPUT, Cause.USED_SNAKES, Cause.INVALID_CALL, Cause.TOO_SLOW), Symptom.IS_STOPPED
    ),
}


def stopped_call(stop: Stop, call: Call | None = None, dice: tuple[int, ...] = ()) -> Fault:
    symptom = _SYMPTOM_OF_A_STOP.get(stop.cause, Symptom.NEVER_ENDS)
    return Fault(symptom, call, dice, places=stop.places, stop=stop, error=stop.text)
