"""Seeded batches that every kernel must reproduce."""

import hashlib

from snakes import Board, Die
from support import cases


def of_case(case):
    games = int(min(200_000, max(64, 3e7 / max(1, float(case["mean"])))))
    return case["board"].simulate(games, rng=2024)


def at_the_edges():
    for length in (127, 128, 253, 254, 255, 256):
        boards = [Board.homework(length, 40), Board(length, {120: 3}, overshoot="bounce")]
        # A two-faced die explodes often enough to carry over many steps.
        boards += [
            Board(length, {9: 2}, die=Die(2, True), overshoot=rule) for rule in ("stay", "win")
        ]
        for board in boards:
            yield from (board.simulate(games, rng=length) for games in (0, 1, 63, 65, 1000))
            yield board.simulate(3, start=range(1, length + 1), rng=length)
            yield board.positions(3, 20, start=range(1, length + 1), rng=length)
    yield Board.homework(200, 5).simulate(65, rng=1)


def digest():
    # Longer games try nothing new, and take the portable kernel seconds.
    quick = (case for case in cases.PLAYABLE if float(case["mean"]) < 3e6)
    batches = [*map(of_case, quick), *at_the_edges()]
    return hashlib.sha256(b"".join(batch.tobytes() for batch in batches)).hexdigest()
