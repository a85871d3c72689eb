"""Boards to test on: those with independently computed values, and random ones."""

import json
from pathlib import Path

from hypothesis import strategies as st

from snakes import Board, Die

DATA = Path(__file__).parents[1] / "data"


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


def name(case):
    return repr(case["board"])[:60]


@st.composite
def boards(draw, longest=12):
    length, start = draw(st.integers(1, longest)), draw(st.integers(0, 1))
    faces = draw(st.sampled_from([1, 2, 2, 3, 4, 6, 6, 9, 20]))
    jumps = {}
    if length > start:
        heads, tails = st.integers(start, length - 1), st.integers(start, length)
        jumps = draw(st.dictionaries(heads, tails, max_size=length))
    die = Die(faces, explode=faces > 1 and draw(st.booleans()))
    overshoot = draw(st.sampled_from(["stay", "win", "bounce"]))
    return Board(length, jumps, start=start, die=die, overshoot=overshoot)
