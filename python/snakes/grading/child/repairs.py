"""Correct versions of the private helpers that students often write.

Nothing says what such a helper is for. A version is the right one if a faulty function that
calls the helper passes with it.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations
from types import CodeType
from typing import Any

from snakes.grading.child.faults import Call
from snakes.grading.child.reference import OURS, board, play
from snakes.grading.report import FUNCTIONS


def _board_text(*arguments: int) -> str:
    return play(Call("print_board", arguments), ()).text


def _move(order: tuple[str, ...], *arguments: int) -> int:
    given = dict(zip(order, arguments, strict=True))
    return board(given["length"], given["k"]).move(given["position"], given["total"])


ROLES: dict[str, dict[str, Callable[..., Any]]] = {
    "get_throw_total": {"die": lambda: random.randint(1, 6), "total": OURS["get_throw_total"]},
    "print_board": {
        "text": lambda *arguments: _board_text(*arguments).removesuffix("\n"),
        "whole text": _board_text,
        "rows": lambda *arguments: _board_text(*arguments).splitlines(),
        "printer": OURS["print_board"],
    },
    "turn": {
        f"move{order}": partial(_move, order)
        for order in permutations(("position", "total", "length", "k"))
    },
}


def repairs(namespace: dict[str, Any], function: str, caller: str) -> Iterator[str]:
    """Names the stand-ins that may mend a private helper that both use."""
    shared = _private_helpers(namespace, function) & _private_helpers(namespace, caller)
    for helper in sorted(shared):
        for role in ROLES.get(function, ()):
            yield f"{helper}:{function}:{role}"


def explain(repair: str) -> str:
    helper, function, _ = repair.split(":")
    return f"It shares `{helper}` with `{function}`, and the fault is in `{helper}`."


def _private_helpers(namespace: dict[str, Any], function: str) -> set[str]:
    found: set[str] = set()
    waiting = [getattr(namespace.get(function), "__code__", None)]
    while waiting:
        if isinstance(code := waiting.pop(), CodeType):
            names = set(code.co_names).difference(FUNCTIONS, found)
            helpers = {name for name in names if hasattr(namespace.get(name), "__code__")}
            found |= helpers
            waiting += [*code.co_consts, *(namespace[name].__code__ for name in helpers)]
    return found
