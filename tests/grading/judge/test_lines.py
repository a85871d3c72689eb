"""A finding gives the lines of its mistake, and the function's further mistakes."""

import json
import re
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

import snakes
from grading.homework import first_line, grade, mistakes, solution, words
from grading.parts import UNSCRIPTABLE
from grading.replaying import check_examples
from grading.scoring import labels_in, lines_given, scores, tells_each

FOLDER = Path(__file__).parents[1] / "lines"
LABELS = labels_in(FOLDER)
# Blank lines are harmless, and a function that is not written has no line.
LABELS["f01_du3.py"]["simulate_game"].pop()
NOT_WRITTEN = {("e21_du3.py", "analyze_game")}

SNAKE_TO_2 = ("        position = 1\n", "        position = 2\n")
MISSPELT = ("Throw total", "Throw totl")


def sample(name):
    return grade((FOLDER / name).read_bytes())


def check_quotes(source, report):
    """A message quotes the student's own lines, and no other code."""
    code = source.splitlines()
    for finding in report.functions.values():
        for each in (finding, *finding.more):
            rows = [row.strip() for row in each.message.splitlines()]
            quoted = {
                int(row.rpartition(" ")[2]): below
                for row, below in pairwise(rows)
                if ", on line " in row or re.match("(Look at|Where): +on line", row)
            }
            assert quoted.keys() >= set(each.lines)
            assert all(code[line - 1].strip() == text for line, text in quoted.items())


@pytest.mark.parametrize("file", LABELS)
def test_each_labelled_mistake_is_told_once_with_a_right_line_and_a_true_example(file):
    source, report = (FOLDER / file).read_text("utf-8"), sample(file)
    for name, finding in report.functions.items():
        if labelled := LABELS[file].get(name):
            assert tells_each(lines_given(finding), labelled), finding
            assert len(finding.more) == len(labelled) - 1, finding
        else:
            assert finding.passed != ((file, name) in NOT_WRITTEN), finding
            assert finding.lines == finding.more == ()
    check_quotes(source, report)
    check_examples(source, report)


@pytest.mark.parametrize("folder", ["fresh", "unseen"])
def test_the_scores_of_the_larger_sets_and_their_examples(folder):
    folder = FOLDER.with_name(folder)
    sources = {file: (folder / file).read_text("utf-8") for file in labels_in(folder)}
    reports = {file: grade(source) for file, source in sources.items()}
    shares = scores(labels_in(folder), reports)
    assert Fraction(*shares["one mistake: a right line"]) >= 0.8
    assert Fraction(*shares["one mistake: only wrong lines"]) <= 0.03
    for file, source in sources.items():
        check_quotes(source, reports[file])
    assert sum(check_examples(sources[file], reports[file]) for file in sources) > 40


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
    assert (
        "Hledejte: ve funkci turn, v buňce 5, na řádku kódu 6 position = 2 Až to opravíte" in text
    )
    assert 've funkci turn, v buňce 5, na řádku kódu 8 print("Throw totl:", total)' in text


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


def test_without_a_fix_the_run_itself_gives_the_lines():
    walks = """
        def turn(position, length, k, output):
            total = get_throw_total()
            for step in range(total * (position + total <= length)):
                position += 1
                if position % k == 0 and position != length:
                    position = 1
                    break
            if output:
                print("Throw total:", total)
                print_board(position, length, k)
            return position
    """
    source = solution(walks)
    lines = [
        source.splitlines()[line - 1].strip() for line in grade(source).functions["turn"].lines
    ]
    assert lines == [
        "if position % k == 0 and position != length:",
        "position = 1",
        "position += 1",
    ]


def test_an_early_return_is_said_to_skip_the_printing():
    report = grade(solution(("+= total\n", "+= total\n    else:\n        return position\n")))
    assert "reaches `return` before it has printed all" in words(report)
    assert report.functions["turn"].lines[0] == 22


def test_no_line_is_in_code_that_never_ran():
    dead = ("    if output:\n", "    return position\n    if output:\n")
    assert grade(solution(dead)).functions["turn"].lines == (23,)


def test_an_example_says_when_it_takes_a_correct_helper():
    source = solution(
        ("return total", "return total - 1"), ("+ total <= length", "+ total < length")
    )
    report = grade(source)
    assert report.functions["get_throw_total"].example.replaced == ()
    assert report.functions["turn"].example.replaced == ("get_throw_total",)
    assert "With: a correct get_throw_total in place of yours" in words(report)
    assert check_examples(source, report) == 2


def test_a_report_tells_once_how_to_replay_and_those_lines_work(capsys):
    source = solution(SNAKE_TO_2, ("/ sim", "// sim"))
    for language, words_ in (("en", "To try a call"), ("cs", "Chcete-li si")):
        report = grade(source, language)
        assert repr(report).count(words_) == report._repr_html_().count(words_) == 1
    exec(source + "\n".join(line.strip() for line in repr(report).splitlines()[-2:]), {})
    assert capsys.readouterr().out.strip() == repr(report.functions["turn"].example)
    assert "snakes.compare" not in repr(grade("def turn(): pass"))


def test_a_call_that_is_right_when_it_is_the_first_is_not_shown_as_wrong():
    kept = "def analyze_game(length, k, sim_count, games=[]):\n    games += ["
    source = solution(
        ("def analyze_game(length, k, sim_count):\n    games = [", kept),
        ("/ sim_count", "/ len(games)"),
    )
    finding = grade(source).functions["analyze_game"]
    assert (finding.mistake, finding.example) == ("keeps-state", None)
    assert "Got:" not in finding.message
