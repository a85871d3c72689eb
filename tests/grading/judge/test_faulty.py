"""No missed fault, and the right function every time."""

import pytest

from grading.faulty import CASES, SNAKE_TO_2
from grading.homework import blamed, grade, grade_anew, mistakes, solution, words
from grading.parts import INLINE_TURN, capped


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


def test_a_caller_is_told_every_helper_that_it_needs_and_no_other():
    report = grade(solution(capped(1), ("i // 10", "i // 9"), SNAKE_TO_2))
    assert (
        report.functions["simulate_game"].message,
        report.functions["analyze_game"].message,
    ) == (
        "This is right once `get_throw_total`, `print_board`, and `turn` are fixed.",
        "This is right once `get_throw_total` and `turn` are fixed.",
    )
    inline = grade(solution(capped(1), INLINE_TURN, ("= 1 if", "= 2 if")))
    assert inline.functions["simulate_game"].message == "This is right once `turn` is fixed."


def test_a_caller_that_is_built_around_a_fault_is_not_promised_to_be_right():
    turn = report_on("turn prints the returned board").functions["turn"]
    assert turn.passed
    assert turn.message.startswith("This works with `print_board` as it is now, and must change")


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
