"""`get_throw_total()` returns one fair throw, in which a six is thrown again and added."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import snakes
from snakes.grading.assignment import common_mistakes as common
from snakes.grading.assignment import printing_mistakes, rules
from snakes.grading.assignment.spec import Observation, Sample, Spec
from snakes.grading.model.calls import Call, Example, Run
from snakes.grading.model.faults import Details, Fault, Quantity
from snakes.grading.model.symptoms import Symptom

BRIEF_THROWS = 20_000
# A limit of four re-rolls shows once in 7,776 throws, and needs 210,000 to be proved.
THOROUGH_THROWS = 300_000
# A byte modulo 6 gives too few fives and sixes by 1.6%. That is suspicious in the thorough sample,
# and proved in this one.
DECISIVE_THROWS = 1_000_000


def wrong_total(runs: Sequence[Run]) -> Fault | None:
    for run in common.with_wrong_value(runs):
        script, thrown, total = run.example.dice, run.dice or (), run.behaviour.value
        if not thrown:
            return common.value(Symptom.CONSTANT_TOTAL, run)
        if len(thrown) > len(script):
            return common.value(Symptom.REROLLS_OTHER_FACES, run, face=script[-1])
        if script[0] == total == 6:
            return common.value(Symptom.SIX_NOT_REPEATED, run)
        if len(thrown) < len(script) and total == sum(thrown):
            return common.value(Symptom.LIMITED_REROLLS, run, count=len(thrown))
        return common.value(Symptom.WRONG_SUM, run)
    return None


class GetThrowTotal(Spec):
    name = "get_throw_total"
    parameters = ()
    reference = staticmethod(snakes.get_throw_total)
    known_mistakes = (
        common.stopped,
        common.not_written,
        common.no_whole_number,
        wrong_total,
        printing_mistakes.wrong_printing,
    )
    quantity = Quantity.TOTAL

    def __init__(self) -> None:
        self.die = self
        self.roles = {"die": "lambda: randint(1, 6)", "total": self.name}

    def _throws(self, totals: Iterable[int]) -> list[Example]:
        return [self.play(self.call(), rules.dice_for([total])) for total in totals]

    def showcase(self) -> list[Example]:
        return self._throws([3, 1, 2, 4, 5, 10, 13, 20])

    def probes(self) -> list[Example]:
        return self._throws(rules.PLAIN_TOTALS)

    def sweep(self, chance: random.Random) -> list[Example]:
        runs_of_sixes = product(range(rules.MAX_SIXES + 1), range(1, 6))
        return self._throws(6 * sixes + last for sixes, last in runs_of_sixes)

    def brief_observations(self) -> list[Observation]:
        return [Sample(self.call(), BRIEF_THROWS)]

    def thorough_observations(self) -> list[Observation]:
        return [Sample(self.call(), 600), Sample(self.call(), THOROUGH_THROWS, DECISIVE_THROWS)]

    def chances(self, call: Call) -> Mapping[int, float]:
        return rules.total_chances()

    def explain_counts(self, counts: Counter[int]) -> tuple[Symptom, Details]:
        impossible, highest = sorted(t for t in counts if not rules.is_possible(t)), max(counts)
        if len(counts) == 1:
            return Symptom.CONSTANT_TOTAL, {}
        if impossible == [highest] and highest > 0:
            symptom = Symptom.SIX_NOT_REPEATED if highest == 6 else Symptom.LIMITED_REROLLS
            return symptom, {"count": highest // 6}
        if highest == 5:
            return Symptom.NEVER_SIX, {}
        if impossible:
            return Symptom.IMPOSSIBLE_TOTAL, {"total": impossible[0]}
        return Symptom.UNFAIR_DIE, {}


GET_THROW_TOTAL = GetThrowTotal()
