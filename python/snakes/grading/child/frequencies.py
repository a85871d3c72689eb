"""Whether a sample could have come from the exact distribution.

Every test asks how often some event happened. By Chernoff's bound, a fair count is as surprising
as `s`, in the sense of `_surprise`, with a chance below 2 exp(-s), however small the sample or rare
the event. A submission faces fewer than 100,000 such tests, so with a limit of 27 a correct one
fails less than 4 times in 10 million.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

MAX_SURPRISE = 27
ROWS_SHOWN = 7


class Event(NamedTuple):
    label: str
    chance: float
    seen: int
    tries: int


def deviation(
    values: Sequence[int], chances: Mapping[int, float], what: str, limit: float = MAX_SURPRISE
) -> str | None:
    """A table of expected and observed counts, if the two cannot be reconciled."""
    counts, tries = Counter(values), len(values)
    outcomes = sorted(counts.keys() | {v for v, chance in chances.items() if chance * tries >= 1})
    cells = [Event(f"{what} {v}", chances.get(v, 0.0), counts[v], tries) for v in outcomes]
    others = [*_tails(counts, chances, outcomes, what), _repeats(values, chances)]
    # The plainest event that tells the story: a single value, if there is one.
    telling = next((event for event in cells + others if _surprise(event) > limit), None)
    if telling is None:
        return None
    commonest = max(cells, key=lambda cell: cell.seen)
    rows = list(dict.fromkeys([*cells[:ROWS_SHOWN], commonest, telling]))
    width = max(len(row.label) for row in rows)
    lines = [f"{'':<{width}}  {'expected':>9}  {'observed':>9}"]
    for row in rows:
        expected = row.chance * row.tries
        about = f"{expected:,.0f}" if expected >= 10 or not expected else f"{expected:.2g}"
        lines.append(f"{row.label:<{width}}  {about:>9}  {row.seen:>9,}")
    return "\n".join(lines)


def _tails(
    counts: Counter[int], chances: Mapping[int, float], outcomes: Sequence[int], what: str
) -> Iterator[Event]:
    tries = counts.total()
    chance, count, shown = 0.0, 0, set(outcomes)
    tails = []
    for value in sorted(counts.keys() | chances.keys(), reverse=True):
        if value in shown:
            tails.append(Event(f"{what} above {value}", min(chance, 1.0), count, tries))
        chance += chances.get(value, 0.0)
        count += counts[value]
    return reversed(tails)


def _repeats(values: Sequence[int], chances: Mapping[int, float]) -> Event:
    """Catches a die with a memory. The pairs do not overlap, so they are independent."""
    same = sum(a == b for a, b in zip(values[::2], values[1::2], strict=False))
    chance = math.fsum(chance**2 for chance in chances.values())
    return Event("the same twice in a row", min(chance, 1.0), same, len(values) // 2)


def _surprise(event: Event) -> float:
    """The number of tries, times the relative entropy of the observed share to the true one."""
    surprise = 0.0
    sides = ((event.seen, event.chance), (event.tries - event.seen, 1 - event.chance))
    for count, chance in sides:
        if count:
            surprise += count * math.log(count / (event.tries * max(chance, 1e-100)))
    return surprise
