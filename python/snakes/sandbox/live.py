"""Packs the functions of a live module, such as a notebook's `__main__`, for a trusted guest."""

import io
import linecache
import marshal
import os
import pickle
import pkgutil
import random
import secrets
import sys
from collections.abc import Iterable, Mapping
from itertools import takewhile
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import numpy as np


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends `randint` and its kin by name: a copy would drag along a generator of its own."""

    def __init__(self, stream: io.BytesIO, blank_lines: Mapping[str, int]) -> None:
        super().__init__(stream)
        self._blank_lines = blank_lines
        self.dice_names = {
            id(value): f"{module.__name__}:{name}"
            for module in (random, secrets, np.random)
            for name, value in vars(module).items()
            if callable(value) and not name.startswith("_")
        }

    def reducer_override(self, value: object) -> Any:
        if id(value) in self.dice_names:
            return pkgutil.resolve_name, (self.dice_names[id(value)],)
        if type(value).__module__.partition(".")[0] == "snakes":
            # The guest has only a decoy of the package.
            return pkgutil.resolve_name, ("snakes:anything",)
        if type(value) is CodeType:
            # cloudpickle would drop its file's name, by which a message finds the line to show.
            moved = _moved_down(value, self._blank_lines.get(value.co_filename, 0))
            return marshal.loads, (marshal.dumps(moved),)
        if type(value) is random.SystemRandom:
            return random.SystemRandom, ()
        if type(value) is np.random.Generator:
            # The guest's own `default_rng` makes a generator that can be scripted.
            return np.random.default_rng, ()
        if type(value) is np.random.RandomState:
            return np.random.RandomState, ()
        return super().reducer_override(value)


def _moved_down(code: CodeType, lines: int) -> CodeType:
    constants = (_moved_down(c, lines) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_firstlineno=code.co_firstlineno + lines, co_consts=tuple(constants))


def _blank_lines_above(cell: str, module: ModuleType) -> int:
    """IPython drops those at the top of a cell before it counts, and the editor does not."""
    shell: Any = getattr(module, "get_ipython", lambda: None)()
    for typed in reversed(shell.history_manager.input_hist_raw) if shell else ():
        if shell.transform_cell(typed).rstrip() == cell.rstrip():
            return len(list(takewhile(str.isspace, typed.splitlines(keepends=True))))
    return 0


def pack(module: ModuleType, names: Iterable[str]) -> bytes:
    """Two pickles in a row: the name, import path and source lines, then the functions."""
    stream = io.BytesIO()
    files = {f.__code__.co_filename for f in vars(module).values() if isinstance(f, FunctionType)}
    # A notebook's cells are in no file, but in this cache.
    cells = {file: linecache.getlines(file) for file in files if not os.path.exists(file)}
    blank_lines = {
        file: _blank_lines_above("".join(lines), module) for file, lines in cells.items()
    }
    cells = {file: ["\n"] * blank_lines[file] + lines for file, lines in cells.items()}
    pickle.dump((module.__name__, sys.path, cells), stream)
    functions = {name: getattr(module, name) for name in names if hasattr(module, name)}
    # The guest could not import a module that was made by hand, though this process can.
    by_value = module.__spec__ is None and sys.modules.get(module.__name__) is module
    if by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Pickler(stream, blank_lines).dump(functions)
    except (TypeError, pickle.PicklingError) as error:
        raise ValueError(
            f"the functions of {module.__name__} use something that cannot be copied to another "
            f"process ({error}). Save them in a .py file and check that."
        ) from error
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
    return stream.getvalue()
