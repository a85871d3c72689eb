"""Tries edits of a function on a few scripted calls, and keeps those that make it less wrong."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import cache
from typing import NamedTuple, TypeAlias

from snakes.grading.assignment.flaws import flaws
from snakes.grading.assignment.spec import SHORTEST_CLEAR_BOARD, Spec
from snakes.grading.child.judging.subject import Subject
from snakes.grading.child.locating.footprints import Footprints, Meter
from snakes.grading.child.locating.rewrites import ADDED
from snakes.grading.child.locating.sources import Edit
from snakes.grading.child.running.dice import Ledger, Script
from snakes.grading.model.calls import Dialect, Example, Run

# Work is counted in lines run and not in seconds, so that every machine finds the same.
BUDGET = 2_000_000
COST_OF_A_CALL, COST_OF_A_LINE_COMPILED, COST_OF_A_TRIAL = 200, 40, 100_000
SWEPT_CALLS = 24
MAX_BROKEN = 5
SHORT_DICE, SHORT_TEXT = 60, 600
SPARE_DICE = (2, 4, 1, 3, 5) * 6
_DATA = (int, float, str, list, dict)

Flaws: TypeAlias = dict[Example, frozenset[str]]


class Cure(NamedTuple):
    """Edits that each leave the same flaws, the likeliest first."""

    edits: list[Edit]
    left: Flaws
    is_harmless: bool
    """It makes no call worse."""

    @property
    def flaws_left(self) -> int:
        return sum(map(len, self.left.values()))


class Search:
    """Its calls are made within the subject's `fresh` and `scriptable`."""

    def __init__(self, subject: Subject, dialect: Dialect | None) -> None:
        self.budget = BUDGET
        self._subject, self._dialect, self._harness = subject, dialect, subject.harness

    def run(self, example: Example) -> Run:
        return self._follow(example, self._ledger(example), Meter(self._harness, _steps(example)))

    def footprints(self, example: Example, functions: Sequence[str]) -> Footprints:
        ledger = self._ledger(example)
        footprints = Footprints(self._harness, _steps(example), ledger, functions)
        self._follow(example, ledger, footprints)
        return footprints

    def cures(
        self, edits: Iterable[Edit], known: Flaws, witness: Example, suspects: Set[int]
    ) -> list[Cure]:
        """Those that cure something in the `witness` and break little, the most thorough first.

        A mend ends the search at the end of its rank, or at once if it is on a suspect line.
        """
        names = self._harness.namespace.names
        data = {name: v for name, v in names.items() if type(v) in _DATA and name[:2] != "__"}
        witness = _cheapest_like(witness, known)
        order = [witness, *(example for example in known if example != witness)]
        alike: dict[tuple[frozenset[str], ...], list[Edit]] = defaultdict(list)
        last_rank = ADDED
        for edit in sorted(edits, key=lambda edit: (edit.rank, suspects.isdisjoint(edit.lines))):
            if self.budget < 0 or edit.rank > last_rank:
                break
            self.budget -= COST_OF_A_LINE_COMPILED * edit.source.size
            names.update({name: copy.copy(value) for name, value in data.items()})
            with edit.tried(names) as is_valid:
                left = is_valid and self._flaws_left(order, known)
            if left:
                alike[tuple(left[example] for example in known)].append(edit)
                if not any(left.values()):
                    last_rank = edit.rank if suspects.isdisjoint(edit.lines) else -1
        cures = []
        for found, same in alike.items():
            left = dict(zip(known, found, strict=True))
            cures.append(Cure(same, left, all(left[each] <= known[each] for each in known)))
        return sorted(cures, key=lambda cure: cure.flaws_left)

    def _flaws_left(self, order: list[Example], known: Flaws) -> Flaws | None:
        witness, *others = order
        left = {witness: flaws(self.run(witness))}
        if not left[witness] < known[witness]:
            return None
        broken = 0
        for example in others:
            left[example] = flaws(self.run(example))
            if not left[example] <= known[example]:
                # What one edit has broken, the next is likely to break too.
                order.remove(example)
                order.insert(1, example)
                if (broken := broken + 1) > MAX_BROKEN:
                    return None
        return left

    def _ledger(self, example: Example) -> Ledger:
        return Ledger(Script(example.dice and example.dice + SPARE_DICE, self._dialect))

    def _follow(self, example: Example, ledger: Ledger, meter: Meter) -> Run:
        steps = meter.left
        behaviour = self._harness.follow(example.call, ledger, meter.step)
        self.budget -= COST_OF_A_CALL + steps - meter.left
        return self._subject.spec.judge(example, behaviour, example.dice)


def _cheapest_like(witness: Example, known: Flaws) -> Example:
    """Wrong values all look alike, so only a call that prints wrongly can stand for another."""
    if "value" in known[witness]:
        return witness
    clear = (example for example in known if example.call.length >= SHORTEST_CLEAR_BOARD)
    return min([witness, *(e for e in clear if known[e] == known[witness])], key=_steps)


def _steps(example: Example) -> int:
    """Several times what any sensible solution takes."""
    return 500 + 100 * len(example.dice) + 12 * len(example.text)


@cache
def examples_for(spec: Spec) -> list[Example]:
    """The showcase, and short calls from all over the sweep."""
    short = [e for e in spec.examples if len(e.dice) <= SHORT_DICE and len(e.text) <= SHORT_TEXT]
    return [*spec.showcase(), *short[:: -(len(short) // SWEPT_CALLS or 1)]]
