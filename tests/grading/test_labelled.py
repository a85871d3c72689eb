"""The sample submissions, which are model-written and model-labelled."""

import json
from pathlib import Path

import pytest

from grading.homework import blamed, grade_all, parts_with
from snakes.grading.report import FUNCTIONS

FOLDER = Path(__file__).with_name("submissions")
LABELS = json.loads((FOLDER / "labels.json").read_text())


@pytest.fixture(scope="module")
def reports():
    return grade_all({name: (FOLDER / name).read_bytes() for name in LABELS})


@pytest.mark.parametrize("name", LABELS)
def test_gets_its_label(reports, name):
    report, label = reports[name], LABELS[name]
    assert report.passed == label["correct"], report
    assert parts_with(report, "fail", "missing") == {label["function"]} - {None}, report


def test_a_syntax_error_gives_its_line_and_leaves_the_functions_unchecked(reports):
    report = reports["a07_du3.py"]
    assert "line 41" in report.module.message
    assert parts_with(report, "unchecked") == set(FUNCTIONS)
    assert report.points == 0


def test_input_at_the_top_level_gives_its_line_and_costs_no_points(reports):
    report = reports["a15_du3.py"]
    assert "line 51" in report.module.message
    assert blamed(report) == {"module"}
    assert report.points == 5
