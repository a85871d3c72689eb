"""Finds the private helpers that may be what spoils a graded function.

Nothing says what such a helper is for. One of the spec's `roles` is the right one if the faulty
function passes with it.
"""

from collections.abc import Iterator, Mapping
from types import CodeType
from typing import Any

from snakes.grading.assignment.spec import Spec
from snakes.grading.model.outcomes import Repair


def possible_repairs(names: Mapping[str, Any], function: Spec, caller: Spec) -> Iterator[Repair]:
    """For the private helpers that both use."""
    graded = {spec.name for spec in (*caller.helpers, caller)}
    shared = private_helpers(names, function, graded) & private_helpers(names, caller, graded)
    for helper in sorted(shared):
        for role in function.roles:
            yield Repair(helper, function.name, role)


def private_helpers(names: Mapping[str, Any], function: Spec, graded: set[str]) -> set[str]:
    found: set[str] = set()
    waiting = [getattr(names.get(function.name), "__code__", None)]
    while waiting:
        if isinstance(code := waiting.pop(), CodeType):
            unseen = set(code.co_names).difference(graded, found)
            helpers = {name for name in unseen if hasattr(names.get(name), "__code__")}
            found |= helpers
            waiting += [*code.co_consts, *(names[name].__code__ for name in helpers)]
    return found
