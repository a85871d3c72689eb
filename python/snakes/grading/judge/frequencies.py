"""Whether a sample could have come from the exact distribution.

Every test asks how often some event happened. By Chernoff's bound, a fair count is as surprising
as `s`, in the sense of `_surprise`, with a chance below 2 exp(-s), however small the sample or rare
the event. A submission faces fewer than 100,000 such tests, so with a limit of 27 a correct one
fails less than 4 times in 10 million.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from snakes.grading.model.faults import Event, Relation

MAX_SURPRISE = 27
ROWS_SHOWN = 7


def deviation(
    values: Sequence[int], chances: Mapping[int, float], limit: float = MAX_SURPRISE
) -> tuple[Event, ...]:
    """The counts that are worth showing if the sample is too surprising, and otherwise none."""
    counts, tries = Counter(values), len(values)
    likely = sorted(counts.keys() | {v for v, chance in chances.items() if chance * tries >= 1})
    cells = [Event(Relation.EQUAL, v, chances.get(v, 0.0), counts[v], tries) for v in likely]
    others = [*_tails(counts, chances, likely), _repeats(values, chances)]
    # The plainest event that tells the story: a single value, if there is one.
    telling = next((event for event in cells + others if _surprise(event) > limit), None)
    if telling is None:
        return ()
    commonest = max(cells, key=lambda cell: cell.seen)
    return tuple(dict.fromkeys([*cells[:ROWS_SHOWN], commonest, telling]))


def _tails(
    counts: Counter[int], chances: Mapping[int, float], likely: Sequence[int]
) -> Iterator[Event]:
    tries = counts.total()
    chance, count, shown = 0.0, 0, set(likely)
    tails = []
    for value in sorted(counts.keys() | chances.keys(), reverse=True):
        if value in shown:
            tails.append(Event(Relation.ABOVE, value, min(chance, 1.0), count, tries))
        chance += chances.get(value, 0.0)
        count += counts[value]
    return reversed(tails)


def _repeats(values: Sequence[int], chances: Mapping[int, float]) -> Event:
    """Catches a die with a memory. The pairs do not overlap, so they are independent."""
    same = sum(a == b for a, b in zip(values[::2], values[1::2], strict=False))
    chance = math.fsum(chance**2 for chance in chances.values())
    return Event(Relation.TWICE_IN_A_ROW, 0, min(chance, 1.0), same, len(values) // 2)


def _surprise(event: Event) -> float:
    """The number of tries, times the relative entropy of the observed share to the true one."""
    surprise = 0.0
    sides = ((event.seen, event.chance), (event.tries - event.seen, 1 - event.chance))
    for count, chance in sides:
        if count:
            surprise += count * math.log(count / (event.tries * max(chance, 1e-100)))
    return surprise
