"""Pig under other rules, and the exact questions that all rules share."""

import dataclasses
import json
import math
import pickle
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snakes
from snakes import pig
from snakes.pig import Rules
from support.cases import DATA
from support.plain_pig import PlainPig
from support.statistics import assert_frequency

KNOWN = json.loads((DATA / "pig.json").read_text("utf-8"))
TWO_DICE = Rules.two_dice()


def near(expected, tolerance=1e-12):
    return pytest.approx(expected, abs=tolerance, rel=0)


def rules_of(case):
    keywords = dict(case["rules"])
    return Rules({int(gain): it for gain, it in keywords.pop("gains").items()}, **keywords)


def erratic(own, opponent, turn):
    return (own + 2 * opponent + turn) % 5 > 0


def table_of(function, goal):
    return function(*np.indices((goal, goal, goal)))


each_case = pytest.mark.parametrize(
    "case", KNOWN["cases"], ids=lambda case: f"{case['name']}-{case['goal']}"
)
small_games = st.tuples(
    st.integers(1, 9),
    st.dictionaries(st.integers(1, 6) | st.integers(1, 100), st.floats(1, 4), min_size=1),
    st.fixed_dictionaries(
        {
            "bust": st.sampled_from([0, 0.3, 1]),
            "wipe": st.sampled_from([0, 0.05, 0.25]),
            "consolation": st.sampled_from([0, 0, 1, 3]),
        }
    ),
)


@each_case
def test_known_chances(case):
    game, holder = {"goal": case["goal"], "rules": rules_of(case)}, pig.hold_at(case["hold_at"])
    table = pig.win_table(**game)
    for text, chance in case["optimal"].items():
        position = tuple(map(int, text.split(",")))
        advice = pig.advise(*position, **game)
        assert (advice.win_if_roll if advice.roll else advice.win_if_hold) == near(chance)
        assert table[position] == near(chance)
    assert pig.win_probability(holder, holder, **game) == near(case["mirror"])
    reply = pig.best_response(holder, **game)
    assert pig.win_probability(reply, holder) == near(case["best_response"])
    means = [pig.solitaire(strategy, **game).mean() for strategy in (holder, None)]
    assert means == near([case["solitaire"], case["fastest"]], 1e-10)
    if hasattr(Rules, case["name"]):
        assert getattr(Rules, case["name"])() == game["rules"]


def test_piglet_to_15_as_in_oeis_a387261():
    assert pig.advise(0, 0, 0, goal=15, rules=Rules.piglet())[1] == near(0.5183819353, 1e-10)


def test_known_best_chances():
    for turns, chance in KNOWN["classic_best_chance_within_turns"].items():
        assert pig.best_chance(int(turns)) == near(chance)
    chances = [pig.best_chance(turns, rules=TWO_DICE) for turns in range(6)]
    assert chances == near([0, *KNOWN["two_dice_best_chance_within_1_to_5_turns"]])
    assert pig.best_chance(10**18, goal=30, rules=TWO_DICE) == near(1)


def test_known_losses():
    lost = pig.losses(pig.hold_at(20))
    sums = [lost.sum(), lost[:, 80:].sum(), lost[..., :20].sum()]
    assert sums == near(list(KNOWN["classic_losses_hold_at_20"].values()))
    assert not lost[pig.hold_at(20).table() == pig.optimal().table()].any()
    assert not pig.losses(pig.optimal(40, rules=TWO_DICE)).any()


@pytest.mark.filterwarnings("ignore:erratic")  # At a tiny goal it can look like a mistake.
@settings(max_examples=25)
@given(small_games)
def test_any_rules_against_plain_iteration(small_game):
    goal, gains, keywords = small_game
    game, plain = (
        {"goal": goal, "rules": Rules(gains, **keywords)},
        PlainPig(goal, gains, **keywords),
    )
    timid, known = pig.hold_at(2), table_of(erratic, goal)
    assert pig.win_table(**game) == near(plain.wins())
    assert pig.win_table(erratic, timid, **game) == near(plain.wins(known, timid.table(goal)))
    assert pig.win_table(pig.best_response(erratic, **game), erratic) == near(
        plain.wins(None, known)
    )
    assert [pig.best_chance(turns, **game) for turns in range(4)] == near(plain.within(3))

    best = pig.optimal(**game).table()
    shortfall = (plain.wins(best, known)[0, 0, 0] - plain.wins(known, best)[0, 0, 0]) / 2
    lost = pig.losses(erratic, **game)
    assert (lost.sum(), lost.min()) == (near(shortfall), 0)

    turns = pig.solitaire(erratic, **game)
    assert turns.cdf(range(5)) == near(plain.within(4, known))
    means = [plain.mean_alone(known), plain.mean_alone()]
    assert [turns.mean(), pig.solitaire(**game).mean()] == near(means, 1e-10)


def test_a_long_game_with_wipe_outs_keeps_its_digits():
    """Some 2,000 turns. Both players need ten heads in a row, so the chain is a small one."""
    coin, goal = Rules({1: 1}, bust=0, wipe=1), 10
    # Unknowns: the chance of the mover, by both totals.
    matrix, right = np.eye(goal * goal), np.ones(goal * goal)
    for own, opponent in np.ndindex(goal, goal):
        for total in (0, own + 1):
            if total < goal:
                matrix[own * goal + opponent, opponent * goal + total] += 0.5
    wins = pig.win_table(pig.hold_at(1), pig.hold_at(1), goal=goal, rules=coin)[..., 0]
    assert wins.ravel() == near(np.linalg.solve(matrix, right), 1e-11)


ANY_WEIGHTS = Rules({1: math.pi, 17: 1, 60: 0.1}, bust=1.3, wipe=0.05, consolation=3)


@pytest.mark.parametrize(
    "players", [(pig.hold_at(4), pig.hold_at(9)), (erratic, pig.hold_at(9))], ids=["rules", "table"]
)
@pytest.mark.parametrize(
    ("goal", "rules"),
    [(30, Rules.classic()), (8, Rules.piglet()), (40, TWO_DICE), (45, ANY_WEIGHTS)],
    ids=["classic", "piglet", "two dice", "any weights"],
)
def test_batches_have_the_exact_distribution(players, goal, rules):
    games = pig.simulate(*players, 200_000, goal=goal, rules=rules, rng=1)
    assert_frequency(games["winner"] == 0, pig.win_probability(*players, goal=goal, rules=rules))
    plain = PlainPig(goal, **dataclasses.asdict(rules))
    tables = [it.table(goal) if it is not erratic else table_of(it, goal) for it in players]
    for column, chances in plain.ends(*tables).items():
        for value, chance in enumerate(chances):
            assert_frequency(games[column] == value, chance)


def test_one_turn_under_other_rules():
    assert pig.turn_scores(2, rules=Rules.piglet()) == near([3 / 4, 0, 1 / 4])
    rules = Rules({1: 2}, bust=1, wipe=1, consolation=4)
    assert pig.turn_scores(1, rules=rules) == near([1 / 4, 1 / 2, 0, 0, 1 / 4])


def test_a_goal_and_rules_left_out_are_those_of_a_solved_strategy():
    best, holder, game = pig.optimal(40, rules=TWO_DICE), pig.hold_at(20), {"rules": TWO_DICE}
    assert pig.win_probability(holder, best) == pig.win_probability(holder, best, goal=40, **game)
    assert pig.best_response(best) == pig.best_response(best, goal=40, **game)
    assert pig.losses(pig.fastest(9)).shape == pig.win_table(None, pig.fastest(9)).shape == (9,) * 3
    games = pig.simulate(holder, best, 1000, rng=1)
    assert np.maximum(games["first_score"], games["second_score"]).max() == 39 + 12


def test_a_solved_strategy_holds_where_it_has_won():
    assert not pig.optimal()(95, 0, 10)
    assert not pig.fastest(30)(0, 0, 10**9)


def test_rules_with_the_same_chances_are_equal():
    thirds = Rules({3: 1 / 3, 1: Fraction(1, 3), 2: 0}, bust=1 / 3)
    assert {thirds, Rules({np.int8(1): 2, 3: 2}, bust=2)} == {Rules({1: 1, 3: 1})}
    assert Rules({1: 1}, bust=0, consolation=5) == Rules({1: 7}, bust=0)
    assert dataclasses.replace(Rules.classic(), consolation=1) == Rules.one_scores_one()
    assert Rules(pd.Series({1: 2, 2: 2})) == Rules({1: 2, 2: 2})
    assert Rules.classic() != Rules.one_scores_one()
    with pytest.raises(AttributeError):
        thirds.bust = 2
    with pytest.raises(TypeError):
        thirds.gains[1] = 2


@pytest.mark.parametrize(
    "text",
    [
        "Rules.two_dice()",
        "Rules({1: 3, 60: 1}, bust=2, wipe=1, consolation=4)",
        "Rules({1: 1.0}, bust=0.3183098861837907)",
        "optimal(goal=12, rules=Rules.two_dice())",
        "fastest(goal=12)",
        "best_response(fastest(goal=5, rules=Rules.piglet()), goal=5, rules=Rules.piglet())",
    ],
)
def test_reprs_and_pickles(text):
    value = eval(text, vars(pig))
    assert repr(value) == text
    assert {pickle.loads(pickle.dumps(value))} == {value}


def test_the_classic_rules_are_not_stored():
    assert pickle.dumps(pig.optimal(9, rules=Rules.classic())) == pickle.dumps(pig.optimal(9))
    assert b"Rules" not in pickle.dumps(pig.optimal(9))


def test_a_consolation_can_win_a_game_at_the_keyboard(dice):
    dice(2, 1, 1)
    assert pig.play(pig.hold_at(2), pig.hold_at(2), goal=3, rules=Rules.one_scores_one()) == 0


@pytest.mark.parametrize("rules", [TWO_DICE, Rules({1: 1, 9: math.pi}, wipe=1, consolation=2)])
def test_games_at_the_keyboard_follow_the_rules(rules, capsys):
    random.seed(1)
    players, game = (pig.hold_at(1), pig.hold_at(30)), {"goal": 24, "rules": rules}
    winners = np.array([pig.play(*players, **game) for _ in range(1000)])
    assert_frequency(winners == 0, pig.win_probability(*players, **game))


def reckless_once_ahead(own, opponent, turn):
    return own > 0


COIN_THAT_WIPES = Rules({1: 1}, bust=0, wipe=1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Rules([2, 3]), TypeError, "gains must be a mapping from points to weight"),
        (lambda: Rules({}), ValueError, "no game could end"),
        (lambda: Rules({5: 0}, bust=0), ValueError, "no game could end"),
        (lambda: Rules({0: 1}), ValueError, "each key of gains must be from 1 to 100, got 0"),
        (lambda: Rules({101: 1}), ValueError, "each key of gains must be from 1 to 100, got 101"),
        (lambda: Rules({2: -1}), ValueError, r"gains\[2\] must be finite and at least 0"),
        (lambda: Rules({2: 1}, bust=math.nan), ValueError, "bust must be finite"),
        (lambda: Rules({2: 1}, wipe="1"), TypeError, "wipe must be a number"),
        (lambda: Rules({2: 1}, wipe=1e-200), ValueError, "wipe must be 0 or at least 1e-100"),
        (lambda: Rules({2: 1}, consolation=-1), ValueError, "consolation must be from 0 to 100"),
        (lambda: pig.optimal(rules="piglet"), TypeError, r"such as pig\.Rules\.piglet\(\)"),
        (lambda: pig.turn_scores(3, rules=Rules.piglet), TypeError, r"pig\.Rules\.piglet\(\)"),
        (lambda: pig.optimal(301, rules=TWO_DICE), ValueError, "1 to 300 .* wipe-outs, got 301"),
        (lambda: pig.fastest(400, rules=Rules({1: 1}, bust=8)), ValueError, "1 to 317 .* float"),
        (lambda: pig.optimal(rules=COIN_THAT_WIPES), snakes.EndlessGameError, "even the fastest"),
        (
            lambda: pig.win_probability(
                reckless_once_ahead,
                reckless_once_ahead,
                goal=60,
                rules=Rules({1: 50}, bust=49, wipe=0.1),
            ),
            snakes.EndlessGameError,
            "these strategies would be wiped out too often",
        ),
        (
            lambda: pig.win_probability(pig.optimal(9), pig.hold_at(9), rules=TWO_DICE),
            ValueError,
            r"solved for Rules\.classic\(\) and cannot play by Rules\.two_dice\(\)",
        ),
        (lambda: pig.win_table(goal=501), ValueError, "goal must be at most 500"),
        (lambda: pig.best_chance(-1), ValueError, "turns must be at least 0"),
        (lambda: pig.losses(pig.fastest), TypeError, r"call pig\.fastest\("),
        (lambda: pig.optimal(TWO_DICE), TypeError, r"goal cannot .* rules=Rules\.two_dice\(\)"),
        (lambda: pig.play(TWO_DICE), TypeError, r"first cannot .* rules=Rules\.two_dice\(\)"),
        (
            lambda: pig.solitaire(pig.hold_at(99), rules=Rules({1: 50}, bust=49, wipe=1e-3)),
            snakes.EndlessGameError,
            "this strategy would be wiped out too often",
        ),
        (lambda: pig.play(30), TypeError, "write goal=30"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
