"""The ways in which a student's code can end without returning."""

from enum import Enum, auto
from typing import NamedTuple


class Place(NamedTuple):
    """A line of the student's code."""

    function: str
    """Empty at the top level."""
    line: int
    code: str
    is_in_cell: bool = False
    """The line is counted within a cell of a running notebook, whose cells have no order."""


class Cause(Enum):
    # The harness sees these.
    ERROR = auto()
    EXIT = auto()
    RECURSION = auto()
    TOO_MANY_THROWS = auto()
    INPUT = auto()
    USED_SNAKES = auto()
    INVALID_CALL = auto()
    # The supervisor sees these.
    OUT_OF_TIME = auto()
    TOO_SLOW = auto()
    WAITING = auto()
    TOO_MUCH_MEMORY = auto()
    TOO_MUCH_OUTPUT = auto()
    PROCESS_ENDED = auto()
    OUT_OF_WALL_TIME = auto()


class Stop(NamedTuple):
    cause: Cause
    amount: float = 0
    """The limit that was passed, in throws, seconds or MB; or the exit status."""
    places: tuple[Place, ...] = ()
    """Where it happened, after the line that led there if that is in another function."""
    text: str = ""
    """Python's own line about the error, or the invalid call."""
    error_type: str = ""
    hidden_function: str = ""
    """One that could not be called, since a variable has its name."""
    is_deliberate: bool = False
    """The error comes from a `raise` or an `assert` of the student's."""
