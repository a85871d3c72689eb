"""The line where a fault happened. Only for some mistakes is that also where they are."""

import ast
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, zip_longest

from snakes.grading.child.locating.footprints import Footprint, Footprints
from snakes.grading.child.locating.sources import Source
from snakes.grading.child.running.namespace import place_in
from snakes.grading.model.stops import Place

_TESTS = re.compile(r"(if|elif|while|for)\b")
# What it prints was put together somewhere else.
_PRINTS_A_VARIABLE = re.compile(r"print\((\w+|[\"'].*[\"']\.join\(\w+\)|\w+\(.*\))\)")


def where_it_happened(
    mistake: str, expected: str, footprints: Footprints, sources: Sequence[Source]
) -> list[Place]:
    """The `footprints` are those of a wrong call, which should have printed the `expected` text."""
    trail = footprints.trail
    match mistake:
        case "endless" if footprints.left < 0:
            return _endless_loop(trail, sources)
        case "extra-output" | "prints-for-return":
            return _places(_up_to_the_misprint(trail, expected)[-1:])
        case "wrong-text" | "wrong-squares" | "wrong-numbers":
            places = _places(_up_to_the_misprint(trail, expected)[-2:])
            if not places or _PRINTS_A_VARIABLE.fullmatch(places[-1].code):
                return []
            # Which character a square gets is chosen by the test above the `print`.
            is_chosen = mistake == "wrong-squares" and _TESTS.match(places[0].code)
            return places if is_chosen else places[-1:]
        case "second-throw":
            return _places([step for step in reversed(trail) if step.dice])
        case "limited-rerolls" | "turn-limit":
            return [place for place in _places(trail[-5:]) if _TESTS.match(place.code)][-1:]
        case "returns-for-print" | "no-return":
            return _places(trail[-1:])
    return []


def _places(steps: Sequence[Footprint]) -> list[Place]:
    return [place_in(step.code, step.line) for step in steps]


def _endless_loop(trail: list[Footprint], sources: Sequence[Source]) -> list[Place]:
    """The innermost `while` that holds all that a function did in the end."""
    for source in sources:
        late = trail[len(trail) // 2 :]
        lines = {step.line for step in late if step.code.co_name == source.tree.name}
        loops = [node for node in ast.walk(source.tree) if isinstance(node, ast.While)]
        for loop in reversed(loops) if lines else ():
            if loop.lineno <= min(lines) and max(lines) <= (loop.end_lineno or 0):
                return source.places([loop.lineno])
    return []


def _up_to_the_misprint(trail: list[Footprint], expected: str) -> list[Footprint]:
    """Spaces count only if nothing else is wrong, as some are harmless."""
    printers = [index for index, step in enumerate(trail) if step.printed]
    for unseen in (r"\s", r" +(?=\n)") if printers else ():
        pieces = [re.sub(unseen, "", trail[index].printed) for index in printers]
        wanted, got = re.sub(unseen, "", expected), "".join(pieces)
        if got != wanted:
            right = next(i for i, (a, b) in enumerate(zip_longest(got, wanted)) if a != b)
            printer = bisect_right(list(accumulate(map(len, pieces))), right)
            return trail[: printers[min(printer, len(printers) - 1)] + 1]
    return []
