"""A beginner's function as a strategy."""

import dataclasses
import enum
import functools
import itertools
import random
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from snakes import pig
from support.closeness import close

HOLD_AT_20 = pig.hold_at(20)


def roll():
    pass


def hold_turn():
    pass


class RollAction:
    pass


@dataclasses.dataclass
class Bank:
    pass


@dataclasses.dataclass
class Roll:
    again: bool


def chance_to_30(player):
    return pig.win_probability(player, HOLD_AT_20, goal=30)


def answering(low, high):
    def mine(own, opponent, turn):
        return low if turn < 20 else high

    return mine


def test_a_function_has_the_published_chance():
    assert pig.win_probability(answering(True, False), HOLD_AT_20) == close(0.5346983261654303)


@pytest.mark.parametrize(
    "answers",
    [
        ("roll", "hold"),
        ("ROLL", " Hold\n"),
        (np.str_("Roll"), np.str_("hOLD")),
        (True, "hold"),
        ("r", "h"),
        ("Roll again!", "end turn"),
        ("y", "n"),
        ("True", "False"),
        ("1", "0"),
        ("házet", "držet"),
        ("Hoď kostkou", "STŮJ"),
        ("ano", "ne"),
        (1, 0),
        (1.0, 0.0),
        (np.True_, np.False_),
        (np.array(True), np.array([0])),
        enum.Enum("Move", {"ROLL": "roll", "HOLD": "hold"}),
        enum.Enum("Move", "CONTINUE STOP"),
        enum.IntEnum("Move", {"ROLL": 0, "HOLD": 1}),
        enum.Flag("Move", "ROLL HOLD"),
        enum.StrEnum("Tah", {"PRVNI": "hrát", "DRUHY": "konec"}),
        enum.Enum("Mood", {"BOLD": True, "SHY": False}),
        (roll, hold_turn),
        (RollAction, Bank),
        (RollAction(), Bank()),
        (SimpleNamespace(name="roll"), SimpleNamespace(name="hold")),
    ],
    ids=lambda answers: ascii(list(answers)).partition(" at 0x")[0],
)
def test_an_answer_whose_meaning_is_plain_is_read_without_a_warning(dice, answers):
    mine = answering(*answers)
    assert chance_to_30(mine) == chance_to_30(HOLD_AT_20)
    dice(6, 6, 6, 2, 1, 5)
    assert pig.play(mine, HOLD_AT_20, goal=25) == 0


@pytest.mark.parametrize(
    ("answers", "message", "points"),
    [
        ((None, None), "always holds.* None.* return missing", 0),
        ((None, "hold"), "always holds.* None", 0),
        ((True, None), r"\(\d+, \d+, 2\d\) returned None.* holds there.* return missing", 20),
        ((20, 20), "always rolls.* 20.* turn < 20", 30),
        ((1, 2), "always rolls.* 2", 30),
        ((1, -1), "always rolls.* -1", 30),
        (("1", "-1"), "always rolls.* '-1'", 30),
        ((0.9, 0), "returned 0.9.* rolls there", 20),
        (("\udcff", ""), "returned .*udcff", 20),
        (("roll", "stop rolling"), "always rolls.* 'stop rolling'", 30),
        (("don't hold", "hold"), "returned .don't hold", 20),
        (("h", "s"), "always holds: 'h' and 's' all mean hold", 0),
        (("h", False), "always holds: 'False' and 'h' all mean hold", 0),
        (enum.IntEnum("Mood", {"BOLD": 0, "SHY": 1}), "returned <Mood.BOLD: 0>", None),
        ((Roll(True), Roll(False)), r"always rolls.* Roll\(again=True\)", 30),
        (((True, "on"), (False, "off")), r"always rolls.* \(True, 'on'\)", 30),
        ((HOLD_AT_20, HOLD_AT_20), r"always rolls.* hold_at\(20\)", 30),
    ],
    ids=ascii,
)
def test_any_other_answer_keeps_its_truth_value_and_gets_one_warning(answers, message, points):
    mine = answering(*answers)
    with pytest.warns(UserWarning, match=f"mine.*{message}") as warned:
        chance = chance_to_30(mine)
    assert [warning.filename for warning in warned] == [__file__]
    assert points is None or chance == chance_to_30(pig.hold_at(points))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (answering(None, None), "always holds"),
        (lambda turn, own, opponent: turn < 20, "another order"),
    ],
)
def test_a_game_warns_once_too(function, message):
    random.seed(1)
    with pytest.warns(UserWarning, match=message) as warned:
        pig.play(function, function, goal=30)
    assert [warning.filename for warning in warned] == [__file__]


def test_an_answer_that_changes_is_read_afresh():
    move = SimpleNamespace()

    def mine(own, opponent, turn):
        move.name = "roll" if turn < 20 else "hold"
        return move

    assert chance_to_30(mine) == chance_to_30(HOLD_AT_20)


def test_a_rare_choice_is_not_called_always():
    with pytest.warns(UserWarning, match=r"<lambda>\(0, 0, 1\) returned None"):
        chance_to_30(lambda own, opponent, turn: (own, opponent) == (1, 2) or None)


@pytest.mark.parametrize(
    ("parameters", "option"),
    [
        ("turn_total, my_total, their_total", "turn,own,opponent"),
        ("score, turnScore, oppScore", "own,turn,opponent"),
        ("opponent_score, my_score, my_turn_score", "opponent,own,turn"),
        ("myscore, roundtotal, enemy", "own,turn,opponent"),
        ("body_v_kole, moje_skóre, skóre_soupeře", "turn,own,opponent"),
        ("own, turn, goal", "own,turn,goal"),
        ("a, pot, b", "its order"),
    ],
)
def test_names_that_show_another_order_get_one_warning_that_gives_ours(parameters, option):
    function = eval(f"lambda {parameters}: None")
    with pytest.warns(UserWarning, match=rf"given \(own, opponent, turn\).*{option}") as warned:
        chance_to_30(function)
    assert len(warned) == 1


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda a, b, c: a < 20, "no notice of its third argument"),
        (lambda own, opponent, turn: turn >= 20, "wrong way round"),
    ],
)
def test_choices_that_no_player_would_make_get_a_warning(function, message):
    with pytest.warns(UserWarning, match=message):
        chance_to_30(function)


@pytest.mark.parametrize(
    "function",
    [
        lambda own, opponent, turn: True,
        lambda own, opponent, turn: np.False_,
        lambda own, opponent, turn: "Hold",
        lambda own, opponent, turn: opponent > own,
        lambda own, opponent, turn: (own + turn) % 3 > 0,
        lambda i, j, k: k < 20,
        lambda *position: position[2] < 20,
        lambda score, other_score, current: current < 20,
        lambda computer_score, player_score, round_score: round_score < 20,
        lambda my_total, their_total, my_points: my_points < 20,
        lambda own, opponent, turn, turn_limit=20, *, goal=30: turn < turn_limit,
        lambda own, opponent, turn, target=20, limit=100: turn < min(target, limit),
        functools.partial(lambda own, opponent, turn, goal=100: turn < goal - 10, goal=30),
        functools.partial(lambda turn_limit, me, you, pot: pot < turn_limit, 20),
    ],
)
def test_an_ordinary_function_gets_no_warning(recwarn, function):
    chance_to_30(function)
    assert recwarn.list == []


@pytest.mark.parametrize("stream", ["out", "err"])
@pytest.mark.parametrize("end", ["\n", " "])
def test_only_the_first_lines_of_a_function_that_prints_show(capsys, stream, end):
    def loud(own, opponent, turn):
        print("Thinking", end=end, flush=True, file=getattr(sys, f"std{stream}"))
        return turn < 20

    before = sys.stdout, sys.stderr
    assert chance_to_30(loud) == chance_to_30(HOLD_AT_20)
    shown = getattr(capsys.readouterr(), stream)
    assert shown.startswith(f"Thinking{end}" * 5)
    assert shown.splitlines()[-1].startswith("... loud is asked about every position")
    assert (len(shown) < 500, sys.stdout, sys.stderr) == (True, *before)


def test_another_thread_may_print_meanwhile(capsys):
    def loud(own, opponent, turn):
        print("Thinking")
        if (own, opponent, turn) == (1, 2, 3):
            (other := threading.Thread(target=print, args=["Elsewhere"])).start()
            other.join()
        return turn < 20

    chance_to_30(loud)
    assert capsys.readouterr().out.endswith("left out.\nElsewhere\n")


CHANCE, CALLS = random.Random(1), itertools.count()


@pytest.mark.parametrize(
    "function",
    [
        lambda own, opponent, turn: CHANCE.random() < 0.99,
        lambda own, opponent, turn: turn < CHANCE.randint(19, 20),
        lambda own, opponent, turn: next(CALLS) % 4 > 0,
    ],
)
def test_a_function_that_changes_its_mind_gets_a_warning_but_may_play(function):
    with pytest.warns(UserWarning, match=r"<lambda>\(\d+, \d+, \d+\) both rolled and held"):
        pig.simulate(function, HOLD_AT_20, 1, goal=40)
    assert pig.play(function, HOLD_AT_20, goal=40) in (0, 1)


def test_a_function_is_asked_about_each_position_and_a_few_again_but_not_on_0():
    asked = []

    def timid(*position):
        asked.append(position)
        return False

    chance = pig.win_probability(timid, timid, goal=50)
    assert chance == pig.win_probability(pig.hold_at(1), pig.hold_at(0), goal=50)
    positions = [at for at in np.ndindex(50, 50, 50) if at[2] > 0 and at[0] + at[2] < 50]
    assert asked[: len(positions)] == positions
    assert set(asked) == set(positions)
    assert len(asked) < 1.05 * len(positions)


def test_too_many_games_are_refused_with_a_recipe_before_a_function_is_asked():
    with pytest.raises(MemoryError, match=r"1,000,000,000,000,000,000 games .* pieces.*pig\.sim"):
        pig.simulate(lambda *position: pytest.fail("asked"), HOLD_AT_20, 10**18)


def test_an_error_in_a_function_reaches_the_user_as_it_is():
    error = KeyError("mine")

    def faulty(own, opponent, turn):
        raise error

    with pytest.raises(KeyError) as raised:
        pig.simulate(HOLD_AT_20, faulty, 10)
    assert raised.value is error
