"""What the student's code finds when it imports: its own other files, and not our reference."""

import ast
import builtins
import importlib.util
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from .harness import Harness
from .namespace import ANY_NAME, SNAKES
from .protocol import Cause, Stop
from .top_level import TopLevel, bound_by


class HelperModules(MetaPathFinder, Loader):
    """The student's other files. One that is named like a standard module does not hide it."""

    def __init__(self, harness: Harness, files: Mapping[str, bytes], graded: Sequence[str]) -> None:
        self._harness, self._namespace = harness, harness.namespace
        self._files, self._graded = files, graded
        self._imported: list[str] = []

    def forget(self) -> None:
        while self._imported:
            sys.modules.pop(self._imported.pop(), None)

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        path = name.replace(".", "/")
        is_package = any(file.startswith(f"{path}/") for file in self._files)
        file = f"{path}/__init__.py" if is_package else f"{path}.py"
        if name.partition(".")[0] in sys.stdlib_module_names:
            return None
        if not (is_package or file in self._files):
            return None
        return ModuleSpec(name, self, origin=file, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        file = str(module.__spec__ and module.__spec__.origin)
        module.__file__ = os.path.abspath(file)
        self._imported.append(module.__name__)
        self._namespace.helper_modules.append(vars(module))
        top = TopLevel(ast.parse(self._files.get(file, b""), file), self._graded)
        only_playing = top.only_playing()
        # As in the main file, one bad line costs no more. The first becomes the import's stop.
        for statement, code in zip(top.statements, top.compiled(file), strict=True):
            if statement not in only_playing:
                self._execute(statement, code, vars(module))

    def _execute(self, statement: ast.stmt, code: CodeType, names: dict[str, Any]) -> None:
        harness = self._harness
        earlier, harness.stop = harness.stop, None
        try:
            exec(code, names)
        except BaseException as error:
            stop = harness.stop = harness.stop or harness.explain(error)
            if stop.cause in (Cause.UNAVAILABLE, Cause.USED_SNAKES):
                self._namespace.do_without(names, bound_by(statement), stop.text or SNAKES)
                if stop.text and not isinstance(statement, ast.Import | ast.ImportFrom):
                    self._namespace.unfinished[ANY_NAME] = stop.text
                harness.stop = None
        harness.stop = earlier or harness.stop


def watch_imports(harness: Harness) -> None:
    """Code that catches the error of a missing library goes on as it never would for its author."""
    real = builtins.__import__

    def watched(name: str, globals: Any = None, *more: Any, **named: Any) -> ModuleType:
        try:
            return real(name, globals, *more, **named)
        except ImportError as error:
            is_theirs = any(globals is names for names in harness.namespace.all())
            if is_theirs and (library := harness.unavailable(error)):
                if harness.is_in_a_call:
                    harness.abort(Stop(Cause.UNAVAILABLE, text=library))
                if _is_in_a_try(sys._getframe(1)):
                    harness.namespace.unfinished[ANY_NAME] = library
            raise

    vars(builtins)["__import__"] = watched


def _is_in_a_try(frame: FrameType) -> bool:
    """A statement at the top level is compiled alone, so any handler in its code is around it."""
    return bool(frame.f_code.co_exceptiontable) or frame.f_code.co_name != "<module>"


class SnakesDecoy(MetaPathFinder, Loader):
    """A `snakes` in which every name exists, and any call stops the code that makes it."""

    def __init__(self, harness: Harness, public_names: Sequence[str]) -> None:
        self._anything = _Anything(lambda: harness.abort(Stop(Cause.USED_SNAKES)))
        self._public_names = list(public_names)

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        if name.partition(".")[0] != SNAKES:
            return None
        return importlib.util.spec_from_loader(name, self, is_package=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(
            __getattr__=self._anything.__getattr__, __all__=self._public_names, __version__=""
        )


class _Anything:
    def __init__(self, on_call: Callable[[], NoReturn]) -> None:
        self._on_call = on_call

    def __call__(self, *_: object, **__: object) -> NoReturn:
        self._on_call()

    def __getattr__(self, name: str) -> "_Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return _Anything(self._on_call)
