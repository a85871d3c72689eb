"""Looks for a smaller call that is wrong too."""

from collections.abc import Callable, Iterator

from snakes.grading.assignment.rules import dice_for, is_possible
from snakes.grading.assignment.spec import SHORTEST_CLEAR_BOARD, USUAL_K, Spec
from snakes.grading.model.calls import Example

# Work is counted in dice and not in seconds, so that every run finds the same example.
BUDGET = 60_000
COST_OF_A_CALL = 100


def shrink(spec: Spec, example: Example, is_wrong: Callable[[Example], bool]) -> Example:
    budget = BUDGET
    candidates = _neighbours(spec, example)
    while budget > 0 and (candidate := next(candidates, None)):
        budget -= COST_OF_A_CALL + len(candidate.dice)
        if _size(candidate) < _size(example) and is_wrong(candidate):
            example = candidate
            candidates = _neighbours(spec, example)
    return example


def _size(example: Example) -> tuple[int, ...]:
    call = example.call
    return len(example.dice), call.sim_count, call.position, call.length, call.k != USUAL_K


def _neighbours(spec: Spec, example: Example) -> Iterator[Example]:
    call, dice = example.call, example.dice
    if not call.arguments:
        return
    shortest = min(call.length, SHORTEST_CLEAR_BOARD)
    others = [
        *(call._replace(sim_count=games) for games in _below(call.sim_count, 1)),
        *(call._replace(position=position) for position in _below(call.position, 1)),
        *(call._replace(length=length) for length in _below(call.length, shortest)),
        call._replace(k=USUAL_K),
    ]
    for other in filter(spec.is_graded, others):
        yield spec.play(other, dice)
        if is_possible(straight_home := other.length - max(other.position, 1)):
            yield spec.play(other, dice_for([straight_home] * max(other.sim_count, 1)))
    chunk = len(dice) // 2
    while chunk:
        for start in range(0, len(dice), chunk):
            yield spec.play(call, dice[:start] + dice[start + chunk :])
        chunk //= 2


def _below(number: int, least: int) -> list[int]:
    return sorted(n for n in {least, number // 2, number - 2, number - 1} if least <= n < number)
