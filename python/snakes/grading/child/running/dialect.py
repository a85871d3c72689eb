"""Learns to script a die that reads chance in a way of its own, such as a shuffled list."""

from itertools import product

from snakes.grading.child.running.dice import Ledger, Script
from snakes.grading.child.running.harness import Harness
from snakes.grading.model.calls import Call, Dialect, Tape, Value

# Enough to see each of the totals 1 to 5, and one with a single six.
RECORDED_THROWS = 200
MAX_DRAWS_PER_DIE = 50
# A die whose face also depends on earlier draws cannot get all of these right by luck.
PROOFS = [(6,) * sixes + (last,) for _, sixes, last in product(range(3), range(4), range(1, 6))]


def learn(harness: Harness, throw: Call) -> Dialect | None:
    """The draws that make `throw` see each face, if it always reads them alike."""
    tapes: dict[Value, Tape] = {}
    for _ in range(RECORDED_THROWS):
        tape: Tape = []
        behaviour = harness.run(throw, 1, Ledger(tape=tape))
        if behaviour.stop:
            return None
        tapes.setdefault(behaviour.value, tape)
    faces = {face: tapes.get(face, []) for face in range(1, 6)}
    six_and_more = next((tapes[total] for total in range(7, 12) if total in tapes), [])
    if not all(faces.values()):
        return None
    # Where the six ends and the next die begins cannot be seen, so try each place.
    for end in range(1, min(len(six_and_more), MAX_DRAWS_PER_DIE)):
        dialect = faces | {6: six_and_more[:end]}
        if all(_is_understood(harness, throw, Script(dice, dialect)) for dice in PROOFS):
            return dialect
    return None


def _is_understood(harness: Harness, throw: Call, script: Script) -> bool:
    behaviour = harness.run(throw, 1, Ledger(script))
    draws, dice = behaviour.draws, script.faces
    return behaviour.value == sum(dice) and draws.scripted == len(dice) and not draws.unscripted
