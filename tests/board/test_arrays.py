"""Starts, shapes, positions, throws and moves on arrays, against the exact answers."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import snakes
from snakes import Board, Die, EndlessGameError
from support import cases
from support.statistics import SIGMAS, assert_frequency, assert_mean

CLASSIC = Board.classic()
# One for each way of playing.
BOARDS = [
    CLASSIC,
    Board.classic(die=Die(again=True), overshoot="win"),
    Board.classic(die=cases.TWO_DICE, overshoot="bounce"),
    Board.classic(die=Die.weighted({1: 0.31, 2: 0.2, 9: 0.77}, explode=True), overshoot="bounce"),
    Board.homework(42, 5),
    Board.homework(300, 60),
    Board(400, {6: 400, 9: 380, 200: 3, 399: 350}),
    Board(400, {6: 400, 9: 380, 399: 350}, die=Die(again=True), overshoot="bounce"),
]
each_board = pytest.mark.parametrize("board", BOARDS, ids=range(len(BOARDS)))
# From 16 on a piece is past the wall. Before it, one may be caught for ever.
WALL = Board(20, {2: 16, **dict.fromkeys(range(10, 16), 3)}, start=1)


def some_squares(board):
    return [board.length - 1, board.start, board.length, min(board.jumps), board.length // 2]


def test_games_from_square_50_have_the_independent_figures():
    turns = CLASSIC.simulate(400_000, start=50, rng=1)
    assert_mean(turns, 28.4150231255, CLASSIC.distribution(start=50).var())
    assert_frequency(turns <= 10, 0.2067236069)
    assert_frequency(CLASSIC.positions(100_000, 10, start=50, rng=1)[:, 10] == 100, 0.2067236069)


@each_board
def test_games_from_each_start_follow_its_distribution(board):
    starts = some_squares(board)
    in_blocks = board.simulate(5000, start=starts, rng=1)
    side_by_side = board.simulate((), start=np.tile(starts, (5000, 1)), rng=1).T
    for start, *samples in zip(starts, in_blocks, side_by_side, strict=True):
        exact = board.distribution(start=start)
        for turns in samples:
            assert_mean(turns, exact.mean(), exact.var())
            assert_frequency(turns <= exact.median(), exact.cdf(exact.median()))


def test_naming_the_usual_start_changes_no_game():
    assert np.array_equal(CLASSIC.simulate(999, rng=1), CLASSIC.simulate(999, start=0, rng=1))
    assert np.array_equal(
        snakes.simulate_batch([20, 300], 50, 99, rng=1),
        snakes.simulate_batch([20, 300], 50, 99, start=1, rng=1),
    )


@pytest.mark.parametrize(
    ("lengths", "ks", "starts"),
    [
        ([[20], [300]], 50, [1, 7, 20]),
        ([20, 300], [[40], [50]], [[[19]], [[7]]]),
        ([20, 300], 50, [20, 250]),
        (42, 5, [[5, 40]]),
    ],
)
def test_start_broadcasts_with_length_and_k_before_the_axes_of_games(lengths, ks, starts):
    turns = snakes.simulate_batch(lengths, ks, (1000, 3), start=starts, rng=1)
    grid = np.broadcast(lengths, ks, starts)
    assert turns.shape == (*grid.shape, 1000, 3)
    for (length, k, start), sample in zip(grid, turns.reshape(grid.size, -1), strict=True):
        exact = Board.homework(length, k).distribution(start=start)
        assert_mean(sample, exact.mean(), exact.var())


def test_a_shape_of_games_plays_a_race():
    winners = CLASSIC.simulate((200_000, 2), rng=1).argmin(axis=1)
    assert_frequency(winners == 0, 0.507911593870)


@pytest.mark.parametrize("games", [0, (), (2, 0), [2, 3], np.int8(4), np.array([2, 1])], ids=repr)
@pytest.mark.parametrize("start", [None, 5, [], [[5], [6]]], ids=repr)
def test_the_axes_of_start_come_before_those_of_games(games, start):
    shape = np.shape(start) + np.empty(games).shape
    turns, squares = CLASSIC.simulate(games, start=start), CLASSIC.positions(games, 0, start=start)
    assert (turns.shape, turns.dtype) == (shape, np.int64)
    assert (squares.shape, squares.dtype) == ((*shape, 1), np.int32)
    assert snakes.simulate_batch(20, 5, games, start=start).shape == shape
    assert Die().throw(games).shape == np.empty(games).shape


def assert_positions_follow_the_chain(board, start, squares):
    exact, chances = board.distribution(start=start), np.eye(board.length + 1)[start]
    matrix, numbers = board.transition_matrix(), np.arange(board.length + 1)
    for turn, column in enumerate(squares.T):
        assert_frequency(column == board.length, exact.cdf(turn))
        assert chances[column].all()
        below = np.searchsorted(chances.cumsum(), 0.5)
        assert_frequency(column <= below, min(1, chances[numbers <= below].sum()))
        chances = chances @ matrix


@each_board
def test_each_column_of_positions_has_the_exact_chances(board):
    starts = some_squares(board)
    for start, rows in zip(starts, board.positions(8000, 11, start=starts, rng=1), strict=True):
        assert_positions_follow_the_chain(board, start, rows)


@given(cases.boards(longest=300))
def test_positions_on_any_board_have_the_exact_chances(board):
    assume(len(board.die.weights) > 1)
    assert_positions_follow_the_chain(board, board.start, board.positions(4000, 3, rng=1))


@pytest.mark.parametrize("length", [250, 1000])
def test_the_moves_of_positions_are_independent_across_turns_and_games(length):
    moves = np.diff(Board(length).positions(20_000, 40, rng=1))
    pairs = [(moves[:, :-lag], moves[:, lag:]) for lag in (1, 2, 8, 32)]
    pairs += [(moves[:-lag], moves[lag:]) for lag in (1, 4, 8, 64, 3200)]
    for one, other in pairs:
        assert abs(np.corrcoef(one.ravel(), other.ravel())[0, 1]) < SIGMAS / one.size**0.5


def test_positions_need_no_game_to_end():
    ends = Board.classic(die=cases.TWO_DICE).positions(5000, 999, rng=1)[:, -1]
    assert set(ends.tolist()) == {99, 100}
    assert Board.homework(1000, 5).positions(3, 50).max() < 1000
    assert Board.homework(1, 5).positions(1, 2).tolist() == [[1, 1, 1]]


def test_a_turn_that_is_a_whole_game_must_end():
    always_again = Die(1, again=True)
    assert Board(9, die=always_again).positions(1, 2).tolist() == [[0, 9, 9]]
    with pytest.raises(EndlessGameError, match="can never end"):
        Board(9, {5: 2}, die=always_again).positions(1, 1)


@pytest.mark.parametrize("board", [CLASSIC, BOARDS[-1]], ids=["in lanes", "by table"])
def test_a_seed_gives_the_same_arrays_for_any_workers(board):
    def play(workers):
        options = {"start": some_squares(board), "rng": 1, "workers": workers}
        return board.simulate(20_000, **options), board.positions(10_000, 30, **options)

    assert all(map(np.array_equal, play(1), play(3)))


def test_only_the_starts_that_are_asked_for_must_be_able_to_finish():
    assert_mean(WALL.simulate(10_000, start=19, rng=1), 6, 30)
    with pytest.raises(EndlessGameError, match=r"from square 4 on .* can never end: .* square 9 "):
        WALL.simulate(1, start=[19, 4, 1])
    behind_a_ladder = Board(20, dict.fromkeys(range(1, 7), 20) | dict.fromkeys(range(10, 16), 8))
    assert behind_a_ladder.simulate(2).tolist() == [1, 1]
    with pytest.raises(EndlessGameError, match="from square 7 "):
        behind_a_ladder.simulate(2, start=7)


def test_a_start_decides_whether_a_batch_is_too_long():
    assert_mean(snakes.simulate_batch(1000, 5, 10_000, start=999, rng=1), 6, 30)
    with pytest.raises(EndlessGameError, match=r"(?s)from square 9 .*remaining_turns\(\)\[9\]"):
        snakes.simulate_batch(1000, 5, 1, start=9)


@pytest.mark.parametrize(
    ("die", "chances"),
    [
        (Die(6, True), {n: 6.0 ** -(n // 6 + 1) if n % 6 else 0 for n in range(40)}),
        (Die(7, again=True), {0: 0, 8: 0} | dict.fromkeys(range(1, 8), 1 / 7)),
        (Die(100), dict.fromkeys([1, 50, 100], 0.01)),
        (cases.TWO_DICE, {n: (6 - abs(n - 7)) / 36 for n in range(1, 14)}),
        (Die.weighted({1: 0.123, 9: 0.877}, explode=True), {1: 0.123, 91: 0.877**10 * 0.123}),
    ],
    ids=str,
)
def test_throws_have_the_chances_of_their_totals(die, chances):
    totals = die.throw(500_000, rng=1)
    for total, chance in chances.items():
        assert_frequency(totals == total, chance)


def test_one_throw_is_an_int():
    rng = np.random.default_rng(1)
    totals = [Die(3).throw(rng=rng) for _ in range(100)]
    assert (set(totals), set(map(type, totals))) == ({1, 2, 3}, {int})


@given(cases.boards(longest=300), st.integers(1, 2**63 - 1))
def test_moves_on_arrays_are_those_of_one_at_a_time(board, longest):
    squares, totals = np.arange(board.start, board.length + 1), [1, 2, 6, 47, 48, 900, longest]
    expected = [[board.move(square, total) for total in totals] for square in squares]
    assert board.move(squares[:, None], totals).tolist() == expected
    assert board.move(squares[-1:], 2).tolist() == [expected[-1][1]]


def test_a_move_keeps_its_arguments_and_takes_any_layout():
    squares = np.array([[0, 1], [2, 99]]).T
    assert CLASSIC.move(squares, 2).tolist() == [[2, 14], [3, 99]]
    assert squares.tolist() == [[0, 2], [1, 99]]
    assert CLASSIC.move([], 1).shape == (0,)
    assert type(CLASSIC.move(np.array(2), 2)) is int


HUGE = np.broadcast_to(1, 2**45)
EVER_EXPLODING = Die.weighted({1: 1, 2: 1e9}, explode=True)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: CLASSIC.simulate(1, start=101),
            ValueError,
            "start must be from 0 to 100, got 101$",
        ),
        (lambda: CLASSIC.simulate(1, start=[5, -1, -2]), ValueError, "got -1 at index 1$"),
        (lambda: CLASSIC.positions(1, 1, start=[[5], [6.5]]), TypeError, r"6.5 at index \(1, 0\)"),
        (
            lambda: CLASSIC.simulate((5, -1)),
            ValueError,
            "games must be at least 0, got -1 at index 1",
        ),
        (lambda: CLASSIC.simulate([[5]]), ValueError, "games must be a count or a shape"),
        (lambda: CLASSIC.simulate([1] * 32, start=[1]), ValueError, "can have 32 dimensions"),
        (lambda: CLASSIC.positions(1, -1), ValueError, "turns must be at least 0, got -1"),
        (lambda: CLASSIC.positions(1, 1, workers=0), ValueError, "workers must be at least 1"),
        (lambda: CLASSIC.move([1, 2], [3, 0]), ValueError, "total .* got 0 at index 1"),
        (lambda: CLASSIC.move(np.ones(9), 1), TypeError, "position .* got 1.0 at index 0"),
        (lambda: CLASSIC.move([1, 2], [1, 2, 3]), ValueError, "position and total must broadcast"),
        (lambda: Die().throw(2.5), TypeError, "size must be an integer, got 2.5"),
        (
            lambda: snakes.simulate_batch([[50], [20]], 5, 1, start=[3, 30]),
            ValueError,
            r"start must be from 1 to 20, the board's length, got 30 at index \(1, 1\)",
        ),
        (
            lambda: snakes.simulate_batch([20, 30], 5, 1, start=[1, 2, 3]),
            ValueError,
            "length, k and start must broadcast",
        ),
        (lambda: CLASSIC.positions(10**9, 10**6), MemoryError, "4,000,004.0 GB.*in pieces"),
        (lambda: CLASSIC.positions(1, 2**63 - 1), MemoryError, "does not fit"),
        (lambda: CLASSIC.simulate([2**62] * 30), MemoryError, "does not fit"),
        (lambda: WALL.simulate((10**8, 10**8)), MemoryError, "does not fit"),
        (lambda: CLASSIC.move(HUGE, 1), MemoryError, "position does not fit"),
        (lambda: CLASSIC.move(HUGE[: 10**7, None], HUGE[: 10**7]), MemoryError, "does not fit"),
        (lambda: Die().throw(2**50), MemoryError, "does not fit"),
        (lambda: EVER_EXPLODING.throw(), EndlessGameError, "1.0e9 dice"),
        (lambda: Board(9, die=EVER_EXPLODING).positions(1, 1), EndlessGameError, "1.0e9 dice"),
        (lambda: Board(9, die=EVER_EXPLODING).simulate(1), EndlessGameError, "1.0e9 dice"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
