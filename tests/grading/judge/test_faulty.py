"""No missed fault, and the right function every time."""

import pytest

from grading.faulty import CASES
from grading.homework import blamed, grade, grade_anew, mistakes, solution, words


def report_on(name):
    return grade(solution(*CASES[name][2]))


@pytest.mark.parametrize("name", CASES)
def test_blames_exactly_the_faulty_parts(name):
    report, (guilty, phrase, _) = report_on(name), CASES[name]
    assert blamed(report) == guilty.keys(), report
    assert mistakes(report) == guilty, report
    assert phrase in words(report), report
    assert not report.passed
    assert report.points == 5 - len(guilty.keys() - {"module"})


def test_a_caller_is_told_that_it_is_right_once_its_helper_is_fixed():
    turn = report_on("40 re-rolls").functions["turn"]
    assert turn.verdict == "note"
    assert "right once `get_throw_total` is fixed" in turn.message


def test_a_caller_that_does_not_use_the_faulty_helper_simply_passes():
    assert report_on("inline callers, faulty die").functions["turn"].verdict == "pass"


def test_a_failure_leads_with_the_mistake_and_shows_it_on_a_board_of_the_handout():
    assert report_on("turn and game").functions["turn"].message == (
        "The snake on square 5 sends the piece to the wrong place. Every snake sends it back to "
        "square 1.\n"
        "  Call:     turn(3, 42, 5, False)\n"
        "  Dice:     2\n"
        "  Expected: returns 1\n"
        "  Got:      returns 2\n"
        "  Look at:  in turn, on line 22\n"
        "              position = 2"
    )


@pytest.mark.parametrize("name", ["slightly weighted", "a deck of faces"])
def test_dice_that_can_be_seeded_give_the_same_report_every_time(name):
    assert grade_anew(solution(*CASES[name][2])) == report_on(name)
