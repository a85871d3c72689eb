"""A beginner's function as a strategy."""

import itertools
import random

import numpy as np
import pytest

from snakes import pig
from support.closeness import close

HOLD_AT_20 = pig.hold_at(20)


@pytest.mark.parametrize(
    ("roll", "hold"),
    [
        ("roll", "hold"),
        ("ROLL", "Hold"),
        (np.str_("Roll"), np.str_("hOLD")),
        (True, "hold"),
        ("\udcff", ""),
        (True, None),
        (1, 0),
        (np.True_, np.False_),
    ],
    ids=ascii,
)
def test_the_two_words_are_understood_and_other_answers_keep_their_truth(dice, roll, hold):
    def mine(own, opponent, turn):
        return roll if turn < 20 else hold

    assert pig.win_probability(mine, HOLD_AT_20) == close(0.5346983261654303)
    dice(6, 6, 6, 2, 1, 5)
    assert pig.play(mine, HOLD_AT_20, goal=25) == 0


@pytest.mark.parametrize(
    ("function", "message", "points"),
    [
        (lambda own, opponent, turn: None, "always holds.* None.* return missing", 0),
        (lambda own, opponent, turn: 20, "always rolls.* 20.* turn < 20", 30),
        (lambda own, opponent, turn: 21 + (opponent - own) // 8, "always rolls.* 21", 30),
        (lambda own, opponent, turn: "r" if turn < 20 else "h", "always rolls.* 'r'", 30),
        (lambda own, opponent, turn: "roll" if turn < 5 else "stop", "always rolls.* 'stop'", 30),
        (lambda own, opponent, turn: None if turn < 5 else "hold", "always holds.* None", 0),
        (lambda own, opponent, turn: HOLD_AT_20, r"always rolls.* hold_at\(20\)", 30),
    ],
)
def test_a_function_that_never_chooses_gets_a_warning_and_its_true_chance(
    function, message, points
):
    with pytest.warns(UserWarning, match=f"<lambda> {message}") as warned:
        chance = pig.win_probability(function, HOLD_AT_20, goal=30)
    assert [warning.filename for warning in warned] == [__file__]
    assert chance == pig.win_probability(pig.hold_at(points), HOLD_AT_20, goal=30)
    random.seed(1)
    with pytest.warns(UserWarning, match="<lambda> always"):
        pig.play(function, function, goal=30)


@pytest.mark.parametrize(
    "function",
    [
        lambda own, opponent, turn: True,
        lambda own, opponent, turn: np.False_,
        lambda own, opponent, turn: "Hold",
        lambda own, opponent, turn: 50 - turn,
        lambda own, opponent, turn: (own, opponent) == (1, 2) or None,
    ],
)
def test_a_plain_or_odd_strategy_gets_no_warning(recwarn, function):
    pig.best_response(function, goal=30)
    assert recwarn.list == []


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
        pig.simulate(function, HOLD_AT_20, 1)
    assert pig.play(function, HOLD_AT_20) in (0, 1)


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
