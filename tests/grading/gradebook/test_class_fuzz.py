"""Seeded input for `check_class`: it gives a whole report or a documented error."""

import json
import math
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snakes
from grading.hand_ins import grade_by_comments, lay_out, zipped
from snakes.grading.export import tables as export
from snakes.grading.export.feedback import as_feedback

OVERRIDES = '["novák"]\nturn = 0.5\ncomment = "Jen překlep."\n\n["b/x.py"]\ngame = 1\n'.encode()
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": ["%time\n", "def turn(): 1"]}]})
ZIP = zipped({"žák_du3.py": "def turn(): 1", "in.zip": zipped({"a_du3.ipynb": NOTEBOOK})})

JUNK = [None, True, -1, 2**70, math.nan, math.inf, 1j, "", ".", "\0", "\ud800", "x" * 5000, b"a"]
junk = st.sampled_from([*JUNK, (), (1,), int, np.float32(0.5)])
unhashable = st.sampled_from([[], ["class"], {}, {1: 2}, np.arange(3)])


def mostly(*plausible):
    good = st.sampled_from(plausible)
    return st.integers(0, 9).flatmap(lambda n: junk if n == 9 else good)


def or_junk(strategy):
    return st.integers(0, 9).flatmap(lambda n: junk | unhashable if n == 9 else strategy)


def damaged(content, pieces):
    def splice(edits):
        result = bytearray(content)
        for start, length, piece in edits:
            result[start : start + length] = piece
        return bytes(result)

    edit = st.tuples(st.integers(0, len(content)), st.integers(0, 4), pieces)
    return st.lists(edit, min_size=1, max_size=3).map(splice)


@pytest.fixture(autouse=True)
def _a_class(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    monkeypatch.chdir(tmp_path)
    files = {"novák_du3.py": "# turn: other", "a/x.py": "", "b/x.py": "", "w_du3.doc": ""}
    lay_out(tmp_path / "class", files)
    lay_out(tmp_path, {"class.zip": ZIP, "mine.toml": OVERRIDES})


SEEN = set()


def assert_whole(marks):
    # Many inputs give the same marks, and showing them is most of the work.
    if (stored := pickle.dumps(marks)) in SEEN:
        return
    SEEN.add(stored)
    assert all(r.points is None or 0 <= r.points <= r.max_points for r in marks)
    assert pickle.loads(stored) == marks
    json.loads(export.as_json(marks), parse_constant=pytest.fail)
    shown = [repr(marks), marks._repr_html_(), *map(as_feedback, marks)]
    assert all(char.isprintable() or char == "\n" for char in set("".join(shown)))
    export.as_csv(marks, decimal_comma=True).encode()


points = st.dictionaries(mostly("turn", "throw", "analyze_game"), mostly(0, 0.1, 1), max_size=2)
tables = points | st.fixed_dictionaries({"comment": or_junk(st.text())})
overrides = st.dictionaries(
    mostly("NOVÁK", "x", "a/x.py", "w", "nobody"), or_junk(tables), max_size=2
)
options = {
    "points": or_junk(points),
    "overrides": or_junk(overrides | mostly("mine.toml", "class", "class.zip")),
    "language": or_junk(mostly("en", "cs")),
    "zip_encoding": or_junk(mostly("cp852", "utf-8", "utf-16", "idna", "rot13", "undefined")),
    "roster": or_junk(mostly("class", "mine.toml", None)),
    "trust": or_junk(mostly(False, True)),
}
TYPES = {
    "paths": str,
    "points": dict | None,
    "overrides": str | dict | None,
    "zip_encoding": str | None,
    "roster": str | None,
    "trust": bool,
}


@settings(max_examples=300)
@given(
    st.lists(or_junk(mostly("class", "class.zip", "class/a/x.py")), min_size=1, max_size=2),
    st.fixed_dictionaries({}, optional=options),
)
def test_arguments(paths, options):
    try:
        marks = snakes.check_class(*paths, **options)
    except TypeError as error:
        message = str(error)
    except (ValueError, OSError):
        return
    else:
        return assert_whole(marks)
    # Only our own refusal will do, and only of an argument that has another type.
    name = message.partition(" must be ")[0]
    assert not all(
        isinstance(value, TYPES[name]) for value in (paths if name == "paths" else [options[name]])
    )


TOML = ['"', "[", "]", "\n", "\r", "=", ".", ",", "\\", "\\u001b", "{}", "-", "e9", "inf", "[[a]]"]


@settings(max_examples=300)
@given(damaged(OVERRIDES, st.sampled_from(TOML).map(str.encode) | st.binary(max_size=2)))
def test_the_overrides_file(tmp_path, content):
    lay_out(tmp_path, {"mine.toml": content})
    try:
        marks = snakes.check_class("class", overrides="mine.toml")
    except ValueError as error:
        message = str(error)
    else:
        return assert_whole(marks)
    assert message.startswith("mine.toml")
    assert message.isprintable()


ROSTER = 'UČO;Příjmení;E-mail\n540101;Novák;x@a.cz\n540102;"Malá, Eva";w@a.cz\n'.encode()
CSV = ['"', ";", ",", "\n", "\r", "\t", " ", "@", ".", "0", "\x1b", "=", "Total"]


@settings(max_examples=60)
@given(damaged(ROSTER, st.sampled_from(CSV).map(str.encode) | st.binary(max_size=2)))
def test_the_roster(tmp_path, content):
    lay_out(tmp_path, {"roster.csv": content})
    try:
        marks = snakes.check_class("class", roster="roster.csv")
    except ValueError as error:
        message = str(error)
    else:
        assert {"novák_du3.py", "a/x.py", "b/x.py", "w_du3.doc"} <= {r.file for r in marks}
        return assert_whole(marks)
    assert message.startswith("roster.csv")
    assert message.isprintable()


@given(damaged(ZIP, st.binary(max_size=4)), damaged(NOTEBOOK.encode(), st.binary(max_size=2)))
def test_damaged_files_cost_nobody_else(tmp_path, archive, notebook):
    lay_out(tmp_path, {"class/more.zip": archive, "class/n_du3.ipynb": notebook})
    marks = snakes.check_class("class")
    assert {"novák", "n"} <= {report.student for report in marks}
    assert_whole(marks)
