"""Calls into the student's code, and describes whatever the call did."""

import errno
import importlib.util
import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn, TypeVar

from .console import Console
from .dice import Dice, Ledger
from .namespace import SNAKES, Namespace
from .numpy_dice import take_over_numpy
from .protocol import MAX_MEMORY_MB, Behaviour, Cause, Stop, Tape, Value
from .tracing import Tracer
from .values import plain

# A call may go deeper for each scripted die, so that a recursive game can be a long one.
DEPTH, DEPTH_PER_DIE, MAX_DEPTH = 5000, 4, 50_000
_MOST_SWALLOWED_ABORTS = 50
_MAX_ERROR_LETTERS = 1000
_MAX_LETTERS_BEFORE_A_STOP = 10_000
# A confined guest has only a part of these modules.
_PARTIAL_MODULES = ("os", "signal", "socket", "select", "tqdm", "IPython")

T = TypeVar("T")


class Abort(BaseException):
    """Not an `Exception`, so that most of the student's handlers let it through."""


class Harness:
    """Each call is a `Request`: whole, or as its fields."""

    def __init__(self, give_up: Callable[[Stop], NoReturn], *, is_confined: bool) -> None:
        self.stop: Stop | None = None
        """Why the last call ended, if it did not return."""
        self.is_in_a_call = False
        self.namespace = Namespace()
        self.dice = Dice(self._on_excess, self.namespace)
        self.console = Console(self.abort, is_confined=is_confined)
        self._give_up, self._is_confined, self._aborts = give_up, is_confined, 0
        if not is_confined:
            take_over_numpy(self.dice)

    def run(self, function: str, arguments: Any, *script: Any) -> Behaviour:
        call = self.namespace.names.get(function, _deleted)
        return self.described(lambda: plain(call(*arguments)), Ledger(*script))

    def record(
        self, function: str, arguments: Any, max_draws: int, *_: Any
    ) -> tuple[Behaviour, Tape]:
        """With the draws that the call made."""
        tape: Tape = []
        return self.run(function, arguments, max_draws, (), None, tape), tape

    def trace(self, request: Any, helpers: list[str]) -> Behaviour:
        """With a `Trace`, which notes the calls of the `helpers`."""
        function, arguments, *script = request
        call, ledger = self.namespace.names.get(function, _deleted), Ledger(*script)
        tracer = Tracer(self.namespace, helpers, ledger)

        def traced() -> Value:
            with tracer.following():
                returned = call(*arguments)
            return plain(returned)

        return self.described(traced, ledger)._replace(trace=tracer.trace())

    def sample(self, request: Any, times: int) -> tuple[list[int], Behaviour]:
        """The whole numbers that many calls return, and their behaviour together.

        Any other value is the last one.
        """
        function, arguments, *script = request
        call, ledger = self.namespace.names.get(function, _deleted), Ledger(*script)
        numbers: list[int] = []

        def repeat() -> Value:
            for _ in range(times):
                ledger.unscripted = 0
                value = call(*arguments)
                if type(value) is not int or not 0 < value < 999 or self.stop:
                    value = plain(value)
                    if self.stop or not isinstance(value, int):
                        return value
                numbers.append(value)
            return numbers[-1]

        return numbers, self.described(repeat, ledger)

    def described(self, action: Callable[[], Value], ledger: Ledger) -> Behaviour:
        outside, self.dice.ledger = self.dice.ledger, ledger
        self.is_in_a_call = True
        value = self.guarded(action)
        self.dice.ledger, text = outside, self.console.take()
        if self.stop:
            return Behaviour(None, text[:_MAX_LETTERS_BEFORE_A_STOP], ledger.draws(), self.stop)
        return Behaviour(value, text, ledger.draws())

    def guarded(self, action: Callable[[], T]) -> T | None:
        """What the student's code returns. If it does not, `stop` says why."""
        self.stop, self._aborts = None, 0
        sys.setrecursionlimit(min(DEPTH + DEPTH_PER_DIE * len(self.dice.ledger.faces), MAX_DEPTH))
        try:
            return action()
        except MemoryError:
            # The hoard may be in a global, and then nothing more can be done here.
            self._give_up(Stop(Cause.TOO_MUCH_MEMORY, MAX_MEMORY_MB))
        except BaseException as error:
            self.is_in_a_call = False
            self.stop = self.stop or self.explain(error)
            return None
        finally:
            self.is_in_a_call = False

    def abort(self, stop: Stop) -> NoReturn:
        """Ends the call from within."""
        if not self.stop:
            places = self.namespace.places_now()
            # A helper that happens to be throwing or printing is not where an endless loop is.
            is_a_loop = stop.cause in (Cause.TOO_MANY_THROWS, Cause.TOO_MUCH_OUTPUT)
            self.stop = stop._replace(places=places[:1] if is_a_loop else places)
        self._aborts += 1
        # A bare `except` in a loop would swallow these for ever.
        if self._aborts > _MOST_SWALLOWED_ABORTS:
            self._give_up(self.stop)
        raise Abort

    def _on_excess(self, draws: int) -> NoReturn:
        self.abort(Stop(Cause.TOO_MANY_THROWS, draws // 1000 * 1000))

    def explain(self, error: BaseException) -> Stop:
        namespace = self.namespace
        places = namespace.places_of(error)
        if library := self.unavailable(error):
            cause = Cause.USED_SNAKES if library == SNAKES else Cause.UNAVAILABLE
            return Stop(cause, places=places, text=library * (library != SNAKES))
        if isinstance(error, SystemExit):
            return Stop(Cause.EXIT, places=places)
        if isinstance(error, RecursionError):
            return Stop(Cause.RECURSION, places=places)
        if isinstance(error, SyntaxError):
            text = f"{type(error).__name__}: {error}"
        else:
            text = traceback.format_exception_only(error)[0].strip()
        undefined = (error.name or "") if type(error) is NameError else ""
        return Stop(
            Cause.ERROR,
            places=places,
            text=text[:_MAX_ERROR_LETTERS],
            error_type=type(error).__name__,
            hidden_function=namespace.function_hidden_in(error),
            name_under_main=undefined and undefined * (undefined in namespace.under_main()),
            is_deliberate=namespace.is_raised_on_purpose(error),
        )

    def unavailable(self, error: BaseException) -> str:
        """The library for want of which the error was raised, if any."""
        match error:
            case NameError() if type(error) is NameError:
                return self.namespace.library_for(error.name or "")
            case ModuleNotFoundError(name=str(name)):
                library = name.partition(".")[0]
                if self._is_confined and library in _PARTIAL_MODULES:
                    return name
                is_misspelt = library.lower() in sys.stdlib_module_names - {library}
                if is_misspelt or library in sys.modules or importlib.util.find_spec(library):
                    return ""
                return library.lstrip("_")
            case _ if not self._is_confined:
                return ""
            case RuntimeError(args=("can't start new thread",)):
                return "threading"
            case OSError(errno=errno.ENOTSUP):
                return "subprocess"
            case AttributeError(obj=ModuleType(__name__=name), name=attribute):
                return f"{name}.{attribute}" * (name.partition(".")[0] in _PARTIAL_MODULES)
            case ImportError(name=str(name)):
                return name * (name.partition(".")[0] in _PARTIAL_MODULES)
        return ""


def _deleted(*_: object) -> NoReturn:
    raise NameError("the function has been deleted")
