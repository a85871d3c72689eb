"""Pig under any rules by plain iteration over all positions at once, for small goals."""

import numpy as np


class PlainPig:
    """A strategy is a table of where it rolls, or None for the best play."""

    def __init__(self, goal, gains, *, bust=1, wipe=0, consolation=0):
        total = sum(gains.values()) + bust + wipe
        self.goal, self.consolation = goal, consolation
        self.gains = {gain: weight / total for gain, weight in gains.items()}
        self.bust, self.wipe = bust / total, wipe / total
        self.own, self.opponent, self.turn = np.indices((goal, goal, goal))
        self.has_won = self.own + self.turn >= goal

    def choices(self, going_on, ended, won):
        """The worth of rolling and of holding, from the worth of each position later in the turn
        and of ending the turn on each pair of totals."""
        ended = np.vstack([ended, np.full(self.goal, won)])
        on = np.concatenate([going_on, np.full((self.goal, self.goal, 1), won)], axis=2)

        def end(total):
            return ended[np.minimum(total, self.goal), self.opponent]

        roll = self.bust * end(self.own + self.consolation) + self.wipe * end(0 * self.own)
        for gain, chance in self.gains.items():
            roll += chance * on[..., np.minimum(np.arange(self.goal) + gain, self.goal)]
        return roll, end(self.own + self.turn)

    def chosen(self, rolls, roll, hold, won):
        return np.where(self.has_won, won, np.where(rolls | (self.turn == 0), roll, hold))

    def wins(self, first=None, second=None):
        """The first seat's chance at each position where it is to move."""
        wins, change = np.full((2, *self.own.shape), 0.5), 1
        while change > 1e-15:
            before = wins.copy()
            for seat, table in enumerate([first, second]):
                roll, hold = self.choices(wins[seat], 1 - wins[1 - seat, ..., 0].T, 1.0)
                wins[seat] = self.chosen(roll >= hold if table is None else table, roll, hold, 1.0)
            change = abs(wins - before).max()
        return wins[0]

    def mean_alone(self, table=None):
        later, change = np.zeros(self.own.shape), 1
        while change > 1e-14 * later.max():
            roll, hold = self.choices(later, 1 + later[..., 0], 0.0)
            new = self.chosen(roll <= hold if table is None else table, roll, hold, 0.0)
            later, change = new, abs(new - later).max()
        return 1 + later[0, 0, 0]

    def within(self, turns, table=None):
        """The chances of reaching the goal alone within 0, 1 and so on to `turns` turns."""
        starts, chances = np.zeros((self.goal, self.goal)), [0.0]
        for _ in range(turns):
            worth = np.ones(self.own.shape)
            for _ in range(self.goal):
                roll, hold = self.choices(worth, starts, 1.0)
                worth = self.chosen(roll >= hold if table is None else table, roll, hold, 1.0)
            starts = worth[..., 0]
            chances.append(starts[0, 0])
        return chances

    def ends(self, first, second, turns=40):
        """The chances of a game's first few lengths, and of each final score of either seat."""
        goal, side = self.goal, self.goal + max(*self.gains, self.consolation)
        totals, final, lengths = np.zeros((goal, goal)), np.zeros((2, side, side)), [0.0]
        totals[0, 0] = 1
        while totals.sum() > 1e-10:
            seat, reached = (len(lengths) - 1) % 2, np.zeros((side, goal, goal))
            reached[0], ended = totals, np.zeros((side, goal))
            for turn, chances in enumerate(reached):
                rolled = np.zeros((goal, goal))
                if turn < goal:
                    rolls = (first, second)[seat][..., turn] | (turn == 0)
                    rolled = chances * (rolls & ~self.has_won[..., turn])
                    for gain, chance in self.gains.items():
                        reached[turn + gain] += chance * rolled
                ended[turn : turn + goal] += (chances - rolled)[: side - turn]
                ended[self.consolation :][:goal] += self.bust * rolled
                ended[0] += self.wipe * rolled.sum(axis=0)
            final[seat, goal:, :goal] += ended[goal:]
            lengths.append(ended[goal:].sum())
            totals = ended[:goal].T
        scores = final[0] + final[1].T
        return {
            "turns": lengths[:turns],
            "first_score": scores.sum(axis=1),
            "second_score": scores.sum(axis=0),
        }
