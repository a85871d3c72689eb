"""One function, tried with one choice of stand-ins for its helpers."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from snakes.grading.child import comparison, dialect
from snakes.grading.child.examples import examples, probes
from snakes.grading.child.faults import Fault, MissingLibrary, Refusal, spell_dice
from snakes.grading.child.harness import Harness
from snakes.grading.child.observation import Observer
from snakes.grading.child.reference import Example
from snakes.grading.child.shrinking import shrink
from snakes.grading.child.stand_ins import replaced

MEMORY = (
    "The same call gives something else each time, so a value survives from one call to the "
    "next. Every call must start afresh."
)


@dataclass
class Result:
    """Plain data, for the journal."""

    fault: str = ""
    missing_library: str = ""
    remarks: list[str] = field(default_factory=list)
    stand_ins_used: list[str] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    """The stand-ins that it needs for private helpers."""
    follows_script: bool = False
    """It got the plainest scripted calls right."""
    keeps_in_step: bool = False
    """It got all of them right with no die to spare, so its callers can be scripted through it."""
    hangs: bool = False

    @property
    def passed(self) -> bool:
        return not (self.fault or self.missing_library)


def try_function(
    harness: Harness, name: str, stand_ins: Collection[str], unscriptable: Collection[str]
) -> Result:
    """The `unscriptable` helpers are right, and give way to stand-ins only for scripted calls."""
    harness.dice.reseed()
    trial, used = _Trial(harness, name, unscriptable), set[str]()
    try:
        with replaced(harness, stand_ins, used):
            trial.run()
    except Fault as fault:
        trial.result.fault, trial.result.hangs = str(fault), fault.is_hang
    except MissingLibrary as missing:
        trial.result.missing_library = str(missing)
    return replace(trial.result, remarks=sorted(trial.remarks), stand_ins_used=sorted(used))


class _Trial:
    def __init__(self, harness: Harness, name: str, unscriptable: Collection[str]) -> None:
        self.harness = harness
        self.name = name
        self.unscriptable = unscriptable
        self.result = Result(keeps_in_step=True)
        self.remarks: set[str] = set()

    def run(self) -> None:
        with replaced(self.harness, self.unscriptable, set()):
            failure = self._first_failure(examples(self.name))
            took_script = self.harness.dice_taken > 0 or self.name == "print_board"
            self.result.follows_script = not (failure and self._first_failure(probes(self.name)))
        observer = Observer(self.harness)
        if failure is None and self._may_have_a_weighted_die():
            observer.thoroughly(self.name)
        elif failure is None:
            observer.briefly(self.name)
        elif self.result.follows_script and took_script:
            raise self._clearest(*failure)
        else:
            # A fair die may read the script in its own way, so that failure alone proves nothing.
            self.result.keeps_in_step = False
            self._script_in_dialect()
            try:
                observer.thoroughly(self.name, [failure[0].call])
            except Fault as seen:
                if seen.is_hang or not took_script:
                    raise
                raise self._confirmed(*failure, seen) from None
        self.remarks |= observer.remarks

    def _script_in_dialect(self) -> None:
        """Finds rare faults. It cannot tell whether the faces are equally likely."""
        dice = self.harness.dice
        if self.name == "get_throw_total" and dice.learned is None:
            dice.learned = dialect.learn(self.harness)
        if dice.learned is None or self.name == "print_board":
            return
        with dice.speaking(dice.learned):
            with replaced(self.harness, self.unscriptable, set()):
                if self._first_failure(probes(self.name)):
                    return
                failure = self._first_failure(examples(self.name))
            # A draw that was not scripted may have decided the outcome.
            if failure and not dice.unscripted:
                raise self._clearest(*failure)

    def _may_have_a_weighted_die(self) -> bool:
        """Of its own, that is: the die in `get_throw_total` is that function's business."""
        dice = self.harness.dice
        if dice.may_be_weighted and self.name != "get_throw_total":
            dice.may_be_weighted = False
            with replaced(self.harness, {"get_throw_total", *self.unscriptable}, set()):
                self._first_failure(probes(self.name))
        return dice.may_be_weighted

    def _first_failure(self, candidates: list[Example]) -> tuple[Example, Fault] | None:
        for example in candidates:
            if fault := self._try(example):
                return example, fault
        return None

    def _try(self, example: Example) -> Fault | None:
        try:
            outcome = self.harness.run(example.call, example.dice)
            self.remarks |= comparison.compare(example, outcome)
        except Refusal:
            self.remarks.add(Refusal.REMARK)
        except Fault as fault:
            fault.call, fault.dice = str(example.call), spell_dice(example.dice)
            fault.expected = fault.expected or comparison.expectation(example)
            if fault.is_hang:
                # Honest dice follow the script, so no reading of it can excuse this.
                raise
            return fault
        if self.harness.dice.unscripted:
            self.result.keeps_in_step = False
        return None

    def _confirmed(self, example: Example, scripted: Fault, seen: Fault) -> Fault:
        """The better account of a fault that showed both with scripted dice and without."""
        fault = self._clearest(example, scripted)
        if self.name != "get_throw_total" or not seen.counts or fault.rule == MEMORY:
            return fault
        # If even the faces below six come out wrong, we cannot say which ones the function saw.
        return replace(fault, counts=seen.counts) if 6 in example.dice else seen

    def _clearest(self, example: Example, fault: Fault) -> Fault:
        with replaced(self.harness, self.unscriptable, set()):
            again = self._try(example)
            took_only_script = not self.harness.dice.unscripted and (
                self.harness.dice_taken or not example.dice
            )
            # Such a fault would not show if the student made the one call alone.
            if took_only_script and (again is None or again.got != fault.got):
                return replace(fault, rule=MEMORY)
            return shrink(example, fault, self._try)
