"""The distribution of the turns that Pig takes alone."""

import json
import math
import pickle

import numpy as np
import pytest
from scipy import stats

import snakes
from snakes import pig
from snakes.pig import Rules
from support.cases import DATA
from support.closeness import close
from support.statistics import assert_mean

PIGLET = Rules.piglet()


def test_known_chances_of_hold_at_20():
    known = json.loads((DATA / "pig.json").read_text("utf-8"))["classic_solitaire_hold_at_20"]
    turns = pig.solitaire(pig.hold_at(20))
    assert isinstance(turns, snakes.TurnDistribution)
    for length, chance in known["pmf"].items():
        assert turns.pmf(int(length)) == pytest.approx(chance, abs=1e-12, rel=0)
    assert turns.pmf(4) == close(pig.turn_scores(20)[25] ** 4)
    assert (turns.median(), turns.mode()) == (known["median"], known["mode"])
    assert (turns.support(), turns.finish_probability()) == ((4, math.inf), 1)


@pytest.mark.parametrize(("points", "stages"), [(1, 10), (6, 5), (70, 1), (900, 1)])
def test_a_coin_is_a_negative_binomial(points, stages):
    """Each stage waits for so many heads in a row."""
    turns = pig.solitaire(pig.hold_at(points), goal=points * stages, rules=PIGLET)
    chance = 0.5**points
    mean, deviation = stages / chance, (stages * (1 - chance)) ** 0.5 / chance
    assert (turns.mean(), turns.std()) == close((mean, deviation))
    at = np.floor(mean * np.array([0.6, 1, 3, 40]))
    if stages == 1:
        assert turns.sf(at) == close(np.exp(-at * chance))
        assert turns.median() == close(math.log(2) / chance)
    else:
        exact = stats.nbinom(stages, chance, loc=stages)
        assert turns.pmf(at) == close(exact.pmf(at), rel=1e-10)
        assert turns.sf(at) == close(exact.sf(at), rel=1e-10)
        assert turns.ppf([0.01, 0.99]).tolist() == exact.ppf([0.01, 0.99]).tolist()


def test_a_slow_stage_before_a_quick_one_has_a_geometric_tail():
    turns = pig.solitaire(pig.hold_at(70), goal=72, rules=PIGLET)
    assert turns.isf(1e-9) == close(2**70 * math.log(1e9))


@pytest.mark.parametrize("rules", [Rules.two_dice(), Rules.one_scores_one()], ids=repr)
def test_moments_and_samples_are_those_of_the_chances(rules):
    turns, lengths = pig.solitaire(rules=rules), np.arange(1000)
    chances = turns.pmf(lengths)
    assert (chances.sum(), chances @ lengths) == close((1, turns.mean()))
    assert chances @ (lengths - turns.mean()) ** 2 == close(turns.var())
    assert_mean(turns.rvs(10_000, rng=1), turns.mean(), turns.var())


def test_a_consolation_bounds_a_game():
    turns = pig.solitaire(pig.hold_at(20), rules=Rules.one_scores_one())
    assert (turns.support(), turns.sf(100)) == ((4, 100), 0)
    certain = pig.solitaire(pig.hold_at(1), goal=9, rules=Rules({2: 1}, bust=0))
    assert (certain.support(), certain.pmf(5), certain.var()) == ((5, 5), 1, 0)


def test_a_function_meets_no_opponent():
    def mine(own, opponent, turn):
        assert opponent == 0
        return turn < 20

    turns = pig.solitaire(mine, goal=50, rules=Rules.two_dice())
    copy = pickle.loads(pickle.dumps(turns))
    assert repr(copy) == "solitaire(mine, goal=50, rules=Rules.two_dice())"
    assert copy.mean() == pig.solitaire(pig.hold_at(20), goal=50, rules=Rules.two_dice()).mean()
    assert "Turns that mine needs alone in Pig to 50 with two dice" in turns._repr_html_()
