"""`snakes.compare`: one call of a student's function beside the reference, in their own process."""

import contextlib
import dis
import inspect
import io
import random
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import FrameType
from typing import Any, NoReturn
from unittest import mock

import snakes
from snakes.common.arguments import shown
from snakes.grading.model.calls import spelt
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.model.side_by_side import Side, SideBySide
from snakes.grading.scripted_dice import NotADie, checked, showing
from snakes.sandbox.guest.console import without_clearing
from snakes.sandbox.guest.values import plain

# Many times what any sensible solution takes.
_STEPS, _STEPS_PER_DIE, _STEPS_PER_SQUARE = 100_000, 100, 50
_TRIES_WITHOUT_DICE = 10
# In Python 3.11, `while True: pass` is this one instruction, and begins no new line.
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
# Their lines are not counted, and stopping inside them could leave the dice scripted.
_OURS = ("snakes.", "contextlib", "random")


def compare(
    function: Callable[..., object], /, *arguments: Any, dice: Iterable[int] = (), **named: Any
) -> SideBySide:
    """Call your function and the reference with the same dice. In a script, `print` the result.

    Args:
        function: One of your five functions. Its name picks the reference.
        *arguments: What both are called with.
        dice: The faces that the die shows first. Random ones follow, the same for both.

    >>> import random
    >>> def turn(position, length, k, output):
    ...     return position + random.randint(1, 6)
    >>> snakes.compare(turn, 9, 42, 5, False, dice=[1])
    turn(9, 42, 5, False): they differ
    Dice: 1
      expected  | got
    > returns 1 | returns 10
               ^|          ^
    """
    name = getattr(function, "__name__", None)
    if not callable(function) or name not in FUNCTIONS:
        raise (ValueError if callable(function) else TypeError)(
            f"function must be one of {', '.join(FUNCTIONS)}, got {shown(name or function)}. "
            "Its arguments follow it, as in snakes.compare(turn, 9, 42, 5, False)"
        )
    if not isinstance(dice, Iterable):
        raise TypeError(f"dice must be a list of faces, such as [6, 4], got {shown(dice)}")
    reference = getattr(snakes, name)
    bound = inspect.signature(reference).bind(*arguments, **named)
    bound.apply_defaults()
    die, names = _Die(checked(dice)), getattr(function, "__globals__", {})

    with die.thrown_anew({}), contextlib.redirect_stdout(io.StringIO()) as output:
        expected = Side(spelt(reference(*bound.args)), output.getvalue())
    needed = die.thrown
    # A turn may put the whole board together, even if it does not print it.
    for_each_die = _STEPS_PER_DIE + _STEPS_PER_SQUARE * bound.arguments.get("length", 0)
    steps = _STEPS + for_each_die * (needed + 1)

    def theirs() -> Side:
        with die.thrown_anew(names):
            return _side(partial(function, *bound.args), steps)

    got = theirs()
    if needed and not die.thrown and any(theirs() != got for _ in range(_TRIES_WITHOUT_DICE)):
        raise ValueError(
            f"{name} gives other results each time without a die from `random`, so it cannot be "
            "given the reference's dice. snakes.check judges such a function by counting"
        )
    used = needed if got.error else max(needed, die.thrown)
    call = f"{name}({', '.join(map(repr, bound.args))})"
    return SideBySide(call, tuple(die.faces[:used]), expected, got)


class _Die:
    def __init__(self, faces: list[int]) -> None:
        self.faces, self.thrown = faces, 0
        self._bits = random.Random().getrandbits

    def thrown_anew(self, names: dict[str, Any]) -> contextlib.AbstractContextManager[None]:
        self.thrown = 0
        return showing(self._throw, names)

    def _throw(self) -> int:
        if self.thrown == len(self.faces):
            self.faces.append(self._bits(64) % 6 + 1)
        self.thrown += 1
        return self.faces[self.thrown - 1]


class _Stopped(BaseException):
    """Not an `Exception`, so that most of the student's handlers let it through."""


def _side(call: Callable[[], object], steps: int) -> Side:
    def ask(*_: object) -> NoReturn:
        raise _Stopped("it waits for input()")

    def skip(seconds: float) -> None:
        pass

    output, returned, error = io.StringIO(), None, None
    with (
        contextlib.redirect_stdout(output),
        mock.patch("builtins.input", ask),
        mock.patch.object(time, "sleep", skip),
    ):
        try:
            with _at_most(steps):
                returned = call()
        except _Stopped as stopped:
            error = str(stopped)
        except NotADie as refusal:
            raise ValueError(f"{refusal}. snakes.check judges such a die by counting") from None
        except (Exception, SystemExit) as raised:
            error = traceback.format_exception_only(raised)[0].strip()
    return Side(spelt(plain(returned)), without_clearing(output.getvalue()), error)


@contextlib.contextmanager
def _at_most(steps: int) -> Iterator[None]:
    """Stops the code within after so many lines."""
    left, earlier = steps, sys.gettrace()

    class Endless(_Stopped):
        # Raising ends the tracing. If a bare `except` has swallowed this, it must begin again.
        def __del__(self) -> None:
            frame = sys._getframe().f_back
            if left < 0 and frame and step(frame, "call", None):
                frame.f_trace = step
                sys.settrace(step)

    def step(frame: FrameType, event: str, _: object) -> Any:
        nonlocal left
        if event == "call":
            if frame.f_globals.get("__name__", "").startswith(_OURS):
                return None
            frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        elif event in ("line", "opcode") and (left := left - 1) < 0:
            raise Endless(
                f"it never ends: it was still on line {frame.f_lineno} after {steps:,} steps"
            )
        return step

    sys.settrace(step)
    try:
        yield
    finally:
        left = 0
        sys.settrace(earlier)
