"""Means, visits and matrices, against independent values."""

import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snakes
from snakes import Board, Die
from support import cases
from support.closeness import close
from support.fraction_boards import Solved


@pytest.mark.parametrize("case", cases.ALL, ids=cases.name)
def test_known_moments(case):
    board, turns = case["board"], case["board"].distribution()
    mean = close(case["mean"] or math.inf)
    assert board.expected_turns() == turns.mean() == mean
    assert board.remaining_turns()[board.start] == mean
    assert board.expected_visits().sum() == mean
    assert turns.var() == close(case["variance"] or math.inf, rel=1e-10)
    finishes = case.get("finish_probability", case.get("winnable"))
    assert turns.finish_probability() == close(finishes)


def test_homework_means_broadcast():
    lengths, ks, means = ([case[key] for case in cases.HOMEWORK] for key in ("length", "k", "mean"))
    assert snakes.expected_turns(lengths, ks) == close([mean or math.inf for mean in means])
    assert snakes.expected_turns(np.arange(1, 201)[:, None], np.arange(1, 51)).shape == (200, 50)
    assert type(snakes.expected_turns(np.int8(20), 5)) is float


def test_the_milton_bradley_figures():
    board, turns = Board.classic(), Board.classic().distribution()
    assert turns.mean() == close(39.2251223082349, rel=1e-14)
    assert (turns.median(), turns.mode(), turns.support()[0]) == (32, 22, 7)
    assert turns.pmf(7) == pytest.approx(0.00151105967078, abs=1e-14)
    spinners = {faces: Board.classic(die=Die(faces)).expected_turns() for faces in range(2, 41)}
    assert min(spinners, key=spinners.get) == 15
    assert spinners[15] == close(25.805895077075)
    assert Board.classic(overshoot="win").expected_turns() == close(35.834938413695)
    assert Board.classic(overshoot="bounce").expected_turns() == close(43.324597441727)
    assert board.win_probabilities(2)[0] == close(0.507911593870)


@settings(max_examples=500)
@given(cases.boards(dice=cases.ANY_DIE))
def test_any_small_board_against_fractions(board):
    exact, turns, squares = Solved(board), board.distribution(), range(board.length + 1)
    remaining, visits = exact.remaining(), exact.visits()
    assert board.expected_turns() == close(remaining[board.start])
    assert board.remaining_turns() == close([remaining.get(square, math.nan) for square in squares])
    assert board.expected_visits() == close([visits.get(square, 0) for square in squares])
    assert turns.var() == pytest.approx(float(exact.variance()), rel=1e-10, abs=1e-28)
    assert turns.finish_probability() == close(exact.finish_probability())
    assert turns.support() == exact.support()
    assert turns.pmf(range(16)) == close(exact.pmf(15))
    rows = [exact.chance.get(square, {square: 1}) for square in squares]
    assert board.transition_matrix() == close([[row.get(to, 0) for to in squares] for row in rows])


@given(cases.boards(dice=cases.ANY_DIE), st.integers(0, 11))
def test_the_turns_left_from_any_square_against_fractions(board, ahead):
    start = board.start + ahead % (board.length - board.start + 1)
    exact, turns = Solved(board, start), board.distribution(start=start)
    assert turns.mean() == close(exact.remaining()[start])
    assert turns.var() == pytest.approx(float(exact.variance()), rel=1e-10, abs=1e-28)
    assert turns.finish_probability() == close(exact.finish_probability())
    assert turns.support() == exact.support()
    assert turns.pmf(range(9)) == close(exact.pmf(8))


def test_known_figures_from_the_middle_of_the_classic_board():
    turns = Board.classic().distribution(start=50)
    assert [turns.mean(), turns.median(), turns.cdf(10)] == close(
        [28.4150231255, 21, 0.2067236069], rel=1e-9
    )


@given(cases.boards(dice=cases.ANY_DIE))
def test_jumps_taken_against_fractions(board):
    # Throwing again changes when turns end, and not where the piece goes.
    die = Die.weighted(board.die.weights, explode=board.die.explode)
    plain = Board(board.length, board.jumps, start=board.start, die=die, overshoot=board.overshoot)
    taken, exact = board.expected_jumps(), Solved(plain).jumps()
    exact = {square: times for square, times in exact.items() if board.jumps[square] != square}
    assert list(taken) == list(exact)
    assert list(taken.values()) == close(list(exact.values()))


@pytest.mark.parametrize("case", cases.DICE["cases"], ids=lambda case: str(case["mean"]))
def test_known_figures_for_house_dice(case):
    board = cases.with_weights(case)
    turns = board.distribution()
    assert board.expected_turns() == close(float(case["mean"]))
    assert turns.finish_probability() == close(case.get("finish_probability", 1))
    if "var" in case:
        assert turns.var() == close(case["var"])
        assert (turns.median(), turns.mode()) == (case["median"], case["mode"])
        assert turns.pmf(list(map(int, case["pmf"]))) == close(list(case["pmf"].values()))
        assert board.win_probabilities(2)[0] == close(case["first_of_two_wins"])


def test_known_answers_about_the_classic_board():
    (known,), board = cases.DICE["questions"], Board.classic()
    for players, rounds in known["expected_rounds"].items():
        assert board.expected_rounds(int(players)) == close(rounds)
    for squares, chance in known["mover_wins"].items():
        wins = board.win_probabilities([int(square) for square in squares.split(",")])
        assert wins == close([chance, 1 - chance])
    taken = [known["expected_jumps"][str(square)] for square in board.jumps]
    assert list(board.expected_jumps().values()) == close(taken)


@pytest.mark.parametrize("rule", ["again", "explode"])
@pytest.mark.parametrize("overshoot", ["stay", "win", "bounce"])
@pytest.mark.parametrize("weight", [10**12, 1e99, 1e-99])
def test_a_top_face_that_nearly_always_or_never_comes_up(rule, overshoot, weight):
    # From 0, threes go round through the snake on 6.
    die = Die.weighted({1: 1, 2: 1, 3: weight}, **{rule: True})
    board = Board(8, {6: 0}, die=die, overshoot=overshoot)
    exact, turns = Solved(board), board.distribution()
    assert turns.mean() == close(exact.remaining()[0])
    assert turns.var() == pytest.approx(float(exact.variance()), rel=1e-10, abs=1e-28)
    assert turns.pmf(range(9)) == close(exact.pmf(8))


def test_a_turn_that_never_ends_is_a_game_that_never_ends():
    die = Die.weighted({2: 1}, again=True)
    assert Board(10, die=die).distribution().support() == (1, 1)
    for endless in (Board(10, {4: 0}, die=die), Board(9, die=die)):
        assert (endless.expected_turns(), endless.expected_rounds(2)) == (math.inf, math.inf)
        assert endless.distribution().finish_probability() == 0
    assert Board(10, {4: 0, 7: 9}, die=die).expected_jumps() == {4: math.inf, 7: 0}


def test_a_jump_to_its_own_square_is_no_snake_or_ladder():
    assert Board(5, {1: 1, 2: 4}, die=Die(1)).expected_jumps() == {2: 1}


def test_throwing_again_on_a_long_board():
    # Without snakes, a turn goes 3.5 * 6/5 squares.
    short, long = (Board(n, die=Die(again=True), overshoot="win") for n in (1000, 10**6))
    assert long.expected_turns() == close(short.expected_turns() + 999_000 / 4.2, rel=1e-11)


@pytest.mark.parametrize("overshoot", ["stay", "win", "bounce"])
@pytest.mark.parametrize("die", [Die(), Die(explode=True), Die(again=True)], ids=repr)
def test_a_tangled_board_against_a_general_solver(overshoot, die):
    generator = random.Random(1)
    jumps = {head: generator.randrange(600) for head in generator.sample(range(600), 90)}
    board = Board(600, jumps, die=die, overshoot=overshoot)
    fundamental = np.linalg.inv(np.eye(600) - board.transition_matrix()[:-1, :-1])
    means = fundamental.sum(axis=1)
    assert board.remaining_turns()[:-1] == close(means, rel=1e-9)
    assert board.expected_visits()[:-1] == pytest.approx(fundamental[0], rel=1e-9, abs=1e-12)
    assert board.distribution().var() == close(
        fundamental[0] @ (2 * means - 1) - means[0] ** 2, 1e-9
    )


def test_only_every_sixth_homework_board_with_k_1_cannot_end():
    for length in [*range(1, 200), 5000, 5005, 999_997, 10**6]:
        ends = Board.homework(length, 1).distribution().finish_probability()
        assert ends == (length == 1 or length % 6 != 1)


def test_the_variance_does_not_cancel_on_a_long_board():
    # With steps of 1 or 2, each further square adds 2/3 to the mean and 2/27 to the variance.
    short, extra = Board(50, die=Die(2), overshoot="win"), 999_000
    exact = Solved(short)
    turns = Board(50 + extra, die=Die(2), overshoot="win").distribution()
    assert turns.mean() == close(exact.remaining()[0] + extra * 2 / 3, rel=1e-11)
    assert turns.var() == close(exact.variance() + extra * 2 / 27, rel=1e-10)


def test_a_deviation_within_range_survives_a_variance_beyond_it():
    turns = Board.homework(2153, 2).distribution()
    assert (turns.var(), turns.std()) == (math.inf, close(2.0782964551188943261**0.5 * 1e154))


def test_a_chance_too_small_for_a_float_of_a_wait_too_long_for_one():
    # 1100 coin tosses in a row lead into a pit, and 1200 in a row lead out. Any miss on the way in
    # wins, and any miss in the pit starts it again.
    way_in = dict.fromkeys(range(1, 2200, 2), 4600)
    pit = dict.fromkeys(range(2201, 4600, 2), 2200)
    board = Board(4600, way_in | pit, die=Die(2))
    assert board.expected_turns() == close(2.0**101)


def test_the_largest_promised_board_is_solved_and_a_worse_one_is_refused():
    crossing = {9000 + n: n for n in range(0, 999)} | {1500: 9999}
    assert Board(10_000, crossing, die=Die(100, True)).expected_turns() < math.inf
    with pytest.raises(snakes.SolverError, match="too tangled"):
        Board(10**6, {500_000 + 2 * n: n for n in range(50_000)}).remaining_turns()


def test_a_matrix_too_large_for_memory_is_a_memory_error():
    with pytest.raises(MemoryError, match=r"shape \(1000001, 1000001\) does not fit"):
        Board(10**6).transition_matrix()
