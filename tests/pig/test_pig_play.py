import io
import random
import sys

import pytest

from snakes import EndlessGameError, pig


@pytest.fixture
def typed(monkeypatch):
    return lambda *lines: monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))


def test_a_human_against_the_computer(capsys, dice, typed):
    dice(5, 4, 3, 1, 6, 6)
    typed(" R ", "", "Hold", "h", "ROLL", "r")
    assert pig.play("human", pig.hold_at(4), goal=15) == 0
    assert capsys.readouterr().out.replace("[r/h/?/q] ", "\n") == (
        "Pig to 15. Computer is hold_at(4).\n"
        "\nYour turn.\n"
        "You 0, Computer 0, turn score 0. Roll or hold? \n"
        "  You roll a 5: 5 this turn.\n"
        "You 0, Computer 0, turn score 5. Roll or hold? \n"
        "  Type r to roll, h to hold, ? for advice, or q to leave the game.\n"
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


@pytest.mark.parametrize(
    ("preset", "faces", "opening", "rolls"),
    [
        (
            "piglet",
            [2, 1, 2, 2, 2],
            "Pig to 3 with a coin.\nOn tails, you lose your turn score.",
            ["1 flips heads: 1 this turn.", "1 flips tails: nothing this turn. Total 0."],
        ),
        (
            "two_dice",
            [1, 11, 36],
            "Pig to 3 with two dice.\nOn a single 1, you lose your turn score. On two 1s, you "
            "lose your turn score and your total.",
            [
                "1 rolls two 1s: everything is lost. Total 0.",
                "2 rolls a single 1: nothing this turn. Total 0.",
                "1 rolls 12: 12 this turn.",
            ],
        ),
        (
            "one_scores_one",
            [2, 1, 3],
            "Pig to 3 where a 1 scores one.\nOn a 1, your turn scores only 1.",
            ["1 rolls a 2: 2 this turn.", "1 rolls a 1: only 1 this turn. Total 1."],
        ),
    ],
)
def test_each_preset_has_its_own_words(capsys, monkeypatch, preset, faces, opening, rolls):
    left = iter(faces)
    monkeypatch.setattr(random, "randint", lambda low, high: next(left))
    monkeypatch.setattr("builtins.input", lambda prompt: "r")
    pig.play("human", "human", goal=3, rules=getattr(pig.Rules, preset)())
    start, _, rest = capsys.readouterr().out.partition("\n\n")
    said = [line.removeprefix("  Player ") for line in rest.splitlines() if line[:1] == " "]
    assert (start, said[: len(rolls)]) == (opening, rolls)


def test_other_rules_name_only_the_setbacks_that_they_have(capsys, typed):
    typed("q")
    pig.play(goal=9, rules=pig.Rules({8: 1}, bust=0, wipe=1))
    title, stakes, *_ = capsys.readouterr().out.splitlines()
    assert title.startswith("Pig to 9 by your own rules.")
    assert stakes == "On a wipe-out, you lose your turn score and your total."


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


@pytest.mark.parametrize("word", ["q", " Quit"])
def test_a_human_may_leave(capsys, typed, word):
    typed(word)
    assert pig.play() is None
    assert capsys.readouterr().out.endswith("Game abandoned.\n")


@pytest.mark.parametrize("reckless", [pig.hold_at(500), lambda own, opponent, turn: turn != 1])
def test_an_endless_game_between_computers_is_refused_before_a_throw(capsys, dice, reckless):
    # pig.simulate, which solves the whole game, gives the same figure.
    with pytest.raises(EndlessGameError, match=r"0 and 0 .* about 6\.\de\+09 turns"):
        pig.play(reckless, reckless, goal=500)
    assert capsys.readouterr().out == ""


def test_a_game_that_comes_to_a_standstill_later_is_stopped_there(dice):
    def holds_only_once(own, opponent, turn):
        return own > 0

    dice(5, 3)
    with pytest.raises(EndlessGameError, match="at totals of 5 and 3 in a game to 1000"):
        pig.play(holds_only_once, holds_only_once, goal=1000)


def test_one_sensible_player_ends_a_long_game():
    random.seed(1)
    assert pig.play(pig.hold_at(1000), lambda own, opponent, turn: turn < 20, goal=1000) == 1
