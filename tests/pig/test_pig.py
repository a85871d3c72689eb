import functools
import math
import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import snakes
from snakes import pig
from support import fraction_pig
from support.closeness import close
from support.statistics import SIGMAS, assert_frequency, assert_mean

HOLD_AT_20 = pig.hold_at(20)


def always_roll(own, opponent, turn):
    return True


def erratic(own, opponent, turn, modulus=7):
    return (own + 2 * opponent + turn) % modulus > 0


def name_of(value):
    """A function's repr holds its address, and the test workers must agree on each id."""
    return getattr(value, "__name__", repr(value))


@pytest.mark.parametrize(
    ("first", "second", "chance"),
    [
        (pig.optimal(), pig.optimal(), 0.5305927252737469),
        (pig.optimal().__call__, pig.optimal(), 0.5305927252737469),
        (pig.best_response(HOLD_AT_20), HOLD_AT_20, 0.5873676212371988),
        (pig.optimal(), HOLD_AT_20, 0.5714984302771058),
        (HOLD_AT_20, HOLD_AT_20, 0.5346983261654303),
        (pig.chase(), HOLD_AT_20, 0.5786436568151055),
        (pig.chase(), pig.optimal(), 0.4963657931457892),
        (always_roll, always_roll, 0.5025623095883776),
    ],
    ids=name_of,
)
def test_known_chances(first, second, chance):
    assert pig.win_probability(first, second) == close(chance)


def test_keep_pace_is_within_one_percent_of_optimal():
    pace, best = pig.keep_pace(), pig.optimal()
    shortfall = pig.win_probability(best, pace) - pig.win_probability(pace, best)
    assert shortfall == pytest.approx(0.009219403802, abs=1e-12)


def test_one_turn_of_hold_at_20():
    known = [0.624541, *[0] * 19, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert pig.turn_scores(20) == pytest.approx(known, abs=5e-7)
    assert pig.turn_scores(0) == close([1 / 6, 0, *[1 / 6] * 5])


@pytest.mark.parametrize(
    ("goal", "chance"),
    [(1, 6 / 7), (2, 6 / 7), (3, 36 / 43), (10, 0.7094243225983031), (500, 0.513619660288764)],
)
def test_optimal_play_at_other_goals(goal, chance):
    assert pig.advise(0, 0, 0, goal=goal).win_if_roll == close(chance)


@pytest.mark.parametrize(
    ("goal", "first_modulus", "second_modulus"),
    [(1, 2, 2), (2, 3, 2), (3, 2, 5), (3, 4, 3), (4, 2, 3), (4, 5, 4), (5, 2, 3), (5, 4, 2)],
)
@pytest.mark.filterwarnings("ignore:.*erratic")  # At a tiny goal it can look like a mistake.
def test_any_strategies_against_fractions(goal, first_modulus, second_modulus):
    first, second = (functools.partial(erratic, modulus=m) for m in (first_modulus, second_modulus))
    exact = fraction_pig.chances(first, second, goal)
    for own, opponent in np.ndindex(goal, goal):
        chance = pig.win_probability(first, second, goal=goal, scores=(own, opponent))
        assert chance == close(exact[0, own, opponent, 0], rel=1e-14)


def test_advice_against_fractions():
    goal = 6
    exact = fraction_pig.chances(pig.optimal(goal), pig.optimal(goal), goal)
    for _, *position in exact:
        roll, hold = fraction_pig.choices(exact, *position)
        advice = pig.advise(*position, goal=goal)
        assert advice[1:] == close([roll, hold], rel=1e-14)
        assert advice.roll == (roll >= hold)


def plain_value_iteration(goal, opponent_rolls=None):
    """Where the first seat rolls, by sweeps over all pairs of totals at once."""
    own, opponent = np.indices((goal, goal))
    wins, change = np.ones((2, goal + 6, goal, goal)), 1
    table = np.zeros((goal, goal, goal), bool)
    while change > 1e-15:
        before = wins.copy()
        for seat in (1, 0):
            passed = 1 - wins[1 - seat, 0].T
            for turn in reversed(range(goal)):
                left = slice(goal - turn)  # The own totals at which this turn score has not won.
                roll = (passed[left] + wins[seat, turn + 2 : turn + 7, left].sum(axis=0)) / 6
                rolls = table[left, :, turn] = roll >= passed[turn:]
                if seat and opponent_rolls:
                    rolls = opponent_rolls(own[left], opponent[left], turn)
                wins[seat, turn, left] = np.where(rolls | (turn == 0), roll, passed[turn:])
        change = abs(wins - before).max()
    return table


def test_every_decision_against_plain_value_iteration():
    assert np.array_equal(pig.optimal(40).table(), plain_value_iteration(40))
    reply = pig.best_response(erratic, goal=35).table()
    assert np.array_equal(reply, plain_value_iteration(35, erratic))


def test_optimal_play_is_not_one_threshold_for_each_pair_of_totals():
    table = pig.optimal().table()
    assert np.any(~table[..., :-1] & table[..., 1:])


def test_the_largest_goal_keeps_tiny_chances_and_stays_within_0_and_1():
    for position in np.random.default_rng(1).integers(0, 1000, (3000, 3)).tolist():
        own, opponent, turn = position
        advice = pig.advise(own, opponent, turn % (1000 - own), goal=1000)
        assert 0 < advice.win_if_roll <= 1
        assert 0 < advice.win_if_hold <= 1
    # Far ahead, both choices round to certainty, and the right one is still to bank the turn.
    assert pig.advise(930, 0, 40, goal=1000) == (False, 1, 1)
    assert pig.advise(0, 999, 0, goal=1000).win_if_roll < 1e-19
    # A position depends only on what each player still needs.
    assert pig.advise(900, 900, 0, goal=1000).win_if_roll == close(0.5305927252737469)


def test_players_who_almost_always_bust():
    wins_a_turn = pig.turn_scores(500)[1:].sum()
    reckless = pig.hold_at(500)
    assert pig.win_probability(reckless, reckless, goal=500) == close(1 / (2 - wins_a_turn))
    with pytest.raises(snakes.EndlessGameError, match=f"{1 / wins_a_turn / 1e9:.1f}e9 turns"):
        pig.simulate(reckless, reckless, 10**5, goal=500)


def keeps_pace(own, opponent, turn, goal):
    holds_at = math.floor(21 + Fraction(opponent - own, 8) + Fraction(1, 2))
    return max(own, opponent) >= goal - 29 or turn < holds_at


@functools.lru_cache(maxsize=12)
def packed_table(strategy, goal):
    return np.packbits(strategy.table(goal), axis=2)


@given(st.sampled_from([31, 100, 230]), st.data())
def test_the_built_in_rules(goal, data):
    own, opponent = data.draw(st.integers(0, goal - 1)), data.draw(st.integers(0, goal - 1))
    turns = range(goal - own)
    for strategy, rule in [
        (pig.hold_at(7), lambda turn: turn < 7),
        (pig.chase(), lambda turn: turn < 20 or opponent > 80),
        (pig.chase(9, 15), lambda turn: turn < 9 or opponent > 15),
        (pig.keep_pace(), lambda turn: keeps_pace(own, opponent, turn, goal)),
    ]:
        expected = [turn == 0 or rule(turn) for turn in turns]
        row = np.unpackbits(packed_table(strategy, goal)[own, opponent], count=goal)
        assert row.tolist() == expected + [False] * own
        if goal == 100:
            assert [strategy(own, opponent, turn) for turn in turns] == expected


@pytest.mark.parametrize(
    ("strategy", "text"),
    [
        (pig.hold_at(np.int8(25)), "hold_at(25)"),
        (pig.chase(), "chase(points=20, threshold=80)"),
        (pig.keep_pace(), "keep_pace()"),
        (pig.optimal(30), "optimal(goal=30)"),
        (pig.best_response(HOLD_AT_20, goal=30), "best_response(hold_at(20), goal=30)"),
        (pig.best_response(lambda *at: erratic(*at), goal=30), "best_response(<lambda>, goal=30)"),
    ],
)
def test_strategies_read_well_and_pickle(strategy, text):
    copy = pickle.loads(pickle.dumps(strategy))
    assert repr(copy) == repr(strategy) == text
    assert {copy, HOLD_AT_20} == {strategy, pig.hold_at(20)}
    assert np.array_equal(copy.table(), strategy.table())


@pytest.mark.parametrize(
    ("first", "second", "goal"),
    [
        (pig.optimal(), HOLD_AT_20, 100),
        (erratic, pig.best_response(erratic, goal=60), 60),
        (always_roll, pig.hold_at(70), 100),
        (pig.hold_at(1), always_roll, 1),
        (pig.keep_pace(), erratic, 70),
        (pig.keep_pace(), pig.hold_at(30), 250),
        (pig.keep_pace(), pig.hold_at(30), 260),
    ],
    ids=name_of,
)
def test_simulation_agrees_with_the_exact_chance(first, second, goal):
    games = pig.simulate(first, second, 400_000, goal=goal, rng=1)
    assert list(games) == ["winner", "turns", "first_score", "second_score"]
    winner, turns, *scores = games.values()
    assert_frequency(winner == 0, pig.win_probability(first, second, goal=goal))
    assert np.array_equal(winner, 1 - turns % 2)
    assert set(np.choose(winner, scores)) <= set(range(goal, goal + 6))
    assert np.choose(1 - winner, scores).max() < goal


def test_the_turns_and_scores_of_players_who_never_hold():
    games, banked = pig.simulate(always_roll, always_roll, 300_000, rng=1), pig.turn_scores(100)
    chance = banked[1:].sum()
    assert_mean(games["turns"], 1 / chance, (1 - chance) / chance**2)
    for score in range(100, 106):
        assert_frequency(
            games["first_score"] + games["second_score"] == score, banked[score] / chance
        )


def test_the_last_game_of_a_batch_is_as_long_as_the_first():
    rng = np.random.default_rng(1)
    batches = [
        pig.simulate(pig.hold_at(30), pig.hold_at(30), 12, goal=30, rng=rng) for _ in range(5000)
    ]
    differences = np.array([batch["turns"][0] - batch["turns"][-1] for batch in batches])
    assert abs(differences.mean()) < SIGMAS * differences.std() / len(differences) ** 0.5


def test_a_seed_gives_the_same_games_for_any_workers(capsys):
    one, two = (
        pig.simulate(HOLD_AT_20, pig.chase(), 9000, rng=1, workers=n, progress=True) for n in (1, 2)
    )
    assert all(np.array_equal(one[column], two[column]) for column in one)
    assert "9000/9000" in capsys.readouterr().err
    # This may change in a minor release, but only on purpose.
    assert one["turns"][[0, 1, -1]].tolist() == [15, 24, 22]
    best = pig.optimal(rules=pig.Rules.two_dice())
    one, two = (pig.simulate(best, HOLD_AT_20, 20_000, rng=1, workers=n) for n in (1, 2))
    assert all(np.array_equal(one[column], two[column]) for column in one)
    assert one["turns"][[0, 1, -1]].tolist() == [17, 30, 18]


def test_a_batch_of_no_games():
    for player in (HOLD_AT_20, pig.optimal(9)):
        assert [len(column) for column in pig.simulate(player, player, 0).values()] == [0] * 4


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: pig.optimal(1001), ValueError, "goal must be from 1 to 1000, got 1001"),
        (lambda: pig.hold_at(-1), ValueError, "points must be from 0 to"),
        (lambda: pig.chase(20, 80.5), TypeError, "threshold must be an integer"),
        (lambda: pig.advise(90, 0, 10), ValueError, "own \\+ turn must be below the goal of 100"),
        (lambda: pig.advise(0, 100, 0), ValueError, "opponent must be from 0 to 99, got 100"),
        (lambda: pig.optimal(50)(60, 0, 0), ValueError, "own must be from 0 to 49, got 60"),
        (lambda: pig.optimal(50).table(100), ValueError, "solved for a goal of 50"),
        (
            lambda: pig.simulate(HOLD_AT_20, pig.optimal(50), 1, goal=9),
            ValueError,
            "second is optimal",
        ),
        (lambda: pig.best_response(pig.optimal(), goal=50), ValueError, "solved for a goal of 100"),
        (lambda: pig.play(pig.optimal(9), pig.optimal(50)), ValueError, "solved for a goal of 50"),
        (lambda: pig.play("computer"), ValueError, 'first must be "human", a strategy or None'),
        (lambda: pig.win_probability(20, HOLD_AT_20), TypeError, "first must be a strategy"),
        (lambda: pig.win_probability(pig.optimal, HOLD_AT_20), TypeError, r"call pig\.optimal\("),
        (lambda: pig.win_probability(erratic, erratic, scores=(1,)), ValueError, "two totals"),
        (lambda: pig.win_probability(erratic, erratic, scores=(0, 100)), ValueError, "0 to 99"),
        (lambda: pig.simulate(HOLD_AT_20, HOLD_AT_20, 2**62), MemoryError, "does not fit"),
        (lambda: pig.Strategy(), TypeError, "comes from pig.hold_at"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
