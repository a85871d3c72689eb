import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given

import snakes
from snakes import Board, Die
from support import batches, cases
from support.process import output_of, python
from support.statistics import SIGMAS, assert_frequency, assert_mean

LEVELS = ["portable", "neon", "avx2", "avx512"]
# One board that vectors play, and one that the walkers do.
SCHEMES = [Board.homework(42, 5), Board(300, {290: 100}, die=Die(20, explode=True))]


@pytest.mark.parametrize("case", cases.PLAYABLE, ids=cases.name)
def test_games_follow_the_known_distribution(case):
    turns = batches.of_case(case)
    assert_mean(turns, float(case["mean"]), float(case["variance"]))
    for length, chance in enumerate([case["p_zero_turns"], *case["pmf_first_12"]]):
        assert_frequency(turns == length, float(chance))


def tangle(length, **rules):
    jumps = {head: head * 37 % (length - 1) for head in range(3, length, length // 18)}
    return Board(length, jumps | {6: length}, **rules)


@pytest.mark.parametrize(
    "board",
    [
        tangle(100, overshoot="bounce"),
        tangle(100, die=cases.TWO_DICE, overshoot="win"),
        tangle(200, die=Die(again=True)),
        tangle(1000),
        tangle(400, die=Die(again=True), overshoot="win"),
        tangle(400, die=Die.weighted({1: 1, 9: 7}, explode=True), overshoot="bounce"),
        Board(40_000, dict.fromkeys(range(1, 7), 39_800) | {39_990: 39_900}),
    ],
    ids=lambda board: f"{board.length}-{board.overshoot}",
)
def test_each_scheme_follows_the_exact_distribution_into_its_tails(board):
    exact, turns = board.distribution(), board.simulate(30_000, rng=1)
    assert_mean(turns, exact.mean(), exact.var())
    for cut in exact.ppf([0.001, 0.1, 0.3, 0.5, 0.7, 0.9, 0.999]):
        assert_frequency(turns <= cut, exact.cdf(cut))


@pytest.fixture(scope="module")
def digest():
    return batches.digest()


@pytest.mark.parametrize("level", LEVELS)
def test_every_kernel_plays_those_same_games_and_agrees_at_the_edges(level, digest):
    taken = output_of("import snakes; print(snakes.simd_level())", SNAKES_SIMD=level)
    assert taken in LEVELS[: LEVELS.index(level) + 1]
    if taken != level:
        pytest.skip(f"this CPU lacks {level}")
    code = "import support.batches as b; print(b.digest())"
    assert output_of(code, SNAKES_SIMD=level) == digest


def test_an_unknown_level_is_refused_at_import():
    refusal = python("-c", "import snakes", SNAKES_SIMD="sse9").stderr
    assert 'SNAKES_SIMD must be portable, neon, avx2 or avx512, got "sse9"' in refusal


@given(cases.boards(longest=300))
def test_games_on_any_board_follow_the_exact_distribution(board):
    exact = board.distribution()
    assume(exact.mean() < 500 and exact.std() < 2 * exact.mean() + 1)
    turns = board.simulate(20_000, rng=1)
    assert_mean(turns, exact.mean(), exact.var())
    assert_frequency(turns <= exact.median(), exact.cdf(exact.median()))


@pytest.mark.parametrize("board", SCHEMES, ids=repr)
@pytest.mark.parametrize("games", [5, 70, 600])
def test_the_first_and_last_games_are_as_fair_as_the_rest(board, games):
    rng, exact = np.random.default_rng(1), board.distribution()
    turns = np.array([board.simulate(games, rng=rng) for _ in range(4000)])
    for place in {0, games // 2, games - 1, 255 % games, 256 % games}:
        assert_mean(turns[:, place], exact.mean(), exact.var())


@pytest.mark.parametrize("board", SCHEMES, ids=repr)
def test_games_are_independent_across_lanes_and_blocks(board):
    turns = board.simulate(2**20, rng=1)
    for lag in (1, 6, 8, 64, 2**15):
        assert (
            abs(np.corrcoef(turns[:-lag], turns[lag:])[0, 1]) < SIGMAS / (turns.size - lag) ** 0.5
        )


def test_a_seed_gives_the_same_array_for_any_workers():
    one, *others = (
        snakes.simulate_batch([[20], [300]], [30, 50], 40_000, rng=7, workers=workers)
        for workers in (1, 2, 5, 10**9, -1)
    )
    assert all(np.array_equal(one, other) for other in others)


@pytest.mark.parametrize(("length", "k"), [(42, 5), (1000, 100), (300, 300), (300, 999)])
def test_equal_boards_play_the_same_games(length, k):
    snakes_to_1 = dict.fromkeys(range(k, length, k), 1)
    spelt_out = Board(length, snakes_to_1, start=1, die=Die(explode=True))
    expected = Board.homework(length, k).simulate(300, rng=1)
    assert np.array_equal(spelt_out.simulate(300, rng=1), expected)


@pytest.mark.parametrize(
    "rule", [{"start": 0}, {"overshoot": "bounce"}, {"die": Die(again=True)}], ids=str
)
def test_the_homeworks_snakes_under_another_rule_follow_that_rule(rule):
    rules = {"start": 1, "die": Die(explode=True), **rule}
    board = Board(260, {130: rules["start"]}, **rules)
    exact = board.distribution()
    assert_mean(board.simulate(100_000, rng=1), exact.mean(), exact.var())


def test_the_streams_are_pinned():
    """These may change in a minor release, but only on purpose."""
    assert snakes.simulate_batch(42, 5, 1000, rng=1)[[0, 1, 999]].tolist() == [80, 31, 39]
    assert snakes.simulate_batch(1000, 100, 1000, rng=1)[[0, 1, 999]].tolist() == [951, 244, 1643]
    assert Board.classic().simulate(1000, rng=1)[[0, 1, 999]].tolist() == [20, 65, 10]
    long = Board(1000, {6: 300, 990: 500})
    assert long.simulate(1000, rng=1)[[0, 1, 999]].tolist() == [283, 207, 209]
    assert Board.classic().trace(1, rng=1)["total"][:8].tolist() == [4, 6, 1, 3, 5, 4, 5, 4]
    assert Board.classic().distribution().rvs(4, rng=1).tolist() == [31, 32, 84, 20]


def test_rng_is_what_numpy_accepts():
    def play(rng):
        return Board.classic().simulate(50, rng=rng).tolist()

    generator = np.random.default_rng(5)
    assert play(5) == play(np.random.SeedSequence(5)) == play(np.random.PCG64(5)) == play(generator)
    assert play(generator) != play(5)
    assert play(None) != play(None)
    assert play(np.random.MT19937(5)) != play([5, 6])


def test_length_and_k_broadcast():
    lengths, ks = np.array([1, 20, 42], np.uint8)[::-1, None], [3, 5]
    turns = snakes.simulate_batch(lengths, ks, 20_000, rng=1)
    assert (turns.shape, turns.dtype) == ((3, 2, 20_000), np.int64)
    for row, column in np.ndindex(3, 2):
        exact = Board.homework(lengths[row, 0], ks[column]).distribution()
        assert_mean(turns[row, column], exact.mean(), exact.var())
    assert snakes.simulate_batch([], 5, 3).shape == (0, 3)
    assert snakes.simulate_batch(20, 5, 0).shape == (0,)


def test_equal_boards_in_a_grid_get_games_of_their_own():
    first, second = snakes.simulate_batch([20, 20], 5, 100, rng=1)
    assert not np.array_equal(first, second)


@given(cases.boards(longest=30))
def test_a_trace_replays_by_the_rules(board):
    assume(0 < board.expected_turns() < 200)
    rows = pd.DataFrame(board.trace(5, rng=1))
    assert list(rows) == ["game", "turn", "total", "position"]
    game, turn, square = 0, 1, board.start
    for row in rows.itertuples(index=False):
        square = board.move(square, row.total)
        assert tuple(row) == (game, turn, row.total, square)
        game, turn, square = (
            (game + 1, 1, board.start) if square == board.length else (game, turn + 1, square)
        )
    assert (game, turn) == (5, 1)


def test_traced_totals_are_fair_through_long_runs_of_sixes():
    totals = Board.homework(42, 5).trace(100_000, rng=1)["total"]
    for total in range(1, 49):
        assert_frequency(totals == total, 6.0 ** -(total // 6 + 1) if total % 6 else 0)


def test_a_board_too_tangled_to_solve_can_still_be_played():
    snakes_across = {50_000 + n: 20_000 + n for n in range(0, 30_000, 2)}
    board = Board(100_000, snakes_across | dict.fromkeys(range(1, 7), 99_999))
    with pytest.raises(snakes.SolverError, match="too tangled"):
        board.expected_turns()
    assert_mean(board.simulate(10_000, rng=1), 1 + 6, 30)


@pytest.mark.parametrize(("progress", "is_shown"), [(True, True), (False, False), (None, False)])
def test_the_progress_bar_counts_the_expected_turns(capsys, progress, is_shown):
    snakes.simulate_batch([1, 2, 42], 5, 100, progress=progress)  # Of 0, 6 and 45.99 turns.
    assert ("5199/5199" in capsys.readouterr().err) == is_shown


def test_a_few_games_that_last_are_refused_though_the_board_was_not_solved_first():
    board = Board(1000, dict.fromkeys(range(5, 1000, 5), 0))
    with pytest.raises(snakes.EndlessGameError, match="too many to play"):
        board.simulate(100)


@pytest.mark.parametrize("length", [300, 600, 1100])
def test_a_few_games_are_the_same_whether_or_not_the_board_is_solved_first(length):
    board = Board(length, dict.fromkeys(range(40, length, 40), 0))
    unsolved, solved = (board.simulate(256, rng=1, progress=it) for it in (False, True))
    assert np.array_equal(unsolved, solved)


@pytest.mark.parametrize(
    ("board", "cure"),
    [
        (Board.classic(die=cases.TWO_DICE), 'overshoot="bounce" or overshoot="win", every game'),
        (Board(9, die=Die.weighted({2: 1}), overshoot="bounce"), 'with overshoot="win", every'),
        (Board(9, die=Die.weighted({2: 1})), 'with overshoot="win", every'),
        (Board(30, snakes=dict.fromkeys(range(10, 16), 3)), "take away a snake there"),
        (Board.homework(13, 1), "with any k above 1"),
    ],
)
def test_a_board_that_cannot_be_finished_is_told_a_cure_that_works(board, cure):
    with pytest.raises(snakes.EndlessGameError, match=cure):
        board.simulate(1)


TRAP = Board(20, {2: 16, **dict.fromkeys(range(10, 16), 3)}, start=1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: snakes.simulate_batch(20, [5, 0], 1), ValueError, "k must be at least 1, got 0"),
        (lambda: snakes.simulate_batch([20, 2**63], 5, 1), ValueError, "length must be from 1 to"),
        (
            lambda: snakes.simulate_batch([20.0], 5, 1),
            TypeError,
            "length must be an integer, got 20.0",
        ),
        (lambda: snakes.simulate_batch([1, 2], [1, 2, 3], 1), ValueError, "must broadcast"),
        (lambda: snakes.simulate_batch(20, 5, -1), ValueError, "games must be at least 0, got -1"),
        (lambda: snakes.simulate_batch(20, 5, 1e6), TypeError, "games must be an integer"),
        (
            lambda: snakes.simulate_batch(20, 5, 1, workers=0),
            ValueError,
            "workers must be at least 1",
        ),
        (lambda: snakes.simulate_batch(20, 5, 1, rng=-1), ValueError, "rng must be"),
        (lambda: snakes.simulate_batch(20, 5, 1, rng="x"), TypeError, "rng must be"),
        (lambda: snakes.simulate_batch(20, 5, 1, progress="no"), TypeError, "progress must be"),
        (lambda: snakes.simulate_batch(2, 5, 2**56), MemoryError, "Play them in pieces"),
        (lambda: Board(2).simulate(2**56), MemoryError, r"in pieces.*board\.simulate\("),
        (lambda: snakes.simulate_batch([2, 3], 5, 2**62), MemoryError, "does not fit"),
        (lambda: snakes.simulate_batch([12, 13], 1, 1), snakes.EndlessGameError, "length=13, k=1"),
        (lambda: snakes.simulate_batch(1000, 5, 1), snakes.EndlessGameError, r"5\.3e21"),
        (lambda: snakes.simulate_batch([300] * 20, 5, 10**6), snakes.EndlessGameError, "20 boards"),
        (lambda: TRAP.simulate(1), snakes.EndlessGameError, "may never end"),
        (lambda: TRAP.trace(1), snakes.EndlessGameError, "may never end"),
        (lambda: Board.classic().trace(10**7), snakes.EndlessGameError, "the limit is 1e8"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
