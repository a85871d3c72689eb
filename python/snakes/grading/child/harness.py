"""Calls into the submission, and turns anything but an ordinary return into a `Fault`."""

import contextlib
import dis
import importlib.util
import inspect
import math
import operator
import os
import reprlib
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FrameType
from typing import Any, NamedTuple, NoReturn, TypeVar

from snakes.grading.child import reference, tripwire
from snakes.grading.child.console import Output, forbid_input
from snakes.grading.child.dice import Dice
from snakes.grading.child.faults import Call, Fault, MissingLibrary, Refusal, quote, spell_dice
from snakes.grading.child.steps import Steps
from snakes.grading.journal import Workspace

# One call may take this much, and more for each turn that it has to play.
SECONDS, SECONDS_PER_TURN = 0.6, 0.001
DRAWS, DRAWS_PER_TURN = 200_000, 50
PULSE_SECONDS = 0.05
# Lets a recursive `simulate_game` play the longest scripted game.
RECURSION_LIMIT = 50_000

MUST_END = "The function must soon end with return. Look for a loop that never stops, or an exit."

T = TypeVar("T")
Value = int | str
"""A whole number, or the description of anything else."""


class Outcome(NamedTuple):
    value: Value
    text: str


class _Abort(BaseException):
    """Not an `Exception`, so that most handlers in the submission let it through."""


class Harness:
    def __init__(self, workspace: Workspace, steps: Steps) -> None:
        self.steps = steps
        self.namespace: dict[str, Any] = {}
        self.dice = Dice(self._on_excess, self._is_theirs)
        self.dice_taken = 0
        """How many of its scripted dice the last call threw."""
        self._output = Output(workspace.output)
        self._fault: Fault | None = None
        self._snakes_forbidden = False
        forbid_input(self._on_input)
        tripwire.install(self._on_snakes)
        time.sleep = lambda seconds: None
        # Loading a large library is progress, not a hang.
        sys.addaudithook(lambda event, _: steps.pulse() if event == "import" else None)

    def run(self, call: Call, dice: Sequence[int] = ()) -> Outcome:
        function = self.namespace[call.name]
        with self.dice.scripted(dice):
            try:
                value = self._graded(call, dice, lambda: _plain(function(*call.arguments)))
            finally:
                self.dice_taken = len(dice) - self.dice.faces_left
        return Outcome(value, self._output.take())

    def sample(self, call: Call, times: int, deadline: float) -> tuple[list[Value], str]:
        """The values of many calls and all their text. Past the CPU `deadline`, fewer will do."""
        function, arguments, dice = self.namespace[call.name], call.arguments, self.dice

        def repeat() -> list[Value]:
            values: list[Value] = []
            last_pulse = time.monotonic()
            while len(values) < times and not self._fault:
                dice.unscripted = 0
                value = function(*arguments)
                values.append(value if type(value) is int and 0 < value < 999 else _plain(value))
                if time.monotonic() - last_pulse > PULSE_SECONDS:
                    self.steps.pulse()
                    last_pulse = time.monotonic()
                    if cpu_seconds() > deadline:
                        break
            return values

        return self._graded(call, (), repeat), self._output.take()

    def execute(self, action: Callable[[], object], seconds: float) -> None:
        """Runs code from outside the functions, which may print and use `snakes` as it likes."""
        self.steps.announce("", "", seconds)
        self._guarded(action)
        self._output.take()

    @contextlib.contextmanager
    def on_our_behalf(self, description: Callable[[], str]) -> Iterator[None]:
        """Around a call that a stand-in makes to one of our own functions."""
        if not self.dice.script:
            self.dice.count_unscripted()
        forbidden, self._snakes_forbidden = self._snakes_forbidden, False
        try:
            yield
        except (TypeError, ValueError) as error:
            rule = f"The other functions must be called as the assignment describes them: {error}"
            self._abort(f"called {quote(description())}", quote(rule))
        finally:
            self._snakes_forbidden = forbidden

    def _graded(self, call: Call, dice: Sequence[int], action: Callable[[], T]) -> T:
        turns = max(len(dice), reference.mean_turns(call))
        self.dice.unscripted, self.dice.limit = 0, DRAWS + DRAWS_PER_TURN * turns
        self.steps.announce(str(call), spell_dice(dice), SECONDS + SECONDS_PER_TURN * turns)
        self._snakes_forbidden = True
        sys.setrecursionlimit(RECURSION_LIMIT)
        try:
            return self._guarded(action)
        except Fault as fault:
            if fault.is_deliberate and call.has_no_snake:
                raise Refusal from None
            fault.call = str(call)
            raise
        finally:
            self._snakes_forbidden, self.dice.limit = False, math.inf

    def _guarded(self, action: Callable[[], T]) -> T:
        self._fault = None
        try:
            result = action()
            if not self._fault:
                return result
        except BaseException as error:
            self._output.take()
            raise self._fault or self._explain(error) from None
        self._output.take()
        raise self._fault

    def _explain(self, error: BaseException) -> Exception:
        if isinstance(error, ModuleNotFoundError) and error.name:
            library = error.name.partition(".")[0]
            is_known = library.lower() in sys.stdlib_module_names - {library}
            if (
                not is_known
                and library not in sys.modules
                and not importlib.util.find_spec(library)
            ):
                return MissingLibrary(library)
        where = self._line(reversed(list(traceback.walk_tb(error.__traceback__))))
        if isinstance(error, SystemExit):
            rule = "A function must end with return: exit() ends the whole program."
            return Fault(f"called exit(){where}", rule)
        if isinstance(error, RecursionError):
            return Fault(f"kept calling itself until RecursionError{where}", MUST_END)
        summary = quote(traceback.format_exception_only(error)[0].strip())
        rule = "Valid arguments must not cause an error."
        return Fault(f"crashed{where} with {summary}", rule, is_deliberate=self._they_raised(error))

    def _they_raised(self, error: BaseException) -> bool:
        """Whether it comes from a `raise` or an `assert` of the submission's."""
        last = error.__traceback__
        while last and last.tb_next:
            last = last.tb_next
        if last is None or not self._is_theirs(last.tb_frame):
            return False
        return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"

    def _is_theirs(self, frame: FrameType) -> bool:
        return frame.f_globals is self.namespace

    def _line(self, innermost_first: Iterable[tuple[FrameType, int]]) -> str:
        lines = (line for frame, line in innermost_first if self._is_theirs(frame))
        return next((f" on line {line}" for line in lines), "")

    def _abort(self, got: str, rule: str, *, is_hang: bool = False) -> NoReturn:
        if not self._fault:
            where = self._line(traceback.walk_stack(inspect.currentframe()))
            self._fault = Fault(got + where, rule, is_hang=is_hang)
            # A bare `except` in a loop would swallow this until the supervisor steps in.
            self.steps.amend(got=self._fault.got, rule=rule)
        raise _Abort

    def _on_excess(self) -> NoReturn:
        got = f"was still going after {self.dice.unscripted // 1000:,},000 throws"
        self._abort(got, MUST_END, is_hang=True)

    def _on_input(self) -> NoReturn:
        self._abort("waited for input()", "The functions get all they need as arguments.")

    def _on_snakes(self) -> None:
        if self._snakes_forbidden:
            rule = "The five functions must be your own work. Use snakes only to check them."
            self._abort("used the snakes library", rule)


def cpu_seconds() -> float:
    """Of this process and of its children that have ended."""
    return sum(os.times()[:4])


def _plain(value: Any) -> Value:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        is_simple = isinstance(value, bool | float | str | list | tuple | dict | None)
        return quote(reprlib.repr(value)) if is_simple else f"a {quote(type(value).__name__)}"
    try:
        number = operator.index(value)
    except TypeError:
        return f"a {quote(type(value).__name__)}"
    return number if abs(number) < 10**18 else "a huge number"
