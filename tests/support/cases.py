"""Boards to test on: those with independently computed values, and random ones."""

import json
import math
from collections import Counter
from pathlib import Path

from hypothesis import strategies as st

from snakes import Board, Die

DATA = Path(__file__).parents[1] / "data"

TWO_DICE = Die.weighted(Counter(a + b for a in range(1, 7) for b in range(1, 7)))
DICE = json.loads((DATA / "dice.json").read_text())


def _load(name):
    return json.loads((DATA / f"{name}_boards.json").read_text())["cases"]


def _general(case):
    die = Die(case["faces"], case["explode"])
    rules = {"start": case["start"], "die": die, "overshoot": case["overshoot"]}
    return Board(case["length"], dict(case["jumps"]), **rules)


HOMEWORK = [
    {**case, "board": Board.homework(case["length"], case["k"])} for case in _load("homework")
]
GENERAL = [{**case, "board": _general(case)} for case in _load("general")]
ALL = HOMEWORK + GENERAL
PLAYABLE = [case for case in ALL if case["mean"] is not None and float(case["mean"]) < 2e7]


def _by_number(mapping):
    return {int(key): value for key, value in mapping.items()}


def with_weights(case):
    die = Die.weighted(_by_number(case["weights"]), explode=case["explode"], again=case["again"])
    rules = {"start": case["start"], "die": die, "overshoot": case["overshoot"]}
    return Board(case["length"], _by_number(case["jumps"]), **rules)


def name(case):
    return repr(case["board"])[:60]


@st.composite
def fair_dice(draw):
    faces = draw(st.sampled_from([1, 2, 2, 3, 4, 6, 6, 9, 20]))
    return Die(faces, explode=faces > 1 and draw(st.booleans()))


@st.composite
def house_dice(draw):
    """Dice with gaps, with whole weights or any others, and with every rule for the top face."""
    weight = st.integers(1, 4) | st.sampled_from([0.1, math.pi, 1e-3])
    loaded = st.dictionaries(st.integers(1, 7), weight, min_size=1)
    weights = draw(loaded | st.integers(1, 6).map(lambda faces: Die(faces).weights))
    rules = [{"again": True}, {}] + [{"explode": True}] * (len(weights) > 1)
    return Die.weighted(weights, **draw(st.sampled_from(rules)))


ANY_DIE = fair_dice() | house_dice()


@st.composite
def boards(draw, longest=12, dice=fair_dice()):  # noqa: B008
    length, start = draw(st.integers(1, longest)), draw(st.integers(0, 1))
    jumps = {}
    if length > start:
        heads, tails = st.integers(start, length - 1), st.integers(start, length)
        jumps = draw(st.dictionaries(heads, tails, max_size=length))
    die = draw(dice)
    overshoot = draw(st.sampled_from(["stay", "win", "bounce"]))
    return Board(length, jumps, start=start, die=die, overshoot=overshoot)
