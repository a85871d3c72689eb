"""Who is blamed, given what each trial shows. No student's code runs here."""

import pytest

from snakes.grading.assignment import SPECS
from snakes.grading.judge.blame import judge_functions
from snakes.grading.model.calls import Call, Remark
from snakes.grading.model.faults import Fault, stopped_call
from snakes.grading.model.outcomes import (
    Failed,
    Hung,
    NeedsLibrary,
    Passed,
    Refuted,
    Repair,
    Unsure,
)
from snakes.grading.model.symptoms import Symptom
from snakes.sandbox.guest.protocol import Cause, Stop

THROW, BOARD, TURN = (spec.name for spec in SPECS[:3])
HUNG = Hung(stopped_call(Stop(Cause.OUT_OF_TIME), Call(BOARD)))
ROLL = Repair("roll", THROW, "die")
SPACES = frozenset([Remark.TRAILING_SPACES])


def passed(*stubs_called, **facts):
    return Passed(stubs_called=frozenset(stubs_called), **facts)


def wrong(evidence, *stubs_called, **facts):
    return Refuted(evidence, stubs_called=frozenset(stubs_called), **facts)


class Table:
    """A bench whose trials are looked up by function, stand-ins and repairs. Others fail a test."""

    def __init__(self, trials):
        self.trials, self.setups = trials, {}

    def inspect(self, spec):
        return self.trials.get(spec.name)

    def try_with(self, spec, setup):
        self.setups[spec.name] = setup
        return self.trials[spec.name, *sorted(setup.stubs), *setup.repairs]

    def possible_repairs(self, function, caller):
        return [ROLL] if (function.name, ROLL) in self.trials else []

    def helpers_named_by(self, spec):
        return None

    def name_mistake(self, spec, failure):
        return failure.fault if isinstance(failure, Hung) else failure.evidence


RIGHT = {(THROW,): Passed(), (BOARD,): Passed()}
BAD_BOARD = RIGHT | {(BOARD,): wrong("board", passes_probes=True)}
BAD_DIE = RIGHT | {(THROW,): wrong("die")}

# Name: (the trials, the outcome of `turn`)
CASES = {
    "all right": (RIGHT | {(TURN,): Passed()}, Passed()),
    "its own fault": (RIGHT | {(TURN,): wrong("turn")}, Failed("turn")),
    "right with a stub": (BAD_DIE | {(TURN, THROW): passed(THROW)}, passed(THROW)),
    "a missing helper gets a stub": (
        RIGHT | {THROW: Failed(Fault(Symptom.UNDEFINED)), (TURN, THROW): passed(THROW)},
        passed(THROW),
    ),
    "so does an unchecked one": (
        RIGHT | {(THROW,): NeedsLibrary("x"), (TURN, THROW): passed(THROW)},
        passed(THROW),
    ),
    "a rare fault beside the helper's": (
        BAD_DIE | {(TURN, THROW): wrong("turn", THROW, passes_probes=True)},
        Failed("turn"),
    ),
    "wrong without calling the helper": (BAD_DIE | {(TURN, THROW): wrong("turn")}, Failed("turn")),
    "built around the helper's fault": (
        BAD_BOARD | {(TURN, BOARD): wrong("None", BOARD), (TURN,): Passed()},
        Passed(built_around=frozenset([BOARD])),
    ),
    "built around it, with a fault of its own": (
        BAD_BOARD
        | {(TURN, BOARD): wrong("None", BOARD), (TURN,): wrong("bite", passes_probes=True)},
        Failed("bite"),
    ),
    "wrong either way": (
        BAD_BOARD | {(TURN, BOARD): wrong("with ours", BOARD), (TURN,): wrong("with theirs")},
        Failed("with ours"),
    ),
    "a helper that hangs is not kept": (
        RIGHT | {(BOARD,): HUNG, (TURN, BOARD): wrong("turn", BOARD)},
        Failed("turn"),
    ),
    "a global shared with a faulty helper": (
        RIGHT
        | {
            (THROW,): wrong("die", passes_probes=True),
            (TURN, THROW): wrong("NameError", THROW),
            (TURN,): wrong("sixes", passes_probes=True),
        },
        Unsure(frozenset([THROW])),
    ),
    "a shared private helper": (
        BAD_DIE
        | {(THROW, ROLL): Passed(), (TURN, THROW): wrong("turn"), (TURN, THROW, ROLL): Passed()},
        Passed(repairs=frozenset([ROLL])),
    ),
    "a private helper that mends nothing": (
        BAD_DIE | {(THROW, ROLL): wrong("die"), (TURN, THROW): wrong("turn")},
        Failed("turn"),
    ),
    "a helper's remark is not repeated": (
        RIGHT | {(BOARD,): Passed(SPACES), (TURN,): Passed(SPACES | {Remark.BLANK_LINES})},
        Passed(frozenset([Remark.BLANK_LINES])),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_outcome_of_a_caller(name):
    trials, outcome = CASES[name]
    assert judge_functions(SPECS[:3], Table(trials))[TURN] == outcome


def test_a_caller_is_told_how_to_script_its_helper():
    dialect = {1: [("getrandbits", 1)]}
    bench = Table(
        RIGHT | {(THROW,): Passed(is_scriptable=False, dialect=dialect), (TURN,): Passed()}
    )
    judge_functions(SPECS[:3], bench)
    assert (bench.setups[TURN].unscriptable, bench.setups[TURN].dialect) == ({THROW}, dialect)
