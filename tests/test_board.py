import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import snakes
from snakes import Board, Die
from support import cases, fraction_boards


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
        Board(10, overshoot="win"),
        "Board(10)",
    ]
    assert [different.index(board) for board in different] == list(range(len(different)))


@given(cases.boards() | st.sampled_from([case["board"] for case in cases.ALL]))
def test_a_board_survives_its_repr_a_pickle_and_a_copy(board):
    assert eval(repr(board), vars(snakes)) == board
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(board, protocol)) == board
    assert hash(copy.deepcopy(board)) == hash(board)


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
        (lambda: Board(10, [(3, 5)]), TypeError, "jumps must be a mapping"),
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
