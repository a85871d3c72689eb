"""Pig on exact fractions, as one linear system over all positions, for small goals."""

from fractions import Fraction

from support.fraction_boards import solve_linear

SIXTH = Fraction(1, 6)


def _positions(goal):
    return [
        (own, opp, turn) for own in range(goal) for opp in range(goal) for turn in range(goal - own)
    ]


def chances(first, second, goal):
    """The mover's chance of winning, by (seat, own, opponent, turn)."""
    states = [(seat, *position) for seat in (0, 1) for position in _positions(goal)]
    index = {state: number for number, state in enumerate(states)}
    matrix, right = [], []
    for seat, own, opponent, turn in states:
        row = [0] * len(states)
        row[index[seat, own, opponent, turn]] = 1
        if turn and not (first, second)[seat](own, opponent, turn):
            row[index[1 - seat, opponent, own + turn, 0]] += 1
            sure = 1
        else:
            row[index[1 - seat, opponent, own, 0]] += SIXTH
            sure = SIXTH
            for face in range(2, 7):
                if own + turn + face >= goal:
                    sure += SIXTH
                else:
                    row[index[seat, own, opponent, turn + face]] -= SIXTH
        matrix.append(row)
        right.append(sure)
    return dict(zip(states, solve_linear(matrix, right), strict=True))


def choices(values, own, opponent, turn):
    """The first seat's chances if it rolls and if it holds, and then plays on as before."""
    safe = (values.get((0, own, opponent, turn + face), 1) for face in range(2, 7))
    roll = (1 - values[1, opponent, own, 0] + sum(safe)) * SIXTH
    return roll, 1 - values[1, opponent, own + turn, 0]
