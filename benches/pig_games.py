"""Pig's batches and its solver."""

import subprocess
import sys
from functools import partial

import numpy as np

import baselines
from kernels import Column, by_level
from snakes import pig
from snakes.pig.strategies import as_strategy
from timing import COMPARISON, Table, best_of, compared, speed_up

GAMES, PEER_GAMES = 10**6, 50_000
CLASSIC, TWO_DICE = pig.Rules.classic(), pig.Rules.two_dice()


def erratic(own: int, opponent: int, turn: int) -> bool:
    """The worst case: a turn often jumps every score at which this holds, and then rolls on."""
    return (own + 2 * opponent + turn) % 7 > 0


def faces(rules: pig.Rules) -> list[int]:
    """As `tuned_numba_pig` takes them."""
    weights = {-1: rules.wipe, 0: rules.bust, **rules.gains}
    return [face for face, weight in weights.items() for _ in range(int(weight))]


def column() -> Column:
    cells = {}
    for what, strategy, rules in [
        ("`hold_at(20)`", pig.hold_at(20), CLASSIC),
        ("`keep_pace()`", pig.keep_pace(), CLASSIC),
        ("`optimal()`", pig.optimal(), CLASSIC),
        ("A table that holds at every seventh score", as_strategy("", erratic, 100), CLASSIC),
        ("Two dice, `hold_at(18)`", pig.hold_at(18), TWO_DICE),
        ("Two dice, `optimal()`", pig.optimal(rules=TWO_DICE), TWO_DICE),
    ]:
        ours = partial(pig.simulate, strategy, strategy, rules=rules, workers=1, progress=False)
        peer = partial(baselines.tuned_numba_pig, strategy.table(), np.array(faces(rules)))
        seconds = best_of(partial(ours, GAMES), partial(peer, PEER_GAMES))
        each, peers = np.divide(seconds, [GAMES, PEER_GAMES])
        cells[what] = speed_up(each, peers)
    return cells


def batches() -> Table:
    """Pig to 100 against itself: the speed-up over `tuned_numba_pig`, and the time of a game"""
    return by_level(column)


def first_solve(preset: str) -> float:
    """Solutions are cached, so each has a new process."""
    solve = f"lambda: pig.optimal(rules=pig.Rules.{preset}())"
    code = f"import timeit; from snakes import pig; print(timeit.timeit({solve}, number=1))"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def solver() -> Table:
    """Solving Pig to 100, against `numba_pig_optimal` for the classic rules"""
    yield COMPARISON
    (peer,) = best_of(partial(baselines.numba_pig_optimal, 100))
    yield compared("The classic rules", first_solve("classic"), peer)
    yield compared("Two dice", first_solve("two_dice"), peer)
