"""Calls into the submission, and describes whatever the call did."""

import contextlib
import dis
import importlib.util
import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from snakes.grading.child.running import tripwire
from snakes.grading.child.running.console import Output, forbid_input
from snakes.grading.child.running.dice import Dice, Ledger, Script
from snakes.grading.child.running.namespace import Namespace
from snakes.grading.child.running.seal import Seal
from snakes.grading.child.running.tracing import SLOWDOWN, Tracer
from snakes.grading.child.running.values import plain
from snakes.grading.model.calls import Behaviour, Call, Value
from snakes.grading.model.stops import Cause, Stop
from snakes.grading.steps import Steps

# One call may take this much, and more for each turn that it has to play.
SECONDS, SECONDS_PER_TURN = 0.6, 0.001
DRAWS, DRAWS_PER_TURN = 200_000, 50
PULSE_SECONDS = 0.05
# Lets a recursive `simulate_game` play the longest scripted game.
RECURSION_LIMIT = 50_000

T = TypeVar("T")


class MissingLibrary(Exception):
    """The code needs a library that this machine lacks, so nothing can be said about it."""

    def __init__(self, library: str) -> None:
        self.library = library


class _Abort(BaseException):
    """Not an `Exception`, so that most handlers in the submission let it through."""


class Harness:
    def __init__(self, output: Path, steps: Steps) -> None:
        self.steps = steps
        self.namespace = Namespace()
        self.dice = Dice(self._on_excess, self.namespace)
        self.output = Output(output)
        self._stop: Stop | None = None
        self._seal: Seal | None = None
        self._snakes_forbidden = False
        forbid_input(lambda: self._abort(Stop(Cause.INPUT)))
        tripwire.install(self._on_snakes)
        time.sleep = lambda seconds: None
        # Loading a large library is progress, not a hang.
        sys.addaudithook(lambda event, _: steps.pulse() if event == "import" else None)

    def run(self, call: Call, turns: float, ledger: Ledger) -> Behaviour:
        """The call should play about so many `turns`."""
        function, arguments = self.namespace.names[call.function], call.arguments
        return self._graded(call, turns, ledger, lambda: plain(function(*arguments)))

    def trace(self, call: Call, turns: float, script: Script, helpers: list[str]) -> Behaviour:
        """The same with a `Trace`, which notes the calls of the `helpers`."""
        function, ledger = self.namespace.names[call.function], Ledger(script)
        tracer = Tracer(self.namespace.names, helpers, ledger)

        def traced() -> Value:
            with tracer.following():
                returned = function(*call.arguments)
            return plain(returned)

        return self._graded(call, turns, ledger, traced, SLOWDOWN)._replace(trace=tracer.trace())

    def follow(self, call: Call, ledger: Ledger, on_step: Callable[..., Any]) -> Behaviour:
        """The same under a trace function. Most such calls go wrong, so none is explained."""
        function = self.namespace.names[call.function]

        def followed() -> Value:
            sys.settrace(on_step)
            try:
                return plain(function(*call.arguments))
            except BaseException as error:
                kind, is_deliberate = type(error).__name__, self._they_raised(error)
                self._stop = Stop(Cause.ERROR, error_type=kind, is_deliberate=is_deliberate)
                return None
            finally:
                sys.settrace(None)

        return self._graded(call, 1, ledger, followed)

    def sample(
        self, call: Call, turns: float, times: int, deadline: float
    ) -> tuple[list[int], Behaviour]:
        """The whole numbers that many calls return, and their behaviour together.

        Any other value is the last one. Past the CPU `deadline`, fewer calls will do.
        """
        function, arguments, ledger = self.namespace.names[call.function], call.arguments, Ledger()
        numbers: list[int] = []

        def repeat() -> Value:
            last_pulse = time.monotonic()
            while len(numbers) < times and not self._stop:
                ledger.unscripted = 0
                value = function(*arguments)
                if type(value) is not int or not 0 < value < 999:
                    value = plain(value)
                    if not isinstance(value, int):
                        return value
                numbers.append(value)
                if time.monotonic() - last_pulse > PULSE_SECONDS:
                    self.steps.pulse()
                    last_pulse = time.monotonic()
                    if cpu_seconds() > deadline:
                        break
            return numbers[-1]

        return numbers, self._graded(call, turns, ledger, repeat)

    def execute(self, action: Callable[[], object], seconds: float) -> Stop | None:
        """Runs code from outside the functions, which may print and use `snakes` as it likes."""
        self.steps.announce(seconds)
        sys.setrecursionlimit(RECURSION_LIMIT)
        try:
            return self._guarded(action)[2]
        finally:
            self.reclaim_output()

    def seal(self) -> None:
        """From now on no call can touch a file, a process or the network."""
        self._seal = self._seal or Seal()

    def reclaim_output(self) -> None:
        """Forgets what has been printed, and undoes any redirection."""
        self.output.take()
        self.output.reclaim()

    @contextlib.contextmanager
    def on_our_behalf(self, description: Callable[[], str]) -> Iterator[None]:
        """Around a call that a stand-in makes to one of our own functions."""
        self.dice.count_our_call()
        forbidden, self._snakes_forbidden = self._snakes_forbidden, False
        try:
            yield
        except (TypeError, ValueError):
            self._abort(Stop(Cause.INVALID_CALL, text=description()))
        finally:
            self._snakes_forbidden = forbidden

    def _graded(
        self, call: Call, turns: float, ledger: Ledger, action: Callable[[], Value], slack: int = 1
    ) -> Behaviour:
        turns = max(turns, len(ledger.script.faces))
        ledger.limit = DRAWS + DRAWS_PER_TURN * turns
        self.steps.announce(slack * (SECONDS + SECONDS_PER_TURN * turns), call, ledger.script.faces)
        sealed = partial(self._seal.around, action) if self._seal else action
        self._snakes_forbidden = True
        sys.setrecursionlimit(RECURSION_LIMIT)
        try:
            with self.dice.kept_in(ledger):
                value, text, stop = self._guarded(sealed)
        finally:
            self._snakes_forbidden = False
        return Behaviour(value, text, ledger.draws(), stop)

    def _guarded(self, action: Callable[[], T]) -> tuple[T | None, str, Stop | None]:
        self._stop = value = None
        try:
            value = action()
        except BaseException as error:
            self._stop = self._stop or self._explain(error)
        finally:
            text = self.output.take()
        return (None, "", self._stop) if self._stop else (value, text, None)

    def _explain(self, error: BaseException) -> Stop:
        # Reading a deep traceback takes time that is not the call's.
        self.steps.pulse()
        if library := self._library_behind(error):
            raise MissingLibrary(library)
        places = self.namespace.places_of(error)
        if isinstance(error, SystemExit):
            return Stop(Cause.EXIT, places=places)
        if isinstance(error, RecursionError):
            return Stop(Cause.RECURSION, RECURSION_LIMIT, places)
        return Stop(
            Cause.ERROR,
            places=places,
            text=traceback.format_exception_only(error)[0].strip(),
            error_type=type(error).__name__,
            hidden_function=self.namespace.function_hidden_in(error),
            is_deliberate=self._they_raised(error),
        )

    def _library_behind(self, error: BaseException) -> str | None:
        if type(error) is NameError:
            return self.namespace.library_for(error.name or "")
        if not isinstance(error, ModuleNotFoundError) or not error.name:
            return None
        library = error.name.partition(".")[0]
        is_misspelt = library.lower() in sys.stdlib_module_names - {library}
        if is_misspelt or library in sys.modules or importlib.util.find_spec(library):
            return None
        return library

    def _they_raised(self, error: BaseException) -> bool:
        last = error.__traceback__
        while last and last.tb_next:
            last = last.tb_next
        if last is None or not self.namespace.owns(last.tb_frame):
            return False
        return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"

    def _abort(self, stop: Stop) -> NoReturn:
        if not self._stop:
            places = self.namespace.places_now()
            # A helper that happens to be throwing is not where an endless loop is.
            self._stop = stop._replace(
                places=places[:1] if stop.cause == Cause.TOO_MANY_THROWS else places
            )
            # A bare `except` in a loop would swallow this until the supervisor steps in.
            self.steps.announce_stop(self._stop)
        raise _Abort

    def _on_excess(self, draws: int) -> NoReturn:
        self._abort(Stop(Cause.TOO_MANY_THROWS, draws // 1000 * 1000))

    def _on_snakes(self) -> None:
        if self._snakes_forbidden:
            self._abort(Stop(Cause.USED_SNAKES))


def cpu_seconds() -> float:
    """Of this process and of its children that have ended."""
    return sum(os.times()[:4])
