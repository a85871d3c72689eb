"""Learns to script a die that reads chance in a way of its own, such as a shuffled list."""

from itertools import product

from snakes.grading.child.dice import Dialect, Tape
from snakes.grading.child.faults import ONE_THROW, Fault
from snakes.grading.child.harness import Harness

# Enough to see each of the totals 1 to 5, and one with a single six.
RECORDED_THROWS = 200
MAX_DRAWS_PER_DIE = 50
# A die whose face also depends on earlier draws cannot get all of these right by luck.
PROOFS = [[6] * sixes + [last] for _, sixes, last in product(range(3), range(4), range(1, 6))]


def learn(harness: Harness) -> Dialect | None:
    """The draws that make `get_throw_total` see each face, if it always reads them alike."""
    try:
        tapes = _record(harness)
    except Fault:
        return None
    faces = {face: tapes.get(face, []) for face in range(1, 6)}
    six_and_more = next((tapes[total] for total in range(7, 12) if total in tapes), [])
    if not all(faces.values()):
        return None
    # Where the six ends and the next die begins cannot be seen, so try each place.
    for end in range(1, min(len(six_and_more), MAX_DRAWS_PER_DIE)):
        dialect = faces | {6: six_and_more[:end]}
        with harness.dice.speaking(dialect):
            if all(_is_understood(harness, dice) for dice in PROOFS):
                return dialect
    return None


def _record(harness: Harness) -> dict[int | str, Tape]:
    tapes: dict[int | str, Tape] = {}
    for _ in range(RECORDED_THROWS):
        with harness.dice.recording() as tape:
            tapes.setdefault(harness.run(ONE_THROW).value, tape)
    return tapes


def _is_understood(harness: Harness, dice: list[int]) -> bool:
    try:
        total = harness.run(ONE_THROW, dice).value
    except Fault:
        return False
    return total == sum(dice) and harness.dice_taken == len(dice) and not harness.dice.unscripted
