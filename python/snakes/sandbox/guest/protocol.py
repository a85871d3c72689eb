"""The data that crosses between the host and the guest, as JSON.

A request is a method's name, and the arguments of each call of it. The reply is a list with the
results of the first calls, at least one. Each record below travels as a list of its fields.
"""

from enum import IntEnum, auto
from typing import NamedTuple, TypeAlias

MAX_OUTPUT_MB = 20
MAX_MEMORY_MB = 500
# Every confined guest starts at the same moment, so that its results can be cached.
START_OF_TIME_SECONDS = 1_700_000_000
# A trace ends after this many calls of helpers, and the rest runs at full speed.
MAX_HELPER_CALLS = 13_000


class Place(NamedTuple):
    """A line of the student's code."""

    function: str
    """Empty at the top level."""
    line: int
    code: str
    is_in_cell: bool = False
    """The line is counted within a cell of a running notebook, whose cells have no order."""


class Cause(IntEnum):
    ERROR = auto()
    EXIT = auto()
    RECURSION = auto()
    TOO_MANY_THROWS = auto()
    INPUT = auto()
    USED_SNAKES = auto()
    INVALID_CALL = auto()
    OUT_OF_TIME = auto()
    TOO_SLOW = auto()
    WAITING = auto()
    TOO_MUCH_MEMORY = auto()
    TOO_MUCH_OUTPUT = auto()
    PROCESS_ENDED = auto()
    GARBLED = auto()
    """The guest broke down, or its reply made no sense."""
    UNAVAILABLE = auto()
    """The code needs a library, or something else, that the guest lacks. That is no fault."""


class Stop(NamedTuple):
    """Why some code ended without returning."""

    cause: Cause
    amount: float = 0
    """The limit that was passed, in throws, seconds or MB; or the exit status."""
    places: tuple[Place, ...] = ()
    """Where it happened, after the line that led there if that is in another function."""
    text: str = ""
    """Python's own line about the error, the invalid call, or the library that is unavailable."""
    error_type: str = ""
    hidden_function: str = ""
    """One that could not be called, since a variable has its name."""
    name_under_main: str = ""
    """One that is undefined, since it is set only under `if __name__ == "__main__":`."""
    is_deliberate: bool = False
    """The error comes from a `raise` or an `assert` of the student's."""


# Loading.


class StatementKind(IntEnum):
    IMPORT = auto()
    DEFINITION = auto()
    DEMO = auto()
    """It sets the file's own functions going."""
    LOOP = auto()
    OTHER = auto()


class Statement(NamedTuple):
    """One at the top level of the file."""

    place: Place
    kind: StatementKind
    is_needed: bool
    """If not, it only plays, and sets nothing that the rest of the file uses."""


class Unreadable(NamedTuple):
    """Why Python cannot even start on a file. With no error and no place, it has zero bytes."""

    is_encoding: bool
    error: str = ""
    places: tuple[Place, ...] = ()
    column: int | None = None


class Outline(NamedTuple):
    python: str
    """The version that read the file."""
    statements: tuple[Statement, ...] = ()
    unreadable: Unreadable | None = None
    compiled: str = ""
    """For later guests alone to read. It is made before any of the student's code has run."""


class Function(NamedTuple):
    """What can be told of a function without calling it."""

    parameters: tuple[str, ...]
    takes_the_arguments: bool
    places: tuple[Place, ...]
    helpers: tuple[str, ...]
    """The private functions that it can reach."""
    graded_helpers: tuple[str, ...]
    """The graded ones that it names, itself or in those."""
    numbers: tuple[int, ...]
    """Those in all the code and data that it can reach."""
    may_need: str
    """A library for want of which something that it uses may have been left unfinished."""


class Absence(IntEnum):
    UNDEFINED = auto()
    VARIABLE = auto()
    UNDER_MAIN = auto()
    NESTED = auto()
    UNAVAILABLE = auto()


class NoFunction(NamedTuple):
    absence: Absence
    name: str = ""
    """A similar one that is defined, or the library that is unavailable."""
    places: tuple[Place, ...] = ()


class Stub(NamedTuple):
    """Correct code in place of one of the student's functions."""

    name: str
    source: str
    """It defines `stub`."""
    parameters: int


# Calling.

Tape: TypeAlias = list[tuple[str, str]]
"""Random draws in order: what was asked for, and what came, in a form that only a guest reads."""
Dialect: TypeAlias = list[Tape]
"""The draws that make a die show each face, where it reads them in a way of its own."""


class Request(NamedTuple):
    """A call of a function, and what the die shows first."""

    function: str
    arguments: tuple[int, ...]
    max_draws: int
    """Of those that come after the script."""
    faces: tuple[int, ...] = ()
    dialect: Dialect | None = None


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


# Editing.

CUT_SHORT = "CutShort"
"""The `error_type` of a call that ran out of steps."""


class Step(NamedTuple):
    """A line as it ran once, with what the graded helpers did for it."""

    place: Place
    printed: str
    dice: int


OUTPUT = "output"
"""What is printed, as a variable."""


def result_of(function: str) -> str:
    """What it returns, as a variable."""
    return f"{function}()"


class Dependence(NamedTuple):
    """The variables of one statement, or of the test at its head."""

    function: str
    first_line: int
    last_line: int
    reads: list[str]
    sets: list[str]
    guards: list[str]
    """Those that are set under the test."""
    only_passes_on: bool


class Candidate(NamedTuple):
    """An edit that the guest can try."""

    number: int
    rank: int
    """The lower, the likelier it is that the student slipped in just this way."""
    places: tuple[Place, ...]
    size: int
    """The lines that must be compiled for it."""


class Survey(NamedTuple):
    """A wrong call, followed line by line."""

    steps: tuple[Step, ...]
    endless_loop: tuple[Place, ...]
    """If the call was cut short, the loop that it was in."""
    candidates: tuple[Candidate, ...]
    dependences: tuple[Dependence, ...]


# Strategies for Pig.


class Parameter(NamedTuple):
    name: str
    """With a star if it takes any number of arguments."""
    default: str = ""
    """As it is written, if it is a number or None, and `...` for any other."""
    is_keyword_only: bool = False


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    is_class: bool
    uses: list[str]
    """The globals that it can reach."""


class Answer(NamedTuple):
    """A value that a strategy returned."""

    shown: str
    names: tuple[str, ...]
    """Its text, or what it is called."""
    truth: bool | None
    """If it equals True or False."""
    is_false: bool
    """To Python's `if`."""


class Answers(NamedTuple):
    letters: str
    """One for each position, unless there is a stop."""
    legend: dict[str, Answer]
    stop: Stop | None = None
    stopped_at: int = 0
    """The index of the position."""
