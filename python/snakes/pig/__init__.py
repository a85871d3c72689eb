"""Pig: play it, solve it, and compare any two strategies exactly.

Two players take turns with one die. A 2 to 6 adds to the turn score, and a 1 loses it and ends the
turn. Holding adds the turn score to the player's total. The first to reach the goal wins.
`Rules` describes other dice. A `goal` or `rules` that a call leaves out are those that its solved
strategies were made for, or else 100 and the classic rules.

Any function of `(own, opponent, turn)` can be a strategy: it returns True or "roll" to roll, and
False or "hold" to hold. It may take fewer of them, in any order that its parameters' names show.
One that might be misread, or is random, gets a `ValueError`, and `strategy` says how to read it.

>>> from snakes import pig
>>> round(pig.win_probability(lambda own, opponent, turn: turn < 25, pig.optimal()), 4)
0.5091
"""

from snakes.pig.alone import best_chance, solitaire
from snakes.pig.analysis import (
    Advice,
    advise,
    losses,
    simulate,
    turn_scores,
    win_probability,
    win_table,
)
from snakes.pig.comparison import Comparison, compare
from snakes.pig.functions import strategy
from snakes.pig.game import play
from snakes.pig.rules import Rules
from snakes.pig.strategies import (
    Strategy,
    best_response,
    chase,
    fastest,
    hold_at,
    keep_pace,
    optimal,
)
from snakes.pig.tournaments import tournament

__all__ = [
    "Advice",
    "Comparison",
    "Rules",
    "Strategy",
    "advise",
    "best_chance",
    "best_response",
    "chase",
    "compare",
    "fastest",
    "hold_at",
    "keep_pace",
    "losses",
    "optimal",
    "play",
    "simulate",
    "solitaire",
    "strategy",
    "tournament",
    "turn_scores",
    "win_probability",
    "win_table",
]
