"""Prepares a library when the student's code imports it, so that no other child waits for it."""

import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def when_imported(library: str, prepare: Callable[[], None]) -> None:
    class Finder:
        def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
            if name != library:
                return None
            sys.meta_path.remove(self)
            spec = importlib.util.find_spec(name)
            sys.meta_path.insert(0, self)
            if spec and spec.loader:
                execute = spec.loader.exec_module

                def execute_and_prepare(module: ModuleType) -> None:
                    execute(module)
                    prepare()

                vars(spec.loader)["exec_module"] = execute_and_prepare
            return spec

    if library in sys.modules:
        prepare()
    else:
        sys.meta_path.insert(0, Finder())
