"""What the student's code finds when it imports: its own other files, and not our reference."""

import importlib.util
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from .harness import SNAKES, Harness
from .protocol import Cause, Stop


class HelperModules(MetaPathFinder, Loader):
    """The student's other files. One that is named like a standard module does not hide it."""

    def __init__(self, harness: Harness, files: Mapping[str, bytes]) -> None:
        self._namespace, self._files = harness.namespace, files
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
        exec(compile(self._files.get(file, b""), file, "exec", dont_inherit=True), vars(module))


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
        return self
