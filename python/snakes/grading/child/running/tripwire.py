"""Notices a submission that has `snakes` do its homework."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import snakes
from snakes import _native
from snakes.grading.model.findings import FUNCTIONS


def install(on_call: Callable[[], None]) -> None:
    """Has all that the native module does, and so every rule of the game, call `on_call` first."""

    def wired(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            on_call()
            return function(*args, **kwargs)

        return wrapper

    classes = filter(inspect.isclass, vars(_native).values())
    for owner in (snakes, _native, *classes):
        for name, member in list(vars(owner).items()):
            if not name.startswith("_") and inspect.isroutine(member):
                function = wired(getattr(owner, name))
                is_static = isinstance(member, staticmethod)
                setattr(owner, name, staticmethod(function) if is_static else function)

    # A file that checks itself would otherwise start graders without end.
    vars(snakes).update(check=_pretend_to_check, check_class=lambda *_, **__: [])


def _pretend_to_check(path_or_module: object, *, language: str = "en") -> object:
    fine = snakes.Finding("pass")
    return snakes.Report("", "", True, float(len(FUNCTIONS)), fine, dict.fromkeys(FUNCTIONS, fine))
