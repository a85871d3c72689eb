"""All the student's code and data that a function can reach, short of the other graded ones."""

import gc
from collections.abc import Collection, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from .namespace import Namespace

_MOST_OBJECTS = 20_000
_MOST_ITEMS = 200
_LARGEST_NUMBER = 10**9


class Reach(NamedTuple):
    names: list[str]
    """Of the globals that it uses."""
    helpers: tuple[str, ...]
    """Those of the names that are private functions."""
    graded: tuple[str, ...]
    numbers: tuple[int, ...]


def reach_of(function: object, namespace: Namespace, graded: Collection[str]) -> Reach:
    own = {names.get("__name__"): names for names in namespace.all()}
    seen = {id(namespace.names.get(name)) for name in graded}
    found, used, numbers = [function], set[str](), set[int]()
    for value in found:
        if type(value) in (int, float) and abs(value) < _LARGEST_NUMBER:  # type: ignore[arg-type]
            numbers.add(int(abs(value)))  # type: ignore[arg-type]
        elif len(found) < _MOST_OBJECTS:
            for part in _parts(value, own, used):
                if id(part) not in seen:
                    seen.add(id(part))
                    found.append(part)
    names = sorted(used.intersection(namespace.names).difference(graded))
    helpers = (name for name in names if hasattr(namespace.names[name], "__code__"))
    return Reach(
        names, tuple(helpers), tuple(sorted(used.intersection(graded))), tuple(sorted(numbers))
    )


def _parts(value: Any, own: dict[Any, dict[str, Any]], used: set[str]) -> Iterator[object]:
    if isinstance(value, FunctionType):
        # A library's decorator holds the student's function in its closure.
        yield from (value.__defaults__, value.__kwdefaults__, value.__closure__)
        codes = [value.__code__] if value.__globals__.get("__name__") in own else []
        for code in codes:
            codes += (constant for constant in code.co_consts if isinstance(constant, CodeType))
            used.update(code.co_names)
            yield from code.co_consts
            # A name may be a global, or an attribute of one of the student's modules.
            yield from (names.get(name) for names in own.values() for name in code.co_names)
        yield vars(value)
    elif isinstance(value, type):
        yield from (*vars(value).values(), *value.__bases__) if value.__module__ in own else ()
    elif isinstance(value, range):
        yield from (value.start, value.stop)
    elif not isinstance(value, ModuleType):
        yield from gc.get_referents(value)[:_MOST_ITEMS]
