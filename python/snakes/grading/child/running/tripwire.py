"""Notices a submission that has `snakes` do its homework."""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

import snakes
from snakes.grading.facts.findings import FUNCTIONS, Finding
from snakes.grading.report import Report


def install(on_call: Callable[[], None]) -> None:
    """Has every public function and method of the package call `on_call` first."""

    def wired(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            on_call()
            return function(*args, **kwargs)

        return wrapper

    classes = set()
    for module in [module for name, module in sys.modules.items() if _is_ours(name)]:
        for name, value in list(vars(module).items()):
            if name.startswith("_") or not _is_ours(getattr(value, "__module__", None) or ""):
                continue
            if inspect.isroutine(value):
                setattr(module, name, wired(value))
            elif inspect.isclass(value):
                classes.add(value)
    for owner in classes:
        for name, member in list(vars(owner).items()):
            if not name.startswith("_") and inspect.isroutine(member):
                is_static = not (inspect.isfunction(member) or hasattr(member, "__objclass__"))
                method = wired(getattr(owner, name))
                setattr(owner, name, staticmethod(method) if is_static else method)

    # A file that checks itself would otherwise start graders without end.
    vars(snakes).update(check=_pretend_to_check, check_class=lambda *_, **__: [])


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == snakes.__name__ and not module.startswith("snakes.grading")


def _pretend_to_check(path_or_module: object, *, language: str = "en") -> Report:
    fine = Finding("pass")
    return Report("", "", True, float(len(FUNCTIONS)), fine, dict.fromkeys(FUNCTIONS, fine))
