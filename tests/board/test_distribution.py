"""Chances, quantiles, draws and races, against independent values."""

import contextlib
import math
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import stats

import snakes
from snakes import Board, Die
from support import cases
from support.closeness import close
from support.process import output_of
from support.statistics import assert_frequency, assert_mean

PERIOD_2 = Board(4, {1: 2, 3: 0}, die=Die(2))
MAY_BE_TRAPPED = Board(20, {2: 16, **dict.fromkeys(range(10, 16), 3)}, start=1)


def stepped(board, turns, square=None):
    """The pmf and sf for 0 to `turns` turns, by plain products with the transition matrix."""
    matrix = board.transition_matrix()
    matrix[-1] = 0  # The last square holds only the games that have just ended.
    rows = [np.eye(board.length + 1)[board.start if square is None else square]]
    while len(rows) < 32:
        rows.append(rows[-1] @ matrix)
    blocks, leap = [np.array(rows)], np.linalg.matrix_power(matrix, 32)
    while 32 * len(blocks) <= turns:
        blocks.append(blocks[-1] @ leap)
    spread = np.concatenate(blocks)[: turns + 1]
    return spread[:, -1], spread[:, :-1].sum(axis=1)


@pytest.mark.parametrize("case", cases.ALL, ids=cases.name)
def test_known_probabilities(case):
    pmf = np.array([case["p_zero_turns"], *case["pmf_first_12"]], float)
    turns = case["board"].distribution()
    assert turns.pmf(range(13)) == close(pmf)
    assert turns.cdf(range(13)) == close(pmf.cumsum())


@pytest.mark.parametrize("case", cases.HOMEWORK, ids=cases.name)
def test_known_quantiles(case):
    turns, expected = case["board"].distribution(), [case["median"], case["q99"]]
    rel = 0 if case.get("quantiles_exact_in_f64") else 1e-9
    assert [turns.median(), turns.ppf(0.99)] == close([q or math.inf for q in expected], rel)


@settings(max_examples=300)
@given(cases.boards(longest=25, dice=cases.ANY_DIE))
def test_the_tail_of_any_board_against_plain_stepping(board):
    (pmf, sf), turns = stepped(board, 1500), board.distribution()
    assert turns.pmf(range(1501)) == close(pmf, 1e-11, 1e-300)
    assert turns.sf(range(1501)) == close(sf, 1e-11, 1e-300)
    assert turns.cdf(range(1501)) == close(pmf.cumsum(), 1e-11, 1e-300)
    if 0 < sf[-1] - (1 - turns.finish_probability()) < pmf.max():
        assert pmf[turns.mode()] == close(pmf.max(), rel=1e-11)


@pytest.mark.parametrize("board", [Board.homework(30, 25), Board.homework(1000, 999)], ids=repr)
def test_tails_that_settle_late(board):
    (pmf, sf), turns = stepped(board, 3500), board.distribution()
    assert turns.pmf(range(3501)) == close(pmf, rel=1e-11)
    assert turns.sf(range(3501)) == close(sf, rel=1e-11)
    assert turns.sf(1e9) == 0


def test_a_trap_too_rare_to_show_beside_1():
    # Any 1 wins, so only sixty 2s in a row reach the trap on 120.
    jumps = dict.fromkeys(range(1, 120, 2), 130) | {121: 120, 122: 120}
    turns = Board(130, jumps, die=Die(2)).distribution()
    assert turns.mean() == math.inf
    assert 1 - 1e-15 < turns.finish_probability() < 1
    assert turns.sf([1000, math.inf]) == close([2.0**-60] * 2)


def test_a_board_of_period_2_ends_only_on_even_turns():
    turns = PERIOD_2.distribution()
    assert turns.pmf([2000, 2001, 2002]) == close([2.0**-1000, 0, 2.0**-1001])
    assert turns.ppf([0.5, 0.51, 0.75, 0.76]).tolist() == [2, 4, 4, 6]


def test_far_tails_where_one_minus_the_hazard_rounds_to_1():
    turns, mean = Board.homework(1000, 5).distribution(), 5.3448238023616550101e21
    assert turns.sf([mean, 500 * mean]) == close([math.exp(-1), math.exp(-500)])
    assert turns.cdf(10**18) == close(-math.expm1(-1e18 / mean))
    assert turns.pmf(10**22) == close(math.exp(-1e22 / mean) / mean)


def test_chances_where_even_the_hazard_is_beyond_a_float():
    # With k=1 only one throw wins: 500 sixes and a 5.
    hazard = Decimal(6) ** -501
    turns = Board.homework(3006, 1).distribution()
    assert turns.cdf(1e300) == close(hazard * 10**300)
    with pytest.raises(snakes.SolverError, match="too small for a float"):
        turns.mode()


def test_two_slow_pits_are_not_mistaken_for_one():
    # The first throw picks a pit. A 1 leaves the one on 5, and a 1 or a 2 the one on 10. Their
    # shares of the games change too slowly to see, yet no single rate describes the tail.
    first = dict.fromkeys([1, 3, 7, 8, 9], 5) | {6: 15}
    second = dict.fromkeys([2, 4, 13, 14], 10) | {11: 15, 12: 15}
    die = Die.weighted({1: 1, 2: 1, 3: 2**39 - 1, 4: 2**39 - 1})
    turns = Board(15, first | second, die=die).distribution()
    assert turns.mean() == close(1 + (2.0**40 + 2.0**39) / 2)
    with pytest.raises(snakes.SolverError, match="not converged"):
        turns.median()
    assert turns.pmf(2) == close((2.0**-40 + 2.0**-39) / 2)


@pytest.mark.parametrize("name", ["pmf", "cdf", "sf"])
def test_edges_are_scipys(name):
    points = np.array([[-np.inf, -1, 0, 0.5, 1], [2.5, 3, 400, 1e300, np.nan]])
    ours = getattr(Board(1).distribution(), name)
    assert ours(points.T) == close(getattr(stats.geom(1 / 6), name)(points.T))
    assert ours(math.inf) == (name == "cdf")
    assert type(ours(3)) is float


def test_quantile_edges_are_scipys():
    chances = [-0.1, 0, 1e-300, 0.3, 1 - 1e-9, 1, 1.1, np.nan]
    assert Board(1).distribution().ppf(chances) == close(stats.geom(1 / 6).ppf(chances))
    assert Board(9, die=Die(1)).distribution().ppf([0, 0.5, 1]).tolist() == [8, 9, 9]


@given(cases.boards(longest=25, dice=cases.ANY_DIE))
def test_ppf_inverts_cdf(board):
    turns, lengths = board.distribution(), np.arange(400)
    cdf = turns.cdf(lengths)
    assert np.all(np.diff(cdf) >= 0)
    is_clear = (turns.pmf(lengths) > 1e-12 * cdf) & (cdf < 1)
    assert turns.ppf(cdf[is_clear]).tolist() == lengths[is_clear].tolist()
    sf = turns.sf(lengths)
    is_clear = (turns.pmf(lengths) > 1e-12 * sf) & (sf > 1e-300) & (sf < 1)
    assert turns.isf(sf[is_clear]).tolist() == lengths[is_clear].tolist()


@pytest.mark.parametrize("beyond", [2.0**-30, 2.0**-40, 2.0**-53])
def test_ppf_near_1_is_isf(beyond):
    # Only 16 sixes and a 3 win, so the length is geometric.
    turns = Board.homework(100, 1).distribution()
    exact = math.log(beyond) / math.log1p(-(6.0**-17))
    assert turns.ppf(1 - beyond) == turns.isf(beyond) == close(exact)
    classic = Board.classic().distribution()
    assert classic.ppf(1 - beyond) == classic.isf(beyond)


def test_isf_and_interval_are_scipys():
    ours, theirs = Board(1).distribution(), stats.geom(1 / 6)
    chances = [-0.1, 0, 1e-9, 0.3, 0.99, 1, 1.1, np.nan]
    assert ours.isf(chances) == close(theirs.isf(chances))
    assert ours.isf(1e-200) == math.ceil(200 / math.log10(6 / 5))
    assert ours.interval([0, 0.5, 0.99, 1]) == close(theirs.interval([0, 0.5, 0.99, 1]))
    assert list(map(type, ours.interval(0.9))) == [float, float]


@pytest.mark.parametrize(
    ("length", "k", "median", "q99"),
    [(30_000, 1000, 1844726, 12220699), (100_000, 100, 6.6222101643855e119, 4.3997011990641e120)],
)
def test_far_quantiles(length, k, median, q99):
    assert Board.homework(length, k).distribution().ppf([0.5, 0.99]) == close([median, q99], 1e-11)


def test_games_too_long_to_follow_are_refused_before_the_work_is_spent():
    # A turn goes 4.2 squares.
    turns = Board.homework(10**6, 10**5).distribution()
    for question in (turns.median, turns.mode, turns.rvs, lambda: turns.cdf(10**6)):
        with pytest.raises(snakes.SolverError, match=r"some 238095 turns, .* allows about"):
            question()
    assert turns.sf(5000) == 1
    with pytest.raises(snakes.SolverError, match="some 285700 turns"):
        Board(10**6, {50: 100, 500_000: 400_000}).distribution().median()
    # No game gets far among these snakes, so they settle all the same.
    assert Board.homework(10**6, 3).distribution().sf(1e9) == 1


def test_the_turns_left_from_a_square_say_so_and_survive_a_pickle():
    turns = pickle.loads(pickle.dumps(Board.classic().distribution(start=np.int8(99))))
    assert (repr(turns), turns.mean()) == ("Board.classic().distribution(start=99)", close(6))
    assert "Turns left from square 99 on the classic board" in turns._repr_html_()
    assert ">6<" in turns._repr_html_()
    assert repr(Board.classic().distribution(start=0)) == "Board.classic().distribution()"


def test_quantiles_from_the_moments_agree_with_chances_from_the_turns():
    turns, chances = Board.homework(9000, 80).distribution(), [1e-6, 0.1, 0.5, 0.99]
    assert 1e13 < turns.mean() < 1e18
    assert turns.cdf(turns.ppf(chances)) == close(chances, 1e-9)
    assert turns.sf(turns.isf(1e-200)) == close(1e-200, 1e-9)
    assert Board.homework(10**6, 100).distribution().median() == math.inf


def test_a_long_board_of_restarts_against_one_that_hides_them():
    # From 3198 and 3199 alike every throw wins, so that snake changes only the method.
    jumps, die = dict.fromkeys(range(400, 3200, 400), 0), Die.weighted({3: 1, 4: 1, 5: 1})
    rules = {"die": die, "overshoot": "win"}
    restarts = Board(3200, jumps, **rules).distribution()
    hidden = Board(3200, jumps | {3199: 3198}, **rules).distribution()
    lengths = [640, 700, 800, 1500, 9000, 10**5, 10**6]
    for name in ("pmf", "cdf", "sf"):
        assert getattr(restarts, name)(lengths) == close(getattr(hidden, name)(lengths), 1e-11)


def test_a_game_that_may_never_end():
    turns = MAY_BE_TRAPPED.distribution()
    assert [turns.cdf(1e9), turns.cdf(math.inf), turns.sf(1e9)] == close([1 / 6, 1 / 6, 5 / 6])
    assert (turns.median(), turns.std(), turns.mode()) == (math.inf, math.inf, 2)
    assert MAY_BE_TRAPPED.win_probabilities(3).sum() == close(1 - (5 / 6) ** 3)
    never = Board.homework(13, 1).distribution()
    assert (never.mode(), never.support(), never.sf(1e30)) == (math.inf, (math.inf, math.inf), 1)


def test_answers_do_not_depend_on_earlier_questions_or_on_threads():
    def ask(turns):
        return turns.pmf(50), turns.rvs(5, rng=1).tolist(), turns.sf(2000), turns.median()

    board = Board.homework(30, 25)
    used = board.distribution()
    used.sf(1e6)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(ask, [used] * 8 + [pickle.loads(pickle.dumps(used))]))
    assert answers == [ask(board.distribution())] * 9


@pytest.mark.parametrize(
    "board",
    [Board.classic(), PERIOD_2, Board(9, die=Die(1)), Board(1, start=1)]
    + [Board.homework(*size) for size in [(30, 25), (100, 5), (500, 7), (750, 5)]],
    ids=repr,
)
def test_draws_follow_the_distribution(board):
    turns = board.distribution()
    drawn = turns.rvs(400_000, rng=1)
    assert_mean(drawn, turns.mean(), turns.var())
    for length in turns.ppf([0.001, 0.1, 0.5, 0.9, 0.9999]):
        assert_frequency(drawn <= length, turns.cdf(length))
        assert_frequency(drawn == length + 1, turns.pmf(length + 1))


def test_huge_draws_are_random_down_to_the_last_digit():
    drawn = Board.homework(770, 5).distribution().rvs(100_000, rng=1)
    assert drawn.mean() > 2**55
    for remainder in range(8):
        assert_frequency(drawn % 8 == remainder, 1 / 8)


def test_draws_have_the_size_asked_for():
    turns = Board.classic().distribution()
    assert type(turns.rvs()) is np.int64
    assert [turns.rvs(size).shape for size in (0, 3, (2, 3), ())] == [(0,), (3,), (2, 3), ()]


@pytest.mark.parametrize(
    "board", [Board.homework(1000, 5), Board.homework(830, 5), MAY_BE_TRAPPED], ids=repr
)
def test_draws_that_may_not_fit_are_refused(board):
    with pytest.raises(OverflowError, match="int64"):
        board.distribution().rvs(1)


@given(cases.boards(longest=15))
def test_races_against_plain_sums(board):
    pmf, sf = stepped(board, 3000)
    assume(
        sf[-1] - (1 - board.distribution().finish_probability()) < 1e-15 and pmf[-2:].sum() < 1e-18
    )
    counts = pmf > 1e-40  # The powers of what is left are slow, and far below rounding.
    pmf, sf, before = pmf[counts], sf[counts], np.append(1, sf[:-1])[counts]
    for players in (1, 2, 7, 100):
        wins = [(pmf * sf**seat * before ** (players - 1 - seat)).sum() for seat in range(players)]
        assert board.win_probabilities(players) == close(wins, rel=1e-10)


@given(cases.boards(longest=15, dice=cases.ANY_DIE), st.data())
def test_races_under_way_against_plain_sums(board, data):
    squares = data.draw(st.lists(st.integers(board.start, board.length), min_size=1, max_size=5))
    pmf, sf = np.array([stepped(board, 1500, square) for square in squares]).swapaxes(0, 1)
    assume(np.all(np.abs(sf[:, -1] - sf[:, 750]) < 1e-18) and pmf[:, 750:].sum() < 1e-18)
    before = np.insert(sf[:, :-1], 0, 1, axis=1)
    wins = [pmf[i] @ (sf[:i].prod(0) * before[i + 1 :].prod(0)) for i in range(len(squares))]
    assert board.win_probabilities(squares) == close(wins, 1e-11, 1e-17)
    undecided = sf.prod(0)
    rounds = undecided.sum() if undecided[-1] < 1e-17 else math.inf
    assert board.expected_rounds(squares) == close(rounds, 1e-11)


def test_a_race_between_pits_of_different_depths():
    # From 10 only a 1 escapes, and from 20 a 1 or a 2. Faces 1 and 2 are rare.
    jumps = {11: 30, 12: 10, 13: 10, 21: 30, 22: 30, 23: 20}
    board = Board(30, jumps, die=Die.weighted({1: 1, 2: 1, 3: 10**15 - 2}))
    decided = 3e-15 - 2e-30
    assert board.win_probabilities([10, 20]) == close([1e-15 / decided, 1 - 1e-15 / decided])
    assert board.expected_rounds(np.array([10, 20])) == close(1 / decided)


def test_a_race_of_a_hundred_pieces_that_may_be_trapped():
    board = Board.classic(die=Die.weighted({2: 1, 3: 2, 4: 1}))
    squares = list(range(100))
    never = np.prod([1 - board.win_probabilities([square])[0] for square in squares[1::2]])
    assert board.win_probabilities(squares[1::2]).sum() == close(1 - never)
    assert board.expected_rounds(100) == math.inf


@pytest.mark.parametrize("length", [2, 20, 1000, 3000])
def test_races_of_geometric_games(length):
    hazard = 6.0 ** -((length - 1) // 6 + 1)
    weights = (1 - hazard) ** np.arange(100)
    assert Board.homework(length, 1).win_probabilities(100) == close(weights / weights.sum())
    rounds = 1 / -math.expm1(4 * math.log1p(-hazard)) if hazard else math.inf
    assert Board.homework(length, 1).expected_rounds(4) == close(rounds)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda turns: turns.pmf("3"), TypeError, "k must be a number"),
        (lambda turns: turns.ppf(None), TypeError, "q must be a number"),
        (lambda turns: turns.cdf(10**400), ValueError, "k must be within"),
        (lambda turns: turns.rvs(-1), ValueError, "size must be at least 0, got -1"),
        (lambda turns: turns.rvs((2**40, 2**40)), MemoryError, "does not fit"),
        (lambda turns: turns.pmf(range(10**14)), MemoryError, "k does not fit in memory"),
        (lambda turns: turns.pmf(range(10**30)), MemoryError, "k does not fit in memory"),
        (lambda _: Board(5).distribution(start=6), ValueError, "start must be from 0 to 5, got 6"),
        (lambda turns: turns.isf("3"), TypeError, "q must be a number"),
        (lambda turns: turns.interval(95), ValueError, "confidence must be from 0 to 1, got 95"),
        (lambda _: Board(5).expected_rounds(0), ValueError, "players must be from 1 to 100"),
        (lambda _: Board(5).expected_rounds([]), ValueError, "from 1 to 100 squares, got 0"),
        (lambda _: Board(5).win_probabilities([1, 6]), ValueError, "from 0 to 5, got 6"),
        (lambda _: Board(5).win_probabilities({1, 2}), TypeError, "a sequence of squares"),
        (lambda _: Board(5).win_probabilities(101), ValueError, "players must be from 1 to 100"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call(Board.classic().distribution())


TWO_PITS = (
    "Board(200, {q: 1 for q in range(2, 100, 2)} | {q: 101 for q in range(102, 200, 2)}, "
    "start=1, die=Die(6, True))"
)


def test_a_display_gives_up_on_slow_figures_and_keeps_the_others():
    turns = eval(TWO_PITS).distribution()
    shown = turns._repr_html_()
    assert f"{turns.mean():.10g}" in shown
    assert shown.count("too slow to show here") == 2
    assert "3.408426561e+14" in Board.homework(100_000, 1000).distribution()._repr_html_()


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
def test_a_solve_that_runs_out_of_memory_is_a_memory_error():
    code = f"""
        import resource
        from snakes import Board, Die

        long = Board(10**6, {{9: 3}}, die=Die(again=True))
        ring = Board(10**6, die=Die(6, True), overshoot="bounce")
        calls = [
            {TWO_PITS}.distribution().median,
            long.remaining_turns,
            long.expected_jumps,
            ring.expected_visits,
            lambda: ring.distribution().var(),
            lambda: ring.distribution().pmf(100),
            lambda: long.distribution().support() and long.win_probabilities(range(9)),
        ]
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        for megabytes in (3, 12, 25):
            resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 2**20, -1))
            for call in calls:
                try:
                    call()
                except MemoryError:
                    print("refused")
    """
    assert output_of(code).count("refused") == 21


@pytest.mark.parametrize(
    "call",
    [
        lambda: snakes.analyze_game(100, 5, 10**8),
        lambda: Board.homework(10**5, 10**4).distribution().median(),
    ],
    ids=["analyze_game", "median"],
)
def test_a_long_call_opens_a_progress_bar_and_closes_it(call, monkeypatch, capsys):
    events = []

    def advance(count, in_all):
        raise KeyboardInterrupt

    @contextlib.contextmanager
    def bar(total, unit, show):
        events.append("opened")
        yield advance
        events.append("closed")

    monkeypatch.setattr("snakes.common.progress.progress_bar", bar)
    with pytest.raises(KeyboardInterrupt):
        call()
    assert (events, capsys.readouterr().out) == (["opened", "closed"], "")


def test_a_long_board_of_restarts_with_a_period():
    # Every throw leaves the piece on the next even square, and only 6 can be left for the start.
    jumps = {odd: odd + 1 for odd in range(1, 1000, 2)} | {7: 0}
    turns = Board(1000, jumps, die=Die(2)).distribution()
    assert turns.pmf([500, 502, 504, 2500]) == close([0.5, 0, 0.25, 2.0**-501])
    assert turns.sf(4000) == close(2.0**-876)
