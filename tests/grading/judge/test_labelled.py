"""The sample submissions, which are model-written and model-labelled."""

import json
from pathlib import Path

import pytest

from grading.homework import blamed, grade, mistakes, parts_with, solution, words
from snakes.grading.model.findings import FUNCTIONS

VARIED, WEAK = Path(__file__).parents[1] / "submissions", Path(__file__).parents[1] / "class"
VERDICTS = json.loads((VARIED / "labels.json").read_bytes())
MISTAKES = json.loads((WEAK / "labels.json").read_bytes())


@pytest.mark.parametrize("name", VERDICTS)
def test_gets_its_verdict(name):
    report, label = grade((VARIED / name).read_bytes()), VERDICTS[name]
    assert report.passed == label["correct"], report
    assert parts_with(report, "fail", "missing") == {label["function"]} - {None}, report


@pytest.mark.parametrize("name", [name for name in MISTAKES if name.endswith(".py")])
def test_gets_its_mistakes_named(name):
    report, labels = grade((WEAK / name).read_bytes()), MISTAKES[name]["mistakes"]
    assert parts_with(report, "fail", "missing") == mistakes(report).keys() == labels.keys(), report
    assert all(mistake in labels[part] for part, mistake in mistakes(report).items()), report
    assert report.points is not None
    assert ("seed" in words(report)) == ("fixed-seed" in mistakes(report).values())


def test_a_syntax_error_gives_its_line_and_leaves_the_functions_unchecked():
    report = grade((VARIED / "a07_du3.py").read_bytes())
    assert "line 41" in report.module.message
    assert "Python 3.14 cannot" in report.module.message
    assert parts_with(report, "unchecked") == set(FUNCTIONS)
    assert report.points == 0


def test_newer_syntax_passes_on_any_teachers_python():
    report = grade(solution(('print("Throw total:", total)', 'print(f"{"Throw"} total: {total}")')))
    assert report.passed


def test_input_at_the_top_level_gives_its_line_and_costs_no_points():
    report = grade((VARIED / "a15_du3.py").read_bytes())
    assert "line 51" in report.module.message
    assert blamed(report) == {"module"}
    assert report.points == 5
