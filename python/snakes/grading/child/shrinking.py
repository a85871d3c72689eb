"""Looks for a smaller call that shows the same fault."""

from collections.abc import Callable, Iterator

from snakes.grading.child.examples import completed, ends_soon, starts
from snakes.grading.child.faults import Call, Fault
from snakes.grading.child.reference import Example

# Work is counted in dice and not in seconds, so that every run finds the same example.
BUDGET = 60_000
COST_OF_A_CALL = 100


def shrink(example: Example, fault: Fault, attempt: Callable[[Example], Fault | None]) -> Fault:
    budget = BUDGET
    candidates = _neighbours(example)
    while budget > 0 and (candidate := next(candidates, None)):
        budget -= COST_OF_A_CALL + len(candidate.dice)
        if _size(candidate) < _size(example) and (found := attempt(candidate)):
            example, fault = candidate, found
            candidates = _neighbours(example)
    return fault


def _size(example: Example) -> tuple[int, ...]:
    return len(example.dice), *example.call.arguments


def _neighbours(example: Example) -> Iterator[Example]:
    call, dice = example.call, example.dice
    if not call.arguments:
        return
    for index, number in enumerate(call.arguments):
        for less in sorted({1, 2, number // 2, number - 1}) if type(number) is int else ():
            other = Call(call.name, (*call.arguments[:index], less, *call.arguments[index + 1 :]))
            if 0 < less < number and _is_graded(other):
                yield completed(other, dice)
    chunk = len(dice) // 2
    while chunk:
        for start in range(0, len(dice), chunk):
            yield completed(call, dice[:start] + dice[start + chunk :])
        chunk //= 2


def _is_graded(call: Call) -> bool:
    length, k = call.board
    if length < 2 or k < 2:
        return False
    if call.name == "print_board":
        return call.arguments[0] <= length
    if call.name == "turn":
        return call.arguments[0] in starts(length, k)
    return ends_soon(length, k)
