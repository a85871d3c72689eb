"""A strategy from a student's file, which may also print, ask for input or start a game."""

import ast
import builtins
import contextlib
import inspect
import io
import operator
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from snakes.cli.errors import complain
from snakes.pig import parameters
from snakes.pig.functions import Rearranged
from snakes.pig.strategies import Strategy, as_strategy
from snakes.sandbox.guest.console import _forbid_input as forbid_input
from snakes.sandbox.guest.top_level import TopLevel

_MODULE_NAME = "strategy_file"
# A statement that prints more is taken for a game that never ends.
_MOST_LETTERS = 10**7


def load(path: Path, name: str, goal: int, order: Sequence[str] | None) -> Strategy:
    """Each warning becomes a line that names the file, and so does the error, a `ValueError`."""
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    notes: list[str] = []
    function = None
    with (
        _beside(path) as module,
        warnings.catch_warnings(record=True, action="default") as warned,
        _unattended(),
    ):
        try:
            notes = _run(path, vars(module))[:1]
            with contextlib.suppress(AttributeError):
                function = operator.attrgetter(name)(module)
            if callable(function):
                player = Rearranged(function, order, goal) if order else function
                strategy = as_strategy(name, player, goal)
        except (Exception, SystemExit, _Stopped) as error:
            problem = _in_one_line(error, path) + _hint(error, function)
            raise ValueError(". Before that, ".join([problem, *notes])) from error
        except KeyboardInterrupt as error:
            # Among the files of a class, this tells which one never ends.
            complain(f"stopped in {_place(error, path)}")
            raise
    if not callable(function):
        raise ValueError(". Before that, ".join([_lack_of(name, path, vars(module)), *notes]))
    for note in notes:
        complain(f"{note}, so that statement was skipped")
    for warning in warned:
        complain(f"{path}: warning: {warning.message}")
    return strategy


class _Stopped(BaseException):
    """Not an `Exception`, so that the file's own handlers let it through."""


def _run(path: Path, names: dict[str, Any]) -> list[str]:
    """One statement at a time, as the grader does. Gives the reason for each that stopped."""
    tree = ast.parse(path.read_bytes(), path)
    # A loop that asks until it likes the answer would swallow `_Stopped` for ever.
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler) and node.type is None:
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
    reasons = []
    for code in TopLevel(tree, ()).compiled(str(path)):
        try:
            with contextlib.redirect_stdout(_Nowhere()):
                exec(code, names)
        except (Exception, SystemExit, _Stopped) as error:
            reasons.append(_in_one_line(error, path))
    return reasons


def _place(error: BaseException, path: Path) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [f", line {line}" for frame, line in frames if frame.f_code.co_filename == str(path)]
    return f"{path}{''.join(lines[-1:])}"


def _in_one_line(error: BaseException, path: Path) -> str:
    kind = "" if isinstance(error, _Stopped) else f"{type(error).__name__}: "
    return f"{_place(error, path)}: {kind}{error}".removesuffix(": ")


def _hint(error: BaseException, function: Callable[..., object] | None) -> str:
    if function and (inspect.isclass(function) or parameters.names(function)[:1] == ["self"]):
        kind, _, method = getattr(function, "__qualname__", "Bot").partition(".")
        return f". For a method, put bot = {kind}() in the file, and name bot.{method or 'method'}"
    if isinstance(error, TypeError) and callable(function):
        try:
            inspect.signature(function).bind(0, 0, 1)
        except (TypeError, ValueError):
            return ". Say which it takes, as in --arguments own,turn"
    return ""


def _lack_of(name: str, path: Path, names: dict[str, Any]) -> str:
    found = [name for name, value in names.items() if inspect.isfunction(value)]
    problem = f"{path} has no function {name!r}" if name else f"write {path}:function"
    return f"{problem}; it has: {', '.join(found) or 'none'}"


class _Nowhere(io.TextIOWrapper):
    def __init__(self) -> None:
        super().__init__(io.BytesIO(), "utf-8")
        self._letters = 0

    def write(self, text: str) -> int:
        self._letters += len(text)
        if self._letters > _MOST_LETTERS:
            raise _Stopped("it prints without end")
        return len(text)


@contextlib.contextmanager
def _unattended() -> Iterator[None]:
    """Nobody reads, types or waits."""

    def refuse() -> NoReturn:
        raise _Stopped("it asks for input")

    before = builtins.input, sys.stdin, time.sleep
    forbid_input(refuse)
    time.sleep = lambda seconds: None
    try:
        with contextlib.redirect_stdout(_Nowhere()):
            yield
    finally:
        builtins.input, sys.stdin, time.sleep = before


@contextlib.contextmanager
def _beside(path: Path) -> Iterator[ModuleType]:
    """Lets a user's file import its neighbours, which the next file's must not be mistaken for."""
    folder, known, search = path.resolve().parent, set(sys.modules), sys.path.copy()
    sys.path.insert(0, str(folder))
    module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
    module.__file__ = str(path)
    try:
        yield module
    finally:
        sys.path[:] = search
        sys.modules.pop(_MODULE_NAME, None)
        for name in sys.modules.keys() - known:
            file, top = getattr(sys.modules[name], "__file__", None), name.partition(".")[0]
            if file and (Path(file).parent == folder or Path(file).is_relative_to(folder / top)):
                del sys.modules[name]
