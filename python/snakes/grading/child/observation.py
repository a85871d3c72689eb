"""Judges a function as it plays with its own dice.

Printed turns give their throws away, so they are replayed through the rules. Everything else is
held against its exact distribution.
"""

import math
import re
from collections.abc import Iterator, Sequence

from snakes.grading.child import comparison, reference
from snakes.grading.child.examples import MAX_LENGTH, boards_up_to, completed, starts
from snakes.grading.child.faults import ONE_THROW, Call, Fault, Refusal, spell_dice
from snakes.grading.child.frequencies import deviation
from snakes.grading.child.harness import Harness, cpu_seconds

# A limit of four re-rolls shows once in 7,776 throws, and needs 210,000 to be proved.
THOROUGH_THROWS = 300_000
# A byte modulo 6 gives too few fives and sixes by 1.6%. That is suspicious in the thorough sample,
# and proved in this one.
DECISIVE_THROWS = 1_000_000
SUSPICIOUS_SURPRISE = 8
BRIEF_THROWS = 20_000
PRINTED_THROWS = 20_000
# Very slow dice get smaller samples, which can only work in their favour.
CPU_SECONDS = 6.0
MAX_CONVOLVED_GAMES = 10

PRINTED_TOTAL = re.compile(rf"^{comparison.THROW}(\d{{1,3}})\b", re.MULTILINE | re.ASCII)
# Short games, in which each rule weighs heavily. Only a multiple of 6 would end a game on 7, 13, 19
# or 25 squares in one turn.
TELLING_BOARDS = ((2, 2), (7, 3), (6, 2), (6, 5), (12, 13), (12, 4), (13, 7), (19, 9), (25, 12))

FAIR_DIE = (
    "The die is fair: each throw gives 1 to 6 with equal chances, whatever came before. "
    f"{comparison.SIXES} So a total is never a multiple of 6."
)
RULES = {
    "get_throw_total": FAIR_DIE,
    "turn": (
        "The piece moves by one fair throw, stays put if that would take it past the last square, "
        "and goes back to square 1 from a snake on any square but the last."
    ),
    "simulate_game": f"{comparison.COUNTS} Each turn has a new, fair throw.",
    "analyze_game": comparison.MEAN,
}
RESULTS = {
    "get_throw_total": "total",
    "turn": "square",
    "simulate_game": "turns",
    "analyze_game": "sum of turns",
}
RESEEDING = "If random.seed is called with the same number each time, the same throws come again."


class Observer:
    def __init__(self, harness: Harness) -> None:
        self.harness = harness
        self.remarks: set[str] = set()
        self._deadline = cpu_seconds() + CPU_SECONDS
        self._printed_totals: list[int] = []

    def briefly(self, name: str) -> None:
        """After all scripts have passed, what is left to go wrong is the source of the dice."""
        if name == "get_throw_total":
            self.watch(ONE_THROW, BRIEF_THROWS)
        elif name == "turn":
            self.watch(Call(name, (1, 14, 13, False)), 3000)
            self._watch_printed_die(Call(name, (1, 2, 2, True)), 200)
        elif name == "simulate_game":
            self.watch(Call(name, (7, 3, False)), 500)
            self._watch_printed_die(Call(name, (2, 2, True)), 300)
        elif name == "analyze_game":
            self.watch(Call(name, (2, 2, 1)), 100)
            self.watch(Call(name, (2, 2, 3)), 100)

    def thoroughly(self, name: str, suspects: Sequence[Call] = ()) -> None:
        """For dice that scripts say little about. The `suspects` departed from their script."""
        for call, times in _thorough_plan(name):
            self.watch(call, times)
        for suspect in suspects:
            self.watch(suspect, math.ceil(2000 / reference.mean_turns(suspect)))
        if name in ("turn", "simulate_game"):
            start = (1,) if name == "turn" else ()
            self._watch_printed_die(Call(name, (*start, 2, 2, True)), PRINTED_THROWS)

    def watch(self, call: Call, times: int) -> None:
        try:
            if call.prints_turns:
                for _ in self._while_there_is_time(times):
                    self._replay(call)
            elif call.name == "analyze_game":
                self._watch_averages(call, times)
            else:
                values, text = self.harness.sample(call, times, self._deadline)
                self.harness.steps.rest()
                numbers = [comparison.whole_number(call, value) for value in values]
                self.remarks |= comparison.expect_silence(call, text)
                self._count(numbers, call)
                if call == ONE_THROW and times == THOROUGH_THROWS and _is_suspicious(numbers):
                    self.watch(ONE_THROW, DECISIVE_THROWS)
        except Refusal:
            self.remarks.add(Refusal.REMARK)
        except Fault as fault:
            fault.call = str(call)
            raise

    def _while_there_is_time(self, times: int) -> Iterator[None]:
        for _ in range(times):
            yield
            if cpu_seconds() > self._deadline:
                return

    def _replay(self, call: Call) -> None:
        outcome = self.harness.run(call)
        totals = [int(total) for total in PRINTED_TOTAL.findall(outcome.text)]
        for total in totals:
            if not reference.is_possible(total):
                raise Fault(f"prints {comparison.THROW}{total}", FAIR_DIE, "a possible total")
        # A game that stopped too soon is played to its end, to show what is missing.
        example = completed(call, reference.dice_for(totals))
        try:
            self.remarks |= comparison.compare(example, outcome)
        except Fault as fault:
            if not totals:
                fault.expected += "\n(for example)"
            fault.dice = spell_dice(reference.dice_for(totals))
            raise
        self._printed_totals += totals

    def _watch_printed_die(self, call: Call, throws: int) -> None:
        self._printed_totals.clear()
        while len(self._printed_totals) < throws and cpu_seconds() < self._deadline:
            self.watch(call, 1)
        # Cut at a fixed number, since the last throw of a game is not a fair sample.
        if len(self._printed_totals) >= throws:
            try:
                self._count(self._printed_totals[:throws], ONE_THROW)
            except Fault as fault:
                fault.call = str(call)
                raise

    def _watch_averages(self, call: Call, times: int) -> None:
        games = call.arguments[2]
        sums = []
        for _ in self._while_there_is_time(times):
            average, remarks = comparison.read_average(self.harness.run(call).text)
            self.remarks |= remarks
            sums.append(round(min(max(average, -1e18), 1e18) * games))
            if not comparison.is_same_average(average, sums[-1] / games, games):
                expected = f"a whole number of turns divided by {games}"
                raise Fault(f"prints the average {average}", comparison.MEAN, expected)
        self.harness.steps.rest()
        if games <= MAX_CONVOLVED_GAMES:
            self._count(sums, call)
        elif games > 100:
            # For lengths as spread as a geometric's, this far off has a chance below 1e-13.
            exact = reference.mean_turns(call) / games
            if not exact / 2.5 < sums[0] / games < exact * 2.5:
                got = f"prints the average {sums[0] / games}"
                raise Fault(got, comparison.MEAN, f"an average near {exact:.1f}")

    def _count(self, values: Sequence[int], call: Call) -> None:
        if table := deviation(values, reference.chances(call), RESULTS[call.name]):
            rule = RULES[call.name]
            got = f"{len(values):,} results that fair dice would not give"
            if len(set(values)) == 1:
                got, rule = f"the same result {len(values):,} times", f"{rule} {RESEEDING}"
            raise Fault(got, rule, counts=table)


def _is_suspicious(totals: Sequence[int]) -> bool:
    return deviation(totals, reference.chances(ONE_THROW), "", SUSPICIOUS_SURPRISE) is not None


def _thorough_plan(name: str) -> Iterator[tuple[Call, int]]:
    """Calls and how often to make them, the smallest and most telling first."""
    if name == "get_throw_total":
        yield from ((ONE_THROW, 600), (ONE_THROW, THOROUGH_THROWS))
    elif name == "turn":
        boards = [*boards_up_to(6), (14, 13), (16, 4), (42, 5), (MAX_LENGTH, 11)]
        for output, times in ((True, 20), (False, 400)):
            for length, k in boards:
                for position in starts(length, k)[-12:]:
                    yield Call(name, (position, length, k, output)), times
        yield Call(name, (1, MAX_LENGTH, MAX_LENGTH, False)), THOROUGH_THROWS
    elif name == "simulate_game":
        for length, k in (*boards_up_to(10), *TELLING_BOARDS, (20, 5), (42, 5), (MAX_LENGTH, 11)):
            yield Call(name, (length, k, True)), 4
        for length, k in TELLING_BOARDS:
            yield Call(name, (length, k, False)), 5000
    elif name == "analyze_game":
        for games in (1, 2, 3, 7):
            yield Call(name, (2, 2, games)), 1000
        for length, k in TELLING_BOARDS[1:]:
            yield Call(name, (length, k, 1)), 3000
        for games in (101, 1009):
            yield Call(name, (2, 2, games)), 3
