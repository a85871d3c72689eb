"""What releases have stored, which every later one must open. Never regenerate them."""

import math
import pickle

import numpy as np
import pytest

import snakes
from snakes import Board, Die, pig
from support.cases import DATA


class PublicUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        assert module in ("snakes", "snakes.pig", "builtins", "functools")
        assert not name.startswith("_")
        return super().find_class(module, name)


def stored(name):
    with (DATA / "pickles" / f"{name}.pickle").open("rb") as file:
        return PublicUnpickler(file).load()


def test_dice_and_boards():
    assert stored("die") == Die(8, explode=True)
    assert stored("board") == Board(30, {3: 22, 27: 1}, start=1, die=Die(4), overshoot="bounce")
    assert stored("homework_board") == Board.homework(42, 5)
    assert stored("distribution").median() == 32


def test_house_dice():
    loaded = Die.weighted({1: 3, 2: 1, 5: 2}, again=True)
    irrational = Die.weighted({1: 1, 2: math.pi, 3: 1e-30}, explode=True)
    assert stored("house_dice") == [
        Die(),
        Die(8, explode=True),
        Die(again=True),
        loaded,
        irrational,
    ]
    board = Board(30, {3: 22, 27: 1}, start=1, die=loaded, overshoot="bounce")
    assert stored("house_board") == board
    assert Board.from_json((DATA / "boards" / "weighted.json").read_bytes()) == board
    classic = Board.classic(die=Die(again=True))
    assert Board.from_json((DATA / "boards" / "classic.json").read_bytes()) == classic


def test_answers_by_square_and_jumps_kept_apart():
    jumps = {3: 22, 17: 4, 27: 1}
    whole, from_50, *others = stored("by_square")
    assert (whole.median(), from_50.median()) == (32, 21)
    assert others == [Board(30, jumps), jumps, {1: 3, 2: 1}]
    board = Board(30, jumps, die=Die(4), overshoot="bounce")
    assert Board.from_json((DATA / "boards" / "kept_apart.json").read_bytes()) == board


def test_strategies():
    def odd(own, opponent, turn):
        return turn % 2

    made = [pig.hold_at(25), pig.chase(15, 70), pig.keep_pace(), pig.optimal(30)]
    made += [pig.best_response(opponent, goal=12) for opponent in (pig.hold_at(5), odd)]
    assert stored("strategies") == made
    for old, new in zip(stored("strategies"), made, strict=True):
        assert np.array_equal(old.table(), new.table())


def test_other_rules():
    def odd(own, opponent, turn):
        return turn % 2 == 1

    house = pig.Rules({1: 1, 60: math.pi}, bust=2, wipe=0.1, consolation=3)
    two_dice = pig.Rules.two_dice()
    made = [pig.fastest(20), pig.fastest(70, rules=house), pig.optimal(30, rules=two_dice)]
    made.append(pig.best_response(odd, goal=12, rules=two_dice))
    rules, strategies, alone = stored("pig_rules")
    assert (rules, strategies) == ([house, two_dice], made)
    for old, new in zip(strategies, made, strict=True):
        assert np.array_equal(old.table(), new.table())
    # Each of five stages waits for two heads in a row.
    assert repr(alone) == "solitaire(hold_at(2), goal=10, rules=Rules.piglet())"
    assert alone.mean() == pytest.approx(20)


def test_a_comparison():
    compared = stored("comparison")
    assert (compared.title, compared.names[3]) == ("Pig to 2 with a coin", "optimal")
    assert compared.chances == pytest.approx(np.full((4, 4), 4 / 7))


def test_a_tournament():
    assert stored("tournament").columns() == {
        "place": [1, 2, None],
        "student": ["kral", "mala", "novak"],
        "mean_chance": [0.58, 0.42, None],
        "against_optimal": [0.5, 0.42, None],
        "read_as": ["decide(turn)", "decide(own, opponent, turn)", None],
        "file": ["kral.py", "mala.py", "novak.py"],
        "reason": [None, None, "it has no function"],
    }
    assert (stored("comparison").refused, len(stored("comparison").columns())) == ({}, 3)


def test_a_function_that_was_vouched_for():
    # It holds `bool`, which is true on every turn score.
    vouched = stored("vouched")
    assert vouched == pig.strategy(bool, "turn", true_means="hold")
    assert not vouched(0, 0, 2)


def test_advice_and_errors():
    advice = stored("advice")
    assert (advice.roll, advice.win_if_roll) == (True, pytest.approx(6 / 7))
    assert [type(error) for error in stored("errors")] == [
        snakes.EndlessGameError,
        snakes.SolverError,
    ]
