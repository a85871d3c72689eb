"""What the CSV and the JSON hold."""

import csv
import json
from dataclasses import replace

import pytest

from snakes import ClassReport, Finding, Report
from snakes.grading.model.findings import FUNCTIONS

MORE = (Finding("fail", "Too far.", "overshoot", (8,)), Finding("fail", "Again.", "overshoot"))
TURN = Finding("fail", "Two dice.", "second-throw", (7, 4), MORE)
PLAIN = Report(
    "a_du3.py", "a", False, 3.5, Finding("pass"), dict.fromkeys(FUNCTIONS, Finding("pass"))
)
ROW = {"UČO": "007", "student": "Vzorová; S.", "Test": "-", "Bonus": "-1,5", "=Note": "@SUM(A1)"}
ON_ROSTER = replace(PLAIN, functions={**PLAIN.functions, "turn": TURN}, roster=ROW, adjust=-0.5)
MARKS = ClassReport((PLAIN, ON_ROSTER), [], [])
COLUMNS_OF_0_2_0 = (
    "file student passed points module get_throw_total print_board turn simulate_game "
    "analyze_game messages max_points mistakes overrides comment"
)


@pytest.fixture
def table(tmp_path):
    MARKS.save(csv=tmp_path / "marks.csv", decimal_comma=True)
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";"))


def test_new_columns_follow_the_old_and_the_rosters_cells_go_back_as_they_came(table):
    old = COLUMNS_OF_0_2_0.split()
    assert table[0][: len(old)] == old
    assert [row[len(old) :] for row in table] == [
        ["adjust", "UČO", "student (roster)", "Test", "Bonus", "'=Note"],
        ["0", "", "", "", "", ""],
        ["-0,5", "007", "Vzorová; S.", "-", "-1,5", "'@SUM(A1)"],
    ]


@pytest.mark.parametrize("decimal_comma", [False, True])
@pytest.mark.parametrize("text", ["a;=1+1;", "a,=1+1,", 'a;"=1",@b\t+c', "a\n=1+1", "a;-1+1,-2+2"])
def test_no_separator_finds_a_formula_in_a_cell(tmp_path, text, decimal_comma):
    marks = ClassReport((replace(PLAIN, comment=text),), [], [])
    marks.save(csv=tmp_path / "marks.csv", decimal_comma=decimal_comma)
    for delimiter in ",;":
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.reader(file, delimiter=delimiter))
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
        if delimiter == ",;"[decimal_comma]:
            assert dict(zip(*rows, strict=True))["comment"].replace("'", "") == text
    # For LibreOffice, which splits at both.
    assert f'{",;"[decimal_comma]}"a' in (tmp_path / "marks.csv").read_text("utf-8")


def test_further_mistakes_are_told_and_counted(table):
    row = dict(zip(table[0], table[2], strict=True))
    assert row["messages"] == "turn:\nTwo dice.\nToo far.\nAgain."
    assert row["mistakes"] == "turn: second-throw, turn: overshoot"
    assert [(item["mistake"], item["count"]) for item in MARKS.mistakes] == [
        ("second-throw", 1),
        ("overshoot", 1),
    ]


def test_the_json_has_the_roster_the_adjustment_and_the_lines(tmp_path):
    MARKS.save(json=tmp_path / "marks.json")
    plain, on_roster = json.loads((tmp_path / "marks.json").read_text())["submissions"]
    assert list(plain.items())[10:13] == [("roster", None), ("adjust", 0), ("student_key", "")]
    assert (on_roster["roster"], on_roster["adjust"]) == (ROW, -0.5)
    turn = on_roster["functions"]["turn"]
    assert turn["lines"] == [7, 4]
    assert turn["more"][0] == {
        "verdict": "fail",
        "message": "Too far.",
        "mistake": "overshoot",
        "lines": [8],
        "more": [],
        "example": None,
    }
