"""The lines by which a failing call came to its wrong result: a backward slice of its own run.

From the first wrong character or the returned value, the run is followed backwards through the
statements that set what is wrong, and the tests that chose them or could have chosen others.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, zip_longest

from snakes.grading.model.faults import Fault, Prints
from snakes.sandbox.guest.protocol import OUTPUT, Place, Step, Survey, result_of

_RETURN = re.compile(r"((el)?if .*: *|else: *)?return\b")
_TEST = re.compile(r"(if|elif|while)\b")
_FLAG = re.compile(r"if\W*\w+\W*(True\W*)?(#.*)?")


def where_it_happened(fault: Fault, expected: str, survey: Survey) -> list[Place]:
    """The `survey` is of a wrong call, which should have printed the `expected` text."""
    steps = survey.steps
    if fault.stop or not (fault.got and fault.call and steps):
        return list(survey.endless_loop)
    if fault.mistake == "second-throw":
        return [step.place for step in reversed(steps) if step.dice]
    if fault.mistake in ("returns-for-print", "no-return"):
        return [steps[-1].place]
    misprint = _misprint(steps, expected) if isinstance(fault.got[-1], Prints) else None
    if misprint is None:
        latest = list(islice(_slice(survey, len(steps), result_of(fault.call.function)), 3))
        # A test is where the call left the right path.
        return sorted(latest, key=lambda place: not _TEST.match(place.code))
    if fault.mistake in ("extra-output", "prints-for-return"):
        return [step.place for step in steps[misprint : misprint + 1]]
    if early := early_return(expected, survey):
        return [early, *_slice(survey, len(steps), result_of(fault.call.function))]
    places = _slice(survey, misprint + 1, OUTPUT)
    # Whether to print at all is beside the point, unless something is missing.
    return [p for p in places if fault.mistake == "missing-output" or not _FLAG.fullmatch(p.code)]


def early_return(expected: str, survey: Survey) -> Place | None:
    """The `return` by which the call left, if it had more to print and code below for that."""
    steps = survey.steps
    if not steps or _misprint(steps, expected) != len(steps):
        return None
    last = steps[-1].place
    prints_later = any(
        OUTPUT in each.sets and each.first_line > last.line and each.function == last.function
        for each in survey.dependences
    )
    return last if prints_later and _RETURN.match(last.code) else None


def _slice(survey: Survey, end: int, variable: str) -> Iterator[Place]:
    """The latest first, from the step before `end`."""
    by_line = {
        line: each
        for each in reversed(survey.dependences)
        for line in range(each.first_line, min(each.last_line, each.first_line + 50) + 1)
    }
    wanted, seen = {variable}, set[Place]()
    for step in reversed(survey.steps[:end]):
        each = by_line.get(step.place.line)
        is_the_printer = OUTPUT in wanted and bool(step.printed)
        if each and (is_the_printer or wanted.intersection(each.sets + each.guards)):
            wanted = wanted.difference(each.sets, [OUTPUT] * is_the_printer).union(each.reads)
            if not each.only_passes_on and step.place not in seen:
                seen.add(step.place)
                yield step.place


def _misprint(steps: Sequence[Step], expected: str) -> int | None:
    """The step that printed the first wrong character, or the end if the text is cut short.

    Blank lines are harmless. Spaces count only if nothing else is wrong, as some are too.
    """
    for unseen in (r"[ \t]", r" +(?=\n)"):
        pieces, is_at_a_start = [], True
        for step in steps:
            piece = re.sub(r"\n+", "\n", re.sub(unseen, "", step.printed))
            pieces.append(piece := piece.lstrip("\n" * is_at_a_start))
            is_at_a_start = piece.endswith("\n") if piece else is_at_a_start
        wanted, got = re.sub(unseen, "", expected), "".join(pieces)
        if got != wanted:
            right = next(i for i, (a, b) in enumerate(zip_longest(got, wanted)) if a != b)
            return bisect_right(list(accumulate(map(len, pieces))), right)
    return None
