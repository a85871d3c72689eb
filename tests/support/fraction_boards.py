"""A textbook solver on exact fractions, which shares nothing with the one under test."""

import functools
import math
from collections import defaultdict
from fractions import Fraction


def move(board, square, total):
    if square + total > board.length and board.overshoot == "stay":
        return square
    if board.overshoot == "win" or board.length == board.start:
        square = min(square + total, board.length)
    else:
        step = 1
        for _ in range(total):
            step = -1 if square == board.length else 1 if square == board.start else step
            square += step
    return board.jumps.get(square, square)


def _chances(die):
    total = sum(map(Fraction, die.weights.values()))
    return {face: Fraction(weight) / total for face, weight in die.weights.items()}


@functools.lru_cache(maxsize=1)
def _totals(board):
    """Totals with their chances. Each stands for all longer ones that move every piece alike."""
    chances, faces = _chances(board.die), board.die.faces
    if not board.die.explode:
        return chances
    top = chances.pop(faces)
    # After `settled` top faces, the move repeats with every further `period` of them.
    settled, period = board.length, max(1, 2 * (board.length - board.start))
    repeats = 1 / (1 - top**period)
    return {
        tops * faces + face: top**tops * chance * (repeats if tops >= settled else 1)
        for tops in range(settled + period)
        for face, chance in chances.items()
    }


def _throws(board):
    """Totals with their chances, with each walk shortened without changing where it ends."""
    cycle = max(1, 2 * (board.length - board.start))
    for total, chance in _totals(board).items():
        yield total if total <= 2 * cycle else cycle + total % cycle, chance


def _turn(board, square):
    """The chance of ending a turn on each square. One that never ends counts as staying put."""
    row = defaultdict(Fraction)
    if not board.die.again:
        for total, chance in _throws(board):
            row[move(board, square, total)] += chance
        return dict(row)
    chances = _chances(board.die)
    top, run = chances.pop(board.die.faces), [square]
    while (onward := move(board, run[-1], board.die.faces)) not in (*run, board.length):
        run.append(onward)
    circle = run[run.index(onward) :] if onward in run else []
    if circle and top == 1:
        return {square: Fraction(1)}
    for tops, thrower in enumerate(run):
        times = top**tops / (1 - top ** len(circle) if thrower in circle else 1)
        for face, chance in chances.items():
            row[move(board, thrower, face)] += times * chance
    if not circle:
        row[board.length] += top ** len(run)
    return dict(row)


def solve_linear(matrix, right):
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for column in range(len(rows)):
        pivot = next(index for index in range(column, len(rows)) if rows[index][column])
        rows[column], rows[pivot] = rows[pivot], rows[column]
        rows[column] = [Fraction(cell) / rows[column][column] for cell in rows[column]]
        for index, row in enumerate(rows):
            if index != column and row[column]:
                rows[index] = [a - row[column] * b for a, b in zip(row, rows[column], strict=True)]
    return [row[-1] for row in rows]


class Solved:
    def __init__(self, board, start=None):
        self.start = board.start if start is None else start
        self.board, self.squares = board, range(board.start, board.length)
        self.chance = {square: _turn(board, square) for square in self.squares}
        self.reach = {square: self._reach(square) for square in self.squares}
        self.sure = [s for s in self.squares if all(map(self._can_finish, self.reach[s]))]

    def _reach(self, square):
        found = {square}
        while more := {to for s in found for to in self.chance.get(s, ())} - found:
            found |= more
        return found

    def _can_finish(self, square):
        return square == self.board.length or self.board.length in self.reach[square]

    def _solve(self, squares, right, transposed=False):
        def entry(a, b):
            return (a == b) - (self.chance[b].get(a, 0) if transposed else self.chance[a].get(b, 0))

        matrix = [[entry(a, b) for b in squares] for a in squares]
        return dict(zip(squares, solve_linear(matrix, list(map(right, squares))), strict=True))

    def remaining(self):
        means = self._solve(self.sure, lambda _: 1)
        return {**dict.fromkeys(self.squares, math.inf), **means, self.board.length: 0}

    def variance(self):
        means = self.remaining()
        if means[self.start] in (0, math.inf):
            return means[self.start]
        squares = self._solve(self.sure, lambda square: 2 * means[square] - 1)
        return squares[self.start] - means[self.start] ** 2

    def finish_probability(self):
        hopeful = list(filter(self._can_finish, self.squares))
        chances = self._solve(hopeful, lambda square: self.chance[square].get(self.board.length, 0))
        return {**chances, self.board.length: 1}.get(self.start, 0)

    def visits(self):
        def is_recurrent(square):
            return all(square in self.reach.get(other, ()) for other in self.reach[square])

        reached = [s for s in self.squares if s in self.reach[self.start]]
        passing = [square for square in reached if not is_recurrent(square)]
        visits = self._solve(passing, lambda square: square == self.start, transposed=True)
        return {**dict.fromkeys(reached, math.inf), **visits}

    def jumps(self):
        """How often each is taken, for a die that does not throw again."""
        board, taken = self.board, dict.fromkeys(self.board.jumps, 0)
        bare = type(board)(board.length, start=board.start, overshoot=board.overshoot)
        for square, visits in self.visits().items():
            for total, chance in _throws(board):
                stays = board.overshoot == "stay" and square + total > board.length
                if not stays and (landed := move(bare, square, total)) in taken:
                    taken[landed] += visits * chance
        return taken

    def pmf(self, turns):
        """For 0 to `turns` turns."""
        spread, chances = {self.start: Fraction(1)}, []
        for _ in range(turns + 1):
            chances.append(spread.pop(self.board.length, Fraction(0)))
            before, spread = spread, defaultdict(Fraction)
            for square, amount in before.items():
                for to, chance in self.chance[square].items():
                    spread[to] += amount * chance
        return chances

    def support(self):
        """A game that outlasts the number of squares has met a cycle."""
        pmf = self.pmf(len(self.squares))
        possible = [turns for turns, chance in enumerate(pmf) if chance]
        return min(possible, default=math.inf), possible[-1] if sum(pmf) == 1 else math.inf
