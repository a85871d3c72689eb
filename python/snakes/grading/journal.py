"""The child's diary, one entry a line, and its only way to speak to the supervisor.

Work is done in steps. The child announces each call into the submission before making it, and
records what each step found. If it dies or has to be killed, the supervisor records that for the
open step and starts another child, which reads the journal and carries on after it.
"""

import base64
import pickle
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from snakes.grading.model.calls import Call
from snakes.grading.model.outcomes import Outcome
from snakes.grading.model.stops import Stop

Form: TypeAlias = Literal["file", "notebook", "live"]
"""A source file, the joined code cells of a notebook, or the packed functions of a module."""


class Workspace(NamedTuple):
    """The files of one submission's scratch folder."""

    root: Path
    form: Form

    @property
    def journal(self) -> Path:
        return self.root / "journal"

    @property
    def output(self) -> Path:
        return self.root / "output"

    @property
    def home(self) -> Path:
        """The submission's own folder and working directory, where none of our files lie."""
        return self.root / "home"

    @property
    def code(self) -> Path:
        return self.home / ("submission.pickle" if self.form == "live" else "submission.py")


@dataclass(frozen=True)
class Calling:
    """The student's code is running, and has `seconds` of CPU time until its next pulse."""

    step: Hashable
    seconds: float
    call: Call | None = None
    """None for a statement at the top level."""
    dice: tuple[int, ...] = ()
    stop: Stop | None = None
    """Why the harness is trying to end it."""

    # There is one for each of thousands of calls, and pickle is slow to name a class.
    def __reduce__(self) -> tuple[object, ...]:
        call = self.call and tuple(self.call)
        return _calling, (_pickled(self.step), self.seconds, call, self.dice, self.stop)


_pickled = lru_cache(maxsize=1, typed=True)(pickle.dumps)


def _calling(step: bytes, seconds: float, call: Any, *rest: Any) -> Calling:
    return Calling(pickle.loads(step), seconds, call and Call(*call), *rest)


@dataclass(frozen=True)
class Resting:
    """The time from here to the next call is the grader's own."""

    step: Hashable


@dataclass(frozen=True)
class Finished:
    step: Hashable
    found: object


@dataclass(frozen=True)
class Killed:
    """The one entry that the supervisor writes."""

    calling: Calling
    stop: Stop


@dataclass(frozen=True)
class Concluded:
    outcomes: Mapping[str, Outcome]


Entry: TypeAlias = Calling | Resting | Finished | Killed | Concluded


def encode(entry: Entry) -> bytes:
    # The first line break cuts off whatever a killed child left half written.
    return b"\n%b\n" % base64.b64encode(pickle.dumps(entry))


def decode(line: bytes) -> Entry | None:
    """None for a line that is blank, which is a mere sign of life, or cut short."""
    try:
        entry: Entry = pickle.loads(base64.b64decode(line))
    except (ValueError, EOFError, pickle.UnpicklingError):
        return None
    return entry


def last_entry(text: bytes) -> Entry | None:
    return next(filter(None, map(decode, reversed(text.splitlines()))), None)
