"""Puts other functions in place of a submission's own, for a while."""

import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from types import FunctionType
from typing import Any


@contextlib.contextmanager
def swapped(names: dict[str, Any], others: Mapping[str, Callable[..., Any]]) -> Iterator[None]:
    swaps = {id(names[name]): others[name] for name in others if callable(names.get(name))}
    # A helper may also be known by another name, or be the default of a parameter.
    others = {**others, **{name: swaps[id(v)] for name, v in names.items() if id(v) in swaps}}
    before = {name: names[name] for name in others if name in names}
    defaults = {
        value: value.__defaults__
        for value in names.values()
        if isinstance(value, FunctionType) and value.__defaults__
    }
    names.update(others)
    for function, values in defaults.items():
        function.__defaults__ = tuple(swaps.get(id(value), value) for value in values)
    try:
        yield
    finally:
        for function, values in defaults.items():
            function.__defaults__ = values
        for name, other in others.items():
            if names.get(name) is other:
                del names[name]
                names.update({name: before[name]} if name in before else {})


def positional(
    function: Any, args: tuple[Any, ...], kwargs: Mapping[str, Any]
) -> tuple[Any, ...] | None:
    """The arguments in the order of the function's own parameters, if it takes them."""
    try:
        bound = inspect.signature(function).bind(*args, **kwargs)
    except (TypeError, ValueError):
        return None
    bound.apply_defaults()
    return bound.args
