"""Tries edits of a function on a few scripted calls, and keeps those that make it less wrong."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeAlias

from snakes.grading.assignment.flaws import flaws
from snakes.grading.assignment.spec import SHORTEST_CLEAR_BOARD, Spec
from snakes.grading.judge.subject import Subject
from snakes.grading.model.calls import Example, Run
from snakes.sandbox.channel import Ended
from snakes.sandbox.guest.protocol import (
    Behaviour,
    Candidate,
    Cause,
    Dialect,
    Place,
    Request,
    Stop,
    Survey,
)

# Work is counted in lines run and not in seconds, so that every machine finds the same.
BUDGET = 2_000_000
COST_OF_A_CALL, COST_OF_A_LINE_COMPILED, COST_OF_A_TRIAL = 200, 40, 100_000
SWEPT_CALLS = 24
MAX_BROKEN = 5
BATCH = 16
SHORT_DICE, SHORT_TEXT = 60, 600
SPARE_DICE = (2, 4, 1, 3, 5) * 6
# For a call that its steps cannot cut short, as when it is all in one built-in function.
SECONDS, SECONDS_PER_STEP = 0.6, 5e-6
_LABEL = re.compile(r"[A-Z][a-z ]+: ")

Flaws: TypeAlias = dict[Example, frozenset[str]]


class Cure(NamedTuple):
    """Edits that each leave the same flaws, the likeliest first."""

    edits: list[Candidate]
    left: Flaws
    is_harmless: bool
    """It makes no call worse."""

    @property
    def flaws_left(self) -> int:
        return sum(map(len, self.left.values()))


class Search:
    """Its calls are made after the subject's `fresh`, and within its `scriptable`."""

    def __init__(self, subject: Subject, dialect: Dialect | None) -> None:
        self.budget = BUDGET
        self._subject, self._dialect, self._session = subject, dialect, subject.session

    def run(self, example: Example) -> Run:
        return next(self.run_each([example]))

    def run_each(self, examples: Sequence[Example], edit: Candidate | None = None) -> Iterator[Run]:
        for run in self._follow([(example, edit) for example in examples]):
            if run is None:
                raise Ended(Stop(Cause.GARBLED))
            yield run

    def survey(self, example: Example) -> Survey:
        text = "".join(each.text for each in self._subject.spec.examples[:2])
        labels = sorted(set(_LABEL.findall(text)))
        symbols = sorted({" ", "0", *re.sub(r"\d", "", _LABEL.sub("", text))})
        arguments = (self._request(example), _steps(example), labels, symbols)
        survey: Survey = self._session.ask("editor.survey", *arguments, reply=Survey)
        return survey

    def lines_run(self, examples: Sequence[Example]) -> Iterator[int]:
        items = (((self._request(e), _steps(e)), _seconds(e) + SECONDS) for e in examples)
        return chain.from_iterable(self._session.ask_each("editor.lines_run", items, list[int]))

    @contextmanager
    def made(self, edit: Candidate) -> Iterator[None]:
        """The edit holds for each import within this."""
        self._session.ask("editor.make", edit.number)
        yield
        self._session.ask("editor.undo")

    def cures(
        self, edits: Iterable[Candidate], known: Flaws, witness: Example, suspects: Set[Place]
    ) -> list[Cure]:
        """Those that cure something in the `witness` and break little, the most thorough first.

        Edits are tried by rank, those on suspect lines first. A fix ends the search after its like.
        """
        witness = _cheapest_like(witness, known)
        order = [witness, *(example for example in known if example != witness)]
        alike: dict[tuple[frozenset[str], ...], list[Candidate]] = defaultdict(list)

        def likelihood(edit: Candidate) -> tuple[float, bool]:
            return edit.rank, suspects.isdisjoint(edit.places)

        edits, last = sorted(edits, key=likelihood), (math.inf, True)
        for edit, run in zip(edits, self._follow([(witness, e) for e in edits]), strict=True):
            if self.budget < 0 or likelihood(edit) > last:
                break
            self.budget -= COST_OF_A_LINE_COMPILED * max(edit.size, 1)
            if run and (left := self._flaws_left(edit, run, order, known)):
                alike[tuple(left[example] for example in known)].append(edit)
                if not any(left.values()):
                    last = likelihood(edit)
        cures = []
        for found, same in alike.items():
            left = dict(zip(known, found, strict=True))
            cures.append(Cure(same, left, all(left[each] <= known[each] for each in known)))
        return sorted(cures, key=lambda cure: cure.flaws_left)

    def _flaws_left(
        self, edit: Candidate, run: Run, order: list[Example], known: Flaws
    ) -> Flaws | None:
        witness, *others = order
        left = {witness: flaws(run)}
        if not left[witness] < known[witness]:
            return None
        broken = 0
        for example, run in zip(others, self.run_each(others, edit), strict=True):
            left[example] = flaws(run)
            if not left[example] <= known[example]:
                # What one edit has broken, the next is likely to break too.
                order.remove(example)
                order.insert(1, example)
                if (broken := broken + 1) > MAX_BROKEN:
                    return None
        return left

    def _follow(self, calls: Sequence[tuple[Example, Candidate | None]]) -> Iterator[Run | None]:
        """None is for an edit that is not valid Python."""
        items = (
            ((self._request(example), _steps(example), edit and edit.number), _seconds(example))
            for example, edit in calls
        )
        replies = self._session.ask_each(
            "editor.follow", items, tuple[Behaviour | None, int], BATCH
        )
        for (example, _), (behaviour, steps) in zip(calls, replies, strict=True):
            self.budget -= COST_OF_A_CALL + max(steps, 0)
            yield behaviour and self._subject.spec.judge(example, behaviour, example.dice)

    def _request(self, example: Example) -> Request:
        faces = example.dice and example.dice + SPARE_DICE
        return self._subject.request(example.call, faces, self._dialect)


def _cheapest_like(witness: Example, known: Flaws) -> Example:
    """Wrong values all look alike, so only a call that prints wrongly can stand for another."""
    if "value" in known[witness]:
        return witness
    clear = (example for example in known if example.call.length >= SHORTEST_CLEAR_BOARD)
    return min([witness, *(e for e in clear if known[e] == known[witness])], key=_steps)


def _steps(example: Example) -> int:
    """Several times what any sensible solution takes."""
    return 500 + 100 * len(example.dice) + 12 * len(example.text)


def _seconds(example: Example) -> float:
    return SECONDS + SECONDS_PER_STEP * _steps(example)


@cache
def examples_for(spec: Spec) -> list[Example]:
    """The showcase, and short calls from all over the sweep."""
    short = [e for e in spec.examples if len(e.dice) <= SHORT_DICE and len(e.text) <= SHORT_TEXT]
    return [*spec.showcase(), *short[:: -(len(short) // SWEPT_CALLS or 1)]]
