"""A fault is a mistake together with what shows it.

Each kind has its `mistake` id, and the `places` where it happened, the innermost last.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, NamedTuple, TypeAlias

from snakes.grading.model.calls import Call, Value
from snakes.grading.model.stops import Cause, Place, Stop
from snakes.grading.model.symptoms import Symptom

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


Effect: TypeAlias = Returns | Prints


@dataclass(frozen=True)
class WrongAnswer:
    symptom: Symptom
    call: Call
    dice: tuple[int, ...] = ()
    expected: tuple[Effect, ...] = ()
    got: tuple[Effect, ...] = ()
    details: Details = field(default_factory=dict)
    places: tuple[Place, ...] = ()

    @property
    def mistake(self) -> str:
        return self.symptom.mistake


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


@dataclass(frozen=True)
class WrongCounts:
    symptom: Symptom
    call: Call
    quantity: Quantity
    events: tuple[Event, ...]
    details: Details = field(default_factory=dict)
    places: ClassVar[tuple[Place, ...]] = ()

    @property
    def mistake(self) -> str:
        return self.symptom.mistake


@dataclass(frozen=True)
class StoppedCall:
    stop: Stop
    call: Call
    dice: tuple[int, ...] = ()

    @property
    def places(self) -> tuple[Place, ...]:
        return self.stop.places

    @property
    def mistake(self) -> str:
        match self.stop.cause:
            case Cause.ERROR | Cause.EXIT | Cause.PROCESS_ENDED:
                return "crash"
            case Cause.INPUT | Cause.USED_SNAKES | Cause.INVALID_CALL | Cause.TOO_SLOW:
                return "other"
        return "endless"


@dataclass(frozen=True)
class WrongParameters:
    mistake: ClassVar[str] = "parameters"
    expected: str
    got: str
    places: tuple[Place, ...] = ()


@dataclass(frozen=True)
class NoFunction:
    mistake: ClassVar[str] = "missing"
    places: ClassVar[tuple[Place, ...]] = ()
    signature: str
    similar_name: str = ""
    is_hidden_by_variable: bool = False


@dataclass(frozen=True)
class InvalidSyntax:
    mistake: ClassVar[str] = "syntax"
    python: str
    """The version that read the file."""
    error: str
    places: tuple[Place, ...] = ()
    column: int | None = None


@dataclass(frozen=True)
class InvalidEncoding:
    """With neither field, the file has zero bytes."""

    mistake: ClassVar[str] = "encoding"
    places: tuple[Place, ...] = ()
    error: str = ""


class StatementKind(Enum):
    IMPORT = auto()
    DEFINITION = auto()
    DEMO = auto()
    """It sets the file's own functions going."""
    OTHER = auto()


@dataclass(frozen=True)
class StoppedImport:
    mistake: ClassVar[str] = "runs-on-import"
    stop: Stop
    statement: Place
    kind: StatementKind

    @property
    def places(self) -> tuple[Place, ...]:
        return self.stop.places or (self.statement,)


CallFault: TypeAlias = WrongAnswer | WrongCounts | StoppedCall
Fault: TypeAlias = (
    CallFault | WrongParameters | NoFunction | InvalidSyntax | InvalidEncoding | StoppedImport
)
