"""Boards in words, for titles, legends and captions."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from snakes.board.die import Die

if TYPE_CHECKING:
    from snakes.board.board import Board

_MOST_WEIGHTS_SHOWN = 6
_OVERSHOOT = {"stay": "", "win": "overshooting wins", "bounce": "overshooting bounces"}


def board(board: "Board") -> str:
    """A phrase such as "the classic board, a 6 throws again". It names only unusual rules."""
    squares = _counted(board.length, "square")
    if board._core.k is not None:
        return f"the homework board of {squares}, k={board._core.k:,}"
    if (board.length, board.start) == (100, 0) and board.jumps == board.classic().jumps:
        name = "the classic board"
    else:
        kinds = Counter(
            "snake" if end < start else "ladder"
            for start, end in board.jumps.items()
            if end != start
        )
        jumps = [_counted(kinds[kind], kind) for kind in ("snake", "ladder") if kinds[kind]]
        name = f"a board of {squares}{' with ' * bool(jumps)}{' and '.join(jumps)}"
    start = "starting on 1" if board.start else ""
    rules = [start, _faces(board.die), _top_face(board.die), _OVERSHOOT[board.overshoot]]
    return ", ".join([name, *filter(None, rules)])


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _faces(die: Die) -> str:
    weights = [die.weights.get(face, 0) for face in range(1, die.faces + 1)]
    if len(die.weights) == 1:
        return f"always throwing {die.faces}"
    # The lowest sum of several dice is their number.
    dice = min(die.weights)
    faces, sums = die.faces // dice, np.ones(1)
    for _ in range(dice):
        sums = np.convolve(sums, np.ones(faces))
    if weights[dice - 1 :] == sums.tolist():
        name = {1: "a die", 2: "two dice", 3: "three dice"}.get(dice, f"{dice} dice")
        return f"{name} of {faces} faces" if faces != 6 else name * (dice > 1)
    if die.faces <= _MOST_WEIGHTS_SHOWN and max(weights) < 100:
        return f"a die loaded {':'.join(f'{weight:.2g}' for weight in weights)}"
    return f"a loaded die of {die.faces} faces"


def _top_face(die: Die) -> str:
    article = "an" if str(die.faces).startswith("8") or die.faces in (11, 18) else "a"
    if die.explode:
        return f"{article} {die.faces} adds another throw"
    return f"{article} {die.faces} throws again" if die.again else ""
