import io
import sys

import pytest

from snakes import pig


@pytest.fixture
def typed(monkeypatch):
    return lambda *lines: monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))


def test_a_human_against_the_computer(capsys, dice, typed):
    dice(5, 4, 3, 1, 6, 6)
    typed(" R ", "", "Hold", "h", "ROLL", "r")
    assert pig.play("human", pig.hold_at(4), goal=15) == 0
    assert capsys.readouterr().out.replace("[r/h/?] ", "\n") == (
        "Pig to 15. Computer is hold_at(4).\n"
        "\nYour turn.\n"
        "You 0, Computer 0, turn score 0. Roll or hold? \n"
        "  You roll a 5: 5 this turn.\n"
        "You 0, Computer 0, turn score 5. Roll or hold? \n"
        "  Type r to roll, h to hold, or ? for advice.\n"
        "You 0, Computer 0, turn score 5. Roll or hold? \n"
        "  You hold. Total 5.\n"
        "\nComputer's turn.\n"
        "  Computer rolls a 4: 4 this turn.\n"
        "  Computer holds. Total 4.\n"
        "\nYour turn.\n"
        "You 5, Computer 4, turn score 0. Roll or hold? \n"
        "  You hold. Total 5.\n"
        "\nComputer's turn.\n"
        "  Computer rolls a 3: 3 this turn.\n"
        "  Computer rolls a 1: nothing this turn. Total 4.\n"
        "\nYour turn.\n"
        "You 5, Computer 4, turn score 0. Roll or hold? \n"
        "  You roll a 6: 6 this turn.\n"
        "You 5, Computer 4, turn score 6. Roll or hold? \n"
        "  You roll a 6: 12 this turn.\n"
        "\nYou win, 17 to 4.\n"
    )


def test_two_humans_and_advice(capsys, dice, typed):
    dice(1, 2)
    typed("?", "r", "r")
    assert pig.play("human", "human", goal=2) == 1
    text = capsys.readouterr().out
    assert "Roll. The chance of winning is 85.71% if you roll and 14.29% if you hold." in text
    assert text.endswith("Player 2 wins, 2 to 0.\n")


def test_a_function_that_always_holds_still_rolls_once(dice):
    dice(2, 1, 2)
    assert pig.play(lambda own, opponent, turn: False, goal=4) == 0


def test_keep_pace_races_for_the_goal_being_played(dice):
    dice(6, 6, 6, 6, 5)
    assert pig.play(pig.keep_pace(), None, goal=29) == 0


def test_the_end_of_input_reaches_a_caller(typed):
    typed()
    with pytest.raises(EOFError):
        pig.play()
