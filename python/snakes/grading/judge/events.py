"""The line where a fault happened. Only for some mistakes is that also where they are."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, zip_longest

from snakes.sandbox.guest.protocol import Place, Step, Survey

_TESTS = re.compile(r"(if|elif|while|for)\b")
# What it prints was put together somewhere else.
_PRINTS_A_VARIABLE = re.compile(r"print\((\w+|[\"'].*[\"']\.join\(\w+\)|\w+\(.*\))\)")


def where_it_happened(mistake: str, expected: str, survey: Survey) -> list[Place]:
    """The `survey` is of a wrong call, which should have printed the `expected` text."""
    trail = survey.steps
    match mistake:
        case "endless":
            return list(survey.endless_loop)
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


def _places(steps: Sequence[Step]) -> list[Place]:
    return [step.place for step in steps]


def _up_to_the_misprint(trail: Sequence[Step], expected: str) -> Sequence[Step]:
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
