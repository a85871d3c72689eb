"""Learns to script a die that reads chance in a way of its own, such as a shuffled list."""

from itertools import product

from snakes.grading.judge.subject import Subject
from snakes.grading.model.calls import Run
from snakes.sandbox.guest.protocol import Dialect, Tape, Value

# Enough to see each of the totals 1 to 5, and one with a single six.
RECORDED_THROWS = 200
MAX_DRAWS_PER_DIE = 50
# A die whose face also depends on earlier draws cannot get all of these right by luck.
PROOFS = [(6,) * sixes + (last,) for _, sixes, last in product(range(3), range(4), range(1, 6))]


def learn_dialect(throw: Subject) -> Dialect | None:
    """The draws that make `throw` see each face, if it always reads them alike."""
    call = throw.spec.call()
    tapes: dict[Value, Tape] = {}
    for behaviour, tape in throw.record(call, RECORDED_THROWS):
        if behaviour.stop:
            return None
        tapes.setdefault(behaviour.value, tape)
    faces = [tapes.get(face, []) for face in range(1, 6)]
    six_and_more = next((tapes[total] for total in range(7, 12) if total in tapes), [])
    if not all(0 < len(tape) <= MAX_DRAWS_PER_DIE for tape in faces):
        return None
    proofs = [throw.spec.play(call, dice) for dice in PROOFS]
    # Where the six ends and the next die begins cannot be seen, so try each place.
    for end in range(1, min(len(six_and_more), MAX_DRAWS_PER_DIE)):
        dialect = [*faces, six_and_more[:end]]
        if all(map(_is_understood, throw.run_each(proofs, dialect))):
            return dialect
    return None


def _is_understood(run: Run) -> bool:
    example, behaviour = run.example, run.behaviour
    is_all_scripted = run.dice == example.dice and not behaviour.draws.unscripted
    return behaviour.value == example.value and is_all_scripted
