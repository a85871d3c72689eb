"""A finding gives the lines of its mistake, and the function's further mistakes."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

import snakes
from grading.homework import first_line, grade, mistakes, solution, words
from grading.parts import UNSCRIPTABLE
from grading.scoring import labels_in, lines_given, tells_each

FOLDER = Path(__file__).parents[1] / "lines"
LABELS = labels_in(FOLDER)
# Blank lines are harmless, and a function that is not written has no line.
LABELS["f01_du3.py"]["simulate_game"].pop()
NOT_WRITTEN = {("e21_du3.py", "analyze_game")}

SNAKE_TO_2 = ("        position = 1\n", "        position = 2\n")
MISSPELT = ("Throw total", "Throw totl")


def sample(name):
    return grade((FOLDER / name).read_bytes())


@pytest.mark.parametrize("file", LABELS)
def test_each_labelled_mistake_is_told_once_with_a_right_line(file):
    for name, finding in sample(file).functions.items():
        if labelled := LABELS[file].get(name):
            assert tells_each(lines_given(finding), labelled), finding
            assert len(finding.more) == len(labelled) - 1, finding
        else:
            assert finding.passed != ((file, name) in NOT_WRITTEN), finding
            assert finding.lines == finding.more == ()


@pytest.mark.parametrize("file", LABELS)
def test_a_message_quotes_the_students_own_lines_and_no_other_code(file):
    code = (FOLDER / file).read_text("utf-8").splitlines()
    for finding in sample(file).functions.values():
        for each in (finding, *finding.more):
            rows = [row.strip() for row in each.message.splitlines()]
            quoted = {
                int(row.rpartition(" ")[2]): below
                for row, below in pairwise(rows)
                if ", on line " in row
            }
            assert quoted.keys() >= set(each.lines)
            assert all(code[line - 1].strip() == text for line, text in quoted.items())


@pytest.mark.parametrize("file", ["e11_du3.py", "e25_du3.py"])
def test_a_wrong_count_is_not_put_down_to_the_last_turn(file):
    assert "last" not in sample(file).functions["simulate_game"].message


def test_a_board_before_the_bite_is_described_as_it_is():
    assert "on square 5, but this turn ends on square 1" in words(sample("e14_du3.py"))


def test_a_caller_is_not_shown_what_only_our_stand_in_makes_it_print():
    turn = sample("e29_du3.py").functions["turn"]
    assert "is not this turn's total" in turn.message
    assert "None" not in turn.message


def test_a_notebook_gets_each_mistake_with_its_cell_in_czech(tmp_path):
    sources = solution(SNAKE_TO_2, MISSPELT).split("\n\n")
    cells = [{"cell_type": "code", "source": source} for source in sources]
    path = tmp_path / "novak_du3.ipynb"
    path.write_text(json.dumps({"cells": [{"cell_type": "markdown"}, *cells]}))
    text = words(snakes.check(path, language="cs"))
    assert "Hledejte: ve funkci turn, v buňce 5, na řádku 6 position = 2 Až to opravíte" in text
    assert 've funkci turn, v buňce 5, na řádku 8 print("Throw totl:", total)' in text


@pytest.mark.parametrize(
    ("top", "ending", "encoding"),
    [
        ("# č", "\r\n", "utf-8-sig"),
        ("\f# \u2028", "\r", "utf-8"),
        ("# coding: cp1250", "\n", "cp1250"),
    ],
)
def test_lines_are_counted_as_an_editor_counts_them(top, ending, encoding):
    throw = solution(("while die == 6:", "if die == 6:  # šest")).partition("def print_board")[0]
    source = f"{top}\n{throw}".replace("\n", ending).encode(encoding)
    assert "on line 7 if die == 6: # šest" in words(grade(source))


def test_a_mistake_that_takes_two_edits_is_told_once():
    report = grade(solution(("% k == 0 and position != length", "== k")))
    assert lines_given(report.functions["turn"]) == [{21}]


def test_a_mistake_without_a_cure_does_not_hide_the_next():
    first_digit = ("str(i // 10)", "str(i)[0]")
    board = grade(solution(first_digit, ("if i % k", "if i % k or i == length")))
    finding = board.functions["print_board"]
    assert [(each.mistake, each.lines) for each in (finding, *finding.more)] == [
        ("wrong-numbers", (14,)),
        ("wrong-squares", (13,)),
    ]


def test_a_line_outside_the_function_is_not_said_to_be_in_it():
    source = solution(("    total = get_throw_total()\n", ""), "total = get_throw_total()")
    assert "Look at: on line 37 total = get_throw_total()" in words(grade(source))


def test_without_evidence_there_is_no_line():
    report = grade(solution(("while die == 6:", "while False:"), *UNSCRIPTABLE))
    assert mistakes(report) == {"get_throw_total": "six-not-repeated"}
    assert lines_given(report.functions["get_throw_total"]) == [set()]


def test_an_edit_cannot_wake_trusted_code_that_touches_a_file(tmp_path):
    dormant = f"if k < 0: open({str(tmp_path / 'woken')!r}, 'w')"
    report = grade(solution(first_line("turn", dormant), SNAKE_TO_2), trust=True)
    assert report.functions["turn"].lines == (23,)
    assert not list(tmp_path.iterdir())


def test_an_edit_that_has_to_be_killed_costs_only_the_line():
    dormant = "if k < 0: sum(range(10**15))"
    report = grade(solution(first_line("turn", dormant), SNAKE_TO_2, ("/ sim", "// sim")))
    assert mistakes(report) == {"turn": "snake-destination", "analyze_game": "rounded-average"}
    assert (report.functions["turn"].lines, report.functions["analyze_game"].lines) == ((), (38,))


@pytest.mark.parametrize(("trust", "lines"), [(False, {23}), (True, set())])
def test_a_function_that_keeps_a_log_is_not_blamed_for_that_line(trust, lines):
    source = solution(first_line("turn", "open('log.txt', 'w').close()"), SNAKE_TO_2)
    report = grade(source, trust=trust)
    assert mistakes(report) == {"turn": "snake-destination"}
    assert lines_given(report.functions["turn"]) == [lines]
