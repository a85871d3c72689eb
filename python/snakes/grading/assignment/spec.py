"""All that judging knows about a function. A subclass for each of the five fills it in."""

import contextlib
import io
import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from snakes.grading.assignment import printing, rules
from snakes.grading.model.calls import Call, Example, Remark, Run
from snakes.grading.model.faults import Details, Fault, Quantity
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import Behaviour, Cause

# On a shorter board a move, a snake and the goal are often one square, which explains nothing.
SHORTEST_CLEAR_BOARD = 11
USUAL_K = 5
DEEPEST_GAME = 500

KnownMistake: TypeAlias = Callable[[Sequence[Run]], Fault | None]
"""Gives a fault only if the runs show that very mistake."""


class Sample(NamedTuple):
    """Count what many silent calls return."""

    call: Call
    times: int
    times_if_suspicious: int = 0


class Watch(NamedTuple):
    """Judge calls one by one by what they print, and count them if they have `chances`."""

    call: Call
    times: int


class CountThrows(NamedTuple):
    """Watch calls until they have printed so many totals, and count those."""

    call: Call
    throws: int


Observation: TypeAlias = Sample | Watch | CountThrows
"""A way to try a function with its own dice."""


class Spec(ABC):
    name: str
    parameters: tuple[str, ...]
    reference: Callable[..., Any]
    helpers: tuple["Spec", ...] = ()
    """The graded functions that it may call."""
    die: "Spec | None" = None
    """The function that makes its throws, if it has any."""
    known_mistakes: tuple[KnownMistake, ...]
    """The first that fits is named. Together they fit every wrong run."""
    roles: Mapping[str, str] = {}
    """As expressions for `stubs.source`, correct versions of the private helpers that
    students often write for it.
    """
    quantity: Quantity
    """What its `chances` are about."""
    symptom_of_counts: Symptom

    @property
    def needs(self) -> tuple["Spec", ...]:
        """The helpers whose faults would spoil it."""
        return self.helpers

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def call(self, *arguments: int) -> Call:
        return Call(self.name, **dict(zip(self.parameters, arguments, strict=True)))  # type: ignore[arg-type]

    def play(self, call: Call, dice: Iterable[int], chance: random.Random | None = None) -> Example:
        """What the reference does with `dice`, and with arbitrary ones if those run out."""
        supply, thrown = chain(dice, rules.arbitrary_dice(chance)), []

        def throw(a: int, b: int) -> int:
            thrown.append(next(supply))
            return thrown[-1]

        randint, random.randint = random.randint, throw
        try:
            with contextlib.redirect_stdout(io.StringIO()) as output:
                value = self.reference(*call.arguments)
        finally:
            random.randint = randint
        return Example(call, tuple(thrown), value, output.getvalue())

    # With scripted dice.

    @abstractmethod
    def showcase(self) -> list[Example]:
        """Calls on the handout's boards that tell the known mistakes apart, the plainest first."""

    def probes(self) -> list[Example]:
        """The plainest calls. A function that gets these right reads the script as it is meant."""
        return []

    @abstractmethod
    def sweep(self, chance: random.Random) -> Iterable[Example]:
        """Calls that look for rare faults."""

    def past_limits(self, numbers: Sequence[int]) -> Iterable[Example]:
        """Calls so long that they pass any limit that the code may set with these numbers."""
        return ()

    @cached_property
    def examples(self) -> list[Example]:
        """Every scripted call, the clearest first."""
        others = [*self.sweep(random.Random(self.name)), *self.probes()]
        return [*self.showcase(), *sorted(others, key=_obscurity)]

    def is_graded(self, call: Call) -> bool:
        return call.length >= 2 and call.k >= 2

    def mean_turns(self, call: Call) -> float:
        return 1.0

    def judge(self, example: Example, behaviour: Behaviour, dice: tuple[int, ...] | None) -> Run:
        if stop := behaviour.stop:
            # The assignment does not say that a board may be without snakes.
            if stop.is_deliberate and example.call.k > example.call.length:
                return Run(example, behaviour, dice, True, frozenset([Remark.REFUSES_NO_SNAKES]))
            # Nor that a recursive game must go deeper than Python does. If it never ends, it
            # fails on a short game too.
            is_too_deep = stop.cause == Cause.RECURSION and len(example.dice) > DEEPEST_GAME
            return Run(example, behaviour, dice, is_too_deep)
        agrees, remarks = self.compare(example, behaviour)
        return Run(example, behaviour, dice, agrees, remarks if agrees else frozenset())

    def compare(self, example: Example, behaviour: Behaviour) -> printing.Comparison:
        if example.value not in (None, behaviour.value):
            return printing.DIFFERENT
        return printing.compare(example, behaviour.text)

    # With the function's own dice.

    def brief_observations(self) -> Iterable[Observation]:
        """After all scripts have passed, what is left to go wrong is the source of the dice."""
        return ()

    def thorough_observations(self) -> Iterable[Observation]:
        """For dice that scripts say little about; the smallest and most telling first."""
        return ()

    def observation(self, call: Call, times: int) -> Observation:
        return Watch(call, times) if call.output else Sample(call, times)

    def judge_unscripted(self, call: Call, behaviour: Behaviour) -> Run:
        """Printed totals give the dice away. Without them any whole number may be right."""
        totals = self.printed_totals(behaviour) if call.output else []
        if totals and all(map(rules.is_possible, totals)):
            dice = tuple(rules.dice_for(totals))
            return self.judge(self.play(call, dice), behaviour, dice)
        example = self.play(call, ())
        if not call.output and example.value and isinstance(behaviour.value, int):
            example = example._replace(value=behaviour.value)
        return self.judge(example, behaviour, None)

    def printed_totals(self, behaviour: Behaviour) -> list[int]:
        return printing.totals_in(behaviour.text)

    def chances(self, call: Call) -> Mapping[int, float] | None:
        """The exact distribution of the call's `measure`, if it is worth counting."""
        return None

    def measure(self, run: Run) -> int:
        """The `quantity` in a run that is right."""
        assert isinstance(run.behaviour.value, int)
        return run.behaviour.value

    def explain_counts(self, counts: Counter[int]) -> tuple[Symptom, Details]:
        """For counts that `chances` rules out."""
        return self.symptom_of_counts, {}


def _obscurity(example: Example) -> tuple[int, ...]:
    call, dice = example.call, len(example.dice)
    # A printed game shows where it goes wrong, which its length alone does not.
    is_silent_game = call.output is False and not call.position
    is_cramped = call.length < SHORTEST_CLEAR_BOARD
    return dice > rules.MAX_SIXES, is_cramped, call.length, is_silent_game, dice
