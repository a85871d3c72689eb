import contextlib
import copy
import dataclasses
import math
import pickle
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import snakes
from snakes import Board, Die
from snakes.board.throws import check_ends
from support import cases, fraction_boards
from support.closeness import close


@given(cases.boards(longest=30), st.integers(1, 200), st.data())
def test_a_move_follows_the_rules(board, total, data):
    square = data.draw(st.integers(board.start, board.length))
    assert board.move(square, total) == fraction_boards.move(board, square, total)


def test_a_homework_board_is_an_ordinary_board():
    spelt_out = Board(15, {10: 1, 5: 1}, start=1, die=Die(6, explode=True))
    assert Board.homework(15, 5) == spelt_out
    assert len({Board.homework(15, 5), spelt_out, Board.homework(15, 4)}) == 2


def test_each_argument_tells_boards_apart():
    different = [
        Board(10),
        Board(11),
        Board(10, {3: 3}),
        Board(10, start=1),
        Board(10, die=Die(5)),
        Board(10, die=Die(explode=True)),
        Board(10, die=Die(again=True)),
        Board(10, die=Die.weighted({1: 1, 6: 1})),
        Board(10, die=Die.weighted({1: 1, 6: 2})),
        Board(10, overshoot="win"),
        "Board(10)",
    ]
    assert [different.index(board) for board in different] == list(range(len(different)))


@given(cases.boards(dice=cases.ANY_DIE) | st.sampled_from([case["board"] for case in cases.ALL]))
def test_a_board_survives_its_repr_json_a_pickle_and_a_copy(board):
    assert Board.from_json(board.to_json()) == board
    assert eval(repr(board), vars(snakes)) == board
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(board, protocol)) == board
    assert hash(copy.deepcopy(board)) == hash(board)


def test_jumps_as_people_store_them():
    pairs = [(8, 2), (3, 7), (10, 10), (3, 7)]
    for jumps in (pairs, dict(pairs), np.array(pairs), iter(pairs), [list(pair) for pair in pairs]):
        assert Board(10, jumps) == Board(10, {3: 7, 8: 2})


def test_snakes_and_ladders_kept_apart_are_jumps():
    board = Board(30, {5: 6, 17: 4}, snakes={17: 4, 27: 1}, ladders=[(3, 22)])
    assert board == Board(30, {3: 22, 5: 6, 17: 4, 27: 1})


@pytest.mark.parametrize("mapping", [Board(9, {8: 2, 3: 7}).jumps, Die(2).weights], ids=repr)
def test_a_read_only_mapping_copies_and_pickles_as_a_dict(mapping):
    before = dict(mapping)
    copies = [copy.copy(mapping), copy.deepcopy(mapping), mapping.copy(), mapping | {}]
    for other in (*copies, pickle.loads(pickle.dumps(mapping))):
        assert (type(other), other) == (dict, before)
    changes = {"clear": [], "popitem": [], "pop": [2], "setdefault": [5], "update": [{5: 1}]}
    changes |= {"__ior__": [{5: 1}], "__delitem__": [2], "__setitem__": [5, 1]}
    for method, arguments in changes.items():
        with pytest.raises(TypeError, match="read-only"):
            getattr(mapping, method)(*arguments)
    assert mapping == before


WALL = dict.fromkeys(range(10, 16), 3)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (Board(30, WALL), "can never end: .* square 9 .* wall of snakes from 10 to 15"),
        (Board(30, WALL | {2: 20}), "may never end: .* square 9 .* wall of snakes from 10 to 15"),
        (Board.classic(die=cases.TWO_DICE), "square 99 .* a total of 1, which .* cannot throw"),
        (Board.homework(13, 1), "square 1 .* a total of 12, .* a snake between 2 and 12"),
        (Board(9, {4: 0}, die=Die.weighted({2: 1}, again=True)), "square 2 .* the snake on 4"),
    ],
    ids=range(5),
)
def test_a_board_that_cannot_be_finished_is_refused_with_the_place_and_the_reason(board, words):
    with pytest.raises(snakes.EndlessGameError) as refusal:
        board.simulate(1)
    assert re.search(f"{words}; [^;]*$", str(refusal.value))


@given(cases.boards(dice=cases.ANY_DIE))
def test_the_trap_that_is_named_is_the_furthest_one(board):
    # Throwing again changes when turns end, and not where the piece goes.
    die = Die.weighted(board.die.weights, explode=board.die.explode)
    plain = Board(board.length, board.jumps, start=board.start, die=die, overshoot=board.overshoot)
    reach = fraction_boards.Solved(plain).reach
    traps = [it for it in reach.get(board.start, ()) if board.length not in reach.get(it, [it])]
    named = pytest.raises(snakes.EndlessGameError, match=f"square {max(traps, default=0)} gets no")
    with named if traps else contextlib.nullcontext():
        check_ends(board)


@pytest.mark.parametrize(
    "weights",
    [
        {1: 20, 3: 40, 4: 60, 9: 0},
        {4: 0.3, 3: 0.2, 1: 0.1},
        {1: 1 / 6, 3: 1 / 3, 4: 1 / 2},
        {1: 1e-30, 3: 2e-30, 4: 3e-30},
        {1: 10**400, 3: 2 * 10**400, 4: 3 * 10**400},
        {np.int8(1): Fraction(1, 7), 3: np.float64(2 / 7), 4: Fraction(3, 7)},
        {1: Decimal("1e-400"), 3: Decimal("2e-400"), 4: Decimal("3e-400")},
        {1: Decimal("1e400"), 3: 2 * 10**400, 4: Decimal("3e400")},
    ],
    ids=range(8),
)
def test_dice_with_the_same_chances_are_equal(weights):
    assert {Die.weighted(weights)} == {Die.weighted({1: 1, 3: 2, 4: 3})}
    assert repr(Die.weighted(weights, again=True)) == "Die.weighted({1: 1, 3: 2, 4: 3}, again=True)"


@given(st.dictionaries(st.integers(1, 100), st.floats(1e-40, 1e40) | st.integers(1), min_size=1))
def test_any_weights_keep_their_chances_and_are_stored_exactly(weights):
    die, top = Die.weighted(weights), max(weights)
    assert (die.faces, Die.weighted(die.weights)) == (top, die)
    for face, weight in weights.items():
        assert die.weights[face] / die.weights[top] == close(weight / weights[top], 1e-15)


def test_a_changed_copy_of_a_die_keeps_its_weights():
    die = dataclasses.replace(Die.weighted({1: 1, 2: 3}), again=True)
    assert die == Die.weighted({1: 1, 2: 3}, again=True)


def test_a_board_cannot_be_changed():
    jumps = {np.int64(3): np.uint8(7)}
    board = Board(np.int32(10), jumps, die=Die(np.int8(4), np.True_))
    jumps[4] = 1
    assert repr(board) == "Board(10, {3: 7}, die=Die(faces=4, explode=True))"
    with pytest.raises(TypeError):
        board.jumps[4] = 1
    for target, name in [
        (board, "length"),
        (board, "jumps"),
        (board, "colour"),
        (board.die, "faces"),
    ]:
        with pytest.raises(AttributeError):
            setattr(target, name, 5)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Die(0), ValueError, "faces must be from 1 to 100, got 0"),
        (lambda: Die(101), ValueError, "faces must be from 1 to 100, got 101"),
        (lambda: Die(1, explode=True), ValueError, "never end"),
        (lambda: Die(6, "no"), TypeError, "explode must be True or False, got 'no'"),
        (lambda: Board(10**6 + 1), ValueError, "length must be from 1 to 1000000"),
        (lambda: Board(10, start=2), ValueError, "start must be from 0 to 1, got 2"),
        (lambda: Board(10, {10: 1}), ValueError, "no jump may begin on the last square"),
        (
            lambda: Board(10, {0: 5}, start=1),
            ValueError,
            "key of jumps must be from 1 to 10, got 0",
        ),
        (lambda: Board(10, {3: 11}), ValueError, r"jumps\[3\] must be from 0 to 10, got 11"),
        (lambda: Board(10, [(11, 3)]), ValueError, "first square of each jump must be from 0 to"),
        (lambda: Board(10, [(3, 11)]), ValueError, "the end of the jump from 3 must be from 0 to"),
        (lambda: Board(10, [3, 5]), TypeError, "jumps must be a mapping"),
        (lambda: Board(10, [(3, 5, 7)]), TypeError, "or pairs such as"),
        (lambda: Board(10, [(3, 5), (3, 7)]), ValueError, "two from 3, to 5 and to 7"),
        (lambda: Board(10, snakes={3: 7}), ValueError, "snake on square 3 leads to 7, .* down"),
        (lambda: Board(10, snakes={3: 3}), ValueError, "snake on square 3 leads to 3"),
        (lambda: Board(10, ladders=[(7, 3)]), ValueError, "ladder on square 7 leads to 3, .* up"),
        (lambda: Board(10, snakes={5: 1}, ladders={5: 9}), ValueError, "two from 5, to 1 and to 9"),
        (lambda: Board(10, ladders={3: 11}), ValueError, r"ladders\[3\] must be from 0 to 10"),
        (lambda: Board(10, snakes=[3, 5]), TypeError, "snakes must be a mapping such as {16: 6, "),
        (lambda: Die(6, True, again=True), ValueError, "explode and again cannot both"),
        (lambda: Die(again=2), TypeError, "again must be True or False, got 2"),
        (lambda: Die.weighted([1, 2]), TypeError, "weights must be a mapping"),
        (lambda: Die.weighted({1: -1}), ValueError, r"weights\[1\] must be finite and at least 0"),
        (lambda: Die.weighted({2: math.nan}), ValueError, "finite and at least 0, got nan"),
        (lambda: Die.weighted({2: math.inf}), ValueError, "finite and at least 0, got inf"),
        (lambda: Die.weighted({2: Decimal("sNaN")}), ValueError, "finite and at least 0"),
        (lambda: Die.weighted({2: Decimal("-1e-400")}), ValueError, "finite and at least 0"),
        (lambda: Die.weighted({2: "1"}), TypeError, r"weights\[2\] must be a number, got '1'"),
        (lambda: Die.weighted({1: 0}), ValueError, "some face a weight above 0"),
        (lambda: Die.weighted({0: 1}), ValueError, "each face in weights must be from 1 to 100"),
        (lambda: Die.weighted({101: 1}), ValueError, "from 1 to 100, got 101"),
        (lambda: Die.weighted({1: 1e-101, 2: 1}), ValueError, "at least 1e-100 of the greatest"),
        (lambda: Die.weighted({4: 1}, explode=True), ValueError, "never end"),
        (lambda: Board(10, die=6), TypeError, "die must be a Die"),
        (lambda: Board(10, overshoot="wrap"), ValueError, "'stay', 'win' or 'bounce', got 'wrap'"),
        (lambda: Board(10, overshoot=None), TypeError, "'stay', 'win' or 'bounce', got None"),
        (lambda: Board.homework(10, 0), ValueError, "k must be at least 1, got 0"),
        (lambda: Board(10).move(11, 1), ValueError, "position must be from 0 to 10, got 11"),
        (lambda: Board(10).move(1, -1), ValueError, "total must be at least 1, got -1"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
