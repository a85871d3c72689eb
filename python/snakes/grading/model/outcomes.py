"""What the grader concludes about a function, or about the module around them."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from snakes.grading.model.calls import Example, Remark, Run
from snakes.grading.model.faults import Fault
from snakes.grading.model.side_by_side import SideBySide
from snakes.sandbox.guest.protocol import Dialect, Place


class Repair(NamedTuple):
    """A correct version of a private `helper`, which plays `role` for the graded `function`."""

    helper: str
    function: str
    role: str


@dataclass(frozen=True)
class Setup:
    """What a function is tried with."""

    stubs: frozenset[str] = frozenset()
    """The faulty helpers, which give way to ours."""
    repairs: frozenset[Repair] = frozenset()
    unscriptable: frozenset[str] = frozenset()
    """The right helpers that give way to ours only while the dice are scripted."""
    dialect: Dialect | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Passed:
    remarks: frozenset[Remark] = frozenset()
    stubs_called: frozenset[str] = frozenset()
    """The faulty helpers whose stubs it called."""
    repairs: frozenset[Repair] = frozenset()
    """Those that it needs beyond what its helpers need."""
    built_around: frozenset[str] = frozenset()
    """The faulty helpers that it works with only as they are."""
    is_scriptable: bool = True
    """It threw only scripted dice, and read them as meant."""
    dialect: Dialect | None = None


@dataclass(frozen=True)
class Refuted:
    """A trial showed that the function is wrong. Naming its mistake makes this `Failed`."""

    evidence: Run | Fault
    setup: Setup = Setup()
    passes_probes: bool = False
    """It got the plainest scripted calls right."""
    remarks: frozenset[Remark] = frozenset()
    stubs_called: frozenset[str] = frozenset()
    repairs: frozenset[Repair] = frozenset()
    dialect: Dialect | None = None
    suspect: Example | None = None
    """The first scripted call that went wrong."""
    is_in_dialect: bool = False
    """That call was scripted in the dialect."""
    rivals: tuple["Refuted", ...] = ()
    """Trials with fewer stubs that it failed too. One may show its own mistake better."""

    @property
    def dialect_used(self) -> Dialect | None:
        return self.dialect if self.is_in_dialect else None


@dataclass(frozen=True)
class Failed:
    fault: Fault
    blamed: tuple[Place, ...] = ()
    """The lines that are to blame, the likeliest first."""
    more: tuple["Failed", ...] = ()
    is_complete: bool = False
    """Edits at its lines, and at those of the further mistakes, make the function right."""
    example: SideBySide | None = None


@dataclass(frozen=True)
class Hung:
    """Like `Refuted`, but it had to be stopped, so that trying it again is slow."""

    fault: Fault
    setup: Setup = Setup()


@dataclass(frozen=True)
class NeedsLibrary:
    """Or something else that the guest lacks, which is named by its module."""

    library: str


@dataclass(frozen=True)
class Unsure:
    """It passes the plainest calls, and cannot be tried further until its helpers are right."""

    helpers: frozenset[str]


@dataclass(frozen=True)
class Imported:
    """The module is not at fault."""

    stubs_called: frozenset[str] = frozenset()
    """The faulty functions without which its demo works."""
    long_demo: Place | None = None
    missing_libraries: frozenset[str] = frozenset()


@dataclass(frozen=True)
class NotReached:
    """The module's outcome says why the function was not tried."""


@dataclass(frozen=True)
class Abandoned:
    """The grader could not finish."""

    error: str


TrialOutcome: TypeAlias = Passed | Refuted | Hung | NeedsLibrary
Outcome: TypeAlias = Passed | Failed | NeedsLibrary | Unsure | Imported | NotReached | Abandoned
