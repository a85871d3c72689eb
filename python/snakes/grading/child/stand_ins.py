"""Puts our correct functions in place of a submission's helpers."""

import contextlib
import inspect
from collections.abc import Callable, Collection, Iterator
from types import FunctionType
from typing import Any

from snakes.grading.child.harness import Harness
from snakes.grading.child.reference import OURS
from snakes.grading.child.repairs import ROLES

PARAMETERS = {
    "get_throw_total": (),
    "print_board": ("position", "length", "k"),
    "turn": ("position", "length", "k", "output"),
    "simulate_game": ("length", "k", "output"),
    "analyze_game": ("length", "k", "sim_count"),
}


@contextlib.contextmanager
def replaced(harness: Harness, names: Collection[str], used: set[str]) -> Iterator[None]:
    """Each name is a graded function's, or comes from `repairs`.

    Adds to `used` the graded function of each stand-in that gets called.
    """
    namespace = harness.namespace
    ours = dict(_stand_in(harness, name, used) for name in names)
    swaps = {id(namespace[name]): ours[name] for name in ours if callable(namespace.get(name))}

    # A helper may also be known by another name, or be the default of a parameter.
    ours |= {name: swaps[id(value)] for name, value in namespace.items() if id(value) in swaps}
    before = {name: namespace[name] for name in ours if name in namespace}
    defaults = {
        value: value.__defaults__
        for value in namespace.values()
        if isinstance(value, FunctionType) and value.__defaults__
    }
    namespace.update(ours)
    for function, values in defaults.items():
        function.__defaults__ = tuple(swaps.get(id(value), value) for value in values)
    try:
        yield
    finally:
        for function, values in defaults.items():
            function.__defaults__ = values
        for name, stand_in in ours.items():
            if namespace.get(name) is stand_in:
                del namespace[name]
                namespace.update({name: before[name]} if name in before else {})


def _stand_in(harness: Harness, wanted: str, used: set[str]) -> tuple[str, Callable[..., Any]]:
    name, function, role = wanted.split(":") if ":" in wanted else (wanted, wanted, "")
    correct = ROLES[function][role] if role else OURS[function]
    theirs: Any = harness.namespace.get(name)
    count = len(PARAMETERS[function])

    def stand_in(*args: Any, **kwargs: Any) -> Any:
        used.add(function)
        if kwargs or len(args) != count:
            # The caller relies on the student's own parameter names and defaults.
            with contextlib.suppress(TypeError, ValueError):
                bound = inspect.signature(theirs).bind(*args, **kwargs)
                bound.apply_defaults()
                args, kwargs = bound.args[:count], {}
        with harness.on_our_behalf(lambda: f"{name}({', '.join(map(repr, args))})"):
            return correct(*args, **kwargs)

    return name, stand_in
