import contextlib
import io
import random
import sys
import threading
from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import snakes
from support import plain_homework

NUMBERS_42 = """\
000000000111111111122222222223333333333444
123456789012345678901234567890123456789012
"""


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((6, 42, 5), "....sf...s....s....s....s....s....s....s..\n" + NUMBERS_42),
        ((16, 16, 4), "...s...s...s...f\n0000000001111111\n1234567890123456\n"),
        ((1, 3, 2), "fs.\n000\n123\n"),
    ],
)
def test_boards_from_the_rules(capsys, arguments, text):
    assert snakes.print_board(*arguments) is None
    assert capsys.readouterr().out == text


def test_the_tens_digit_wraps_at_square_100(capsys):
    snakes.print_board(1, 111, 5)
    assert capsys.readouterr().out.splitlines()[1][97:] == "99000000000011"


def test_printed_turns_from_the_rules(capsys, dice):
    dice(6, 4, 4)
    assert [snakes.turn(1, 42, 5, True), snakes.turn(11, 42, 5, True)] == [11, 1]
    assert capsys.readouterr().out == (
        f"Throw total: 10\n....s....sf...s....s....s....s....s....s..\n{NUMBERS_42}"
        f"Throw total: 4\nf...s....s....s....s....s....s....s....s..\n{NUMBERS_42}"
    )


def test_silent_turns_from_the_rules(capsys, dice):
    dice(3, 1, 2)
    assert [snakes.turn(6, 42, 5, False), snakes.turn(9, 42, 5), snakes.turn(42, 42, 5)] == [
        9,
        1,
        42,
    ]
    assert capsys.readouterr().out == ""


def test_the_game_from_the_rules(capsys, dice):
    dice(3, 4, 2, 3, 6, 2, 5, 4, 2, 4, 1)
    assert snakes.simulate_game(20, 5, True) == 10
    boards = capsys.readouterr().out.splitlines()[1::4]
    assert boards[0] == "...fs....s....s....s"
    assert [board.index("f") + 1 for board in boards] == [4, 8, 1, 4, 12, 17, 17, 19, 19, 20]


def test_a_whole_average_is_printed_as_a_float(capsys, dice):
    dice(5, 5, 1, 5, 5, 5, 5, 1)
    assert snakes.analyze_game(2, 5, 2) is None
    assert capsys.readouterr().out == "Average length: 4.0\n"


def test_a_board_of_one_square_takes_no_turns_and_no_dice(capsys, dice):
    assert snakes.simulate_game(1, 5, True) == 0
    snakes.analyze_game(1, 1, 10**18)
    assert capsys.readouterr().out == "Average length: 0.0\n"


def test_a_run_of_sixes_has_no_limit(dice):
    dice(*[6] * 5000, 1)
    assert snakes.get_throw_total() == 30_001


def test_a_replaced_die_is_used_even_in_a_long_run():
    with mock.patch("random.randint", wraps=random.Random(3).randint):
        ours = observed(snakes.analyze_game, 1, 42, 5, 200)
    with mock.patch("random.randint", random.Random(3).randint):
        assert ours == observed(plain_homework.analyze_game, 1, 42, 5, 200)


@pytest.mark.parametrize(("face", "error"), [(7, ValueError), (0, ValueError), ("3", TypeError)])
def test_a_replaced_die_must_give_a_face(dice, face, error):
    dice(face)
    with pytest.raises(error, match=r"random\.randint"):
        snakes.get_throw_total()


def observed(function, seed, *arguments):
    """All that a caller can see of a call."""
    random.seed(seed)
    random.gauss(0, 1)  # Leaves a value in gauss_next.
    random.getrandbits(32 * (seed % 700))
    with contextlib.redirect_stdout(io.StringIO()) as text:
        result = function(*arguments)
    return result, type(result), text.getvalue(), random.getstate()


def assert_same(name, seed, *arguments):
    ours = observed(getattr(snakes, name), seed, *arguments)
    assert ours == observed(getattr(plain_homework, name), seed, *arguments)


seeds, lengths, ks = st.integers(0, 2**40), st.integers(1, 130), st.integers(1, 140)
outputs = st.sampled_from([True, False, 0, 1, None, "yes", np.True_])


@given(seeds, lengths, ks, outputs, st.data())
def test_turns_are_those_of_plain_python(seed, length, k, output, data):
    position = data.draw(st.integers(1, length))
    assert_same("get_throw_total", seed)
    assert_same("print_board", seed, position, length, k)
    assert_same("turn", seed, position, length, k, output)


def test_numpy_integers_serve_as_integers():
    from_numpy = observed(snakes.turn, 1, np.int16(3), np.int64(42), np.uint8(5), True)
    assert from_numpy == observed(plain_homework.turn, 1, 3, 42, 5, True)


@given(seeds, lengths, ks, outputs, st.integers(1, 60))
def test_games_are_those_of_plain_python(seed, length, k, output, games):
    assume(snakes.expected_turns(length, k) < 1500)
    assert_same("simulate_game", seed, length, k, output)
    assert_same("analyze_game", seed, length, k, games)


def test_every_place_in_the_generators_block_can_start_and_end_a_loan():
    for seed in range(700):
        assert_same("analyze_game", seed, 20, 5, 40)


def test_a_run_of_several_loans_is_that_of_plain_python():
    assert_same("analyze_game", 1, 100, 5, 4000)


def test_no_other_thread_draws_the_same_words(capsys):
    """The thread's words and the games' dice must together be the generator's stream."""
    random.seed(1)
    drawn, done = [], threading.Event()

    def draw():
        while not done.wait(0.001):
            drawn.append(random.getrandbits(64))

    thread = threading.Thread(target=draw)
    thread.start()
    snakes.analyze_game(2, 5, 1_500_000)
    done.set()
    thread.join()

    words = np.frombuffer(random.Random(1).randbytes(4 * 16_000_000), "<u4").astype(np.uint64)
    pairs = words[:-1] | words[1:] << np.uint64(32)
    theirs = np.flatnonzero(np.isin(pairs, np.array(drawn, np.uint64)))
    assert len(theirs) == len(drawn)
    assert np.any((theirs > 10**6) & (theirs < 13 * 10**6)), "the thread never ran during the call"
    faces = (np.delete(words, np.concatenate([theirs, theirs + 1])) >> np.uint64(29)) + 1
    faces = faces[faces <= 6]
    # On two squares, a game ends with a 1 that follows no 6.
    last = np.flatnonzero((faces == 1) & np.append(True, faces[:-1] != 6))[1_500_000 - 1]
    turns = np.count_nonzero(faces[: last + 1] != 6)
    assert capsys.readouterr().out == f"Average length: {turns / 1_500_000}\n"


def test_printing_with_no_stdout_does_nothing(monkeypatch, dice):
    monkeypatch.setattr(sys, "stdout", None)
    dice(2)
    assert snakes.turn(1, 20, 5, True) == 3


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: snakes.turn(1, 20, 0), ValueError, "k must be at least 1, got 0"),
        (lambda: snakes.turn(21, 20, 5), ValueError, "position must be from 1 to 20, got 21"),
        (
            lambda: snakes.print_board(1, -3, 5),
            ValueError,
            "length must be from 1 to 1000000, got -3",
        ),
        (lambda: snakes.simulate_game(10**30, 5), ValueError, "length must be from 1 to 1000000"),
        (lambda: snakes.simulate_game(10**5000, 5), ValueError, "length must be from 1 to 1000000"),
        (lambda: snakes.simulate_game("20", 5), TypeError, "length must be an integer, got '20'"),
        (lambda: snakes.simulate_game(20, 5.0), TypeError, "k must be an integer, got 5.0"),
        (lambda: snakes.analyze_game(20, 5, 0), ValueError, "sim_count must be at least 1, got 0"),
        (lambda: snakes.simulate_game(13, 1), snakes.EndlessGameError, "can never end"),
        (
            lambda: snakes.simulate_game(1000, 5),
            snakes.EndlessGameError,
            r"5\.3e21.*\nsnakes\.expected_turns",
        ),
        (
            lambda: snakes.simulate_game(10**6, 5),
            snakes.EndlessGameError,
            r"about \d\.\de21\d\d\d ",
        ),
        (lambda: snakes.analyze_game(20, 5, 10**11), snakes.EndlessGameError, r"1\.3e12"),
        (lambda: snakes.simulate_game(256, 5, True), snakes.EndlessGameError, "too many to print"),
    ],
)
def test_bad_input_is_named_before_anything_is_thrown(call, error, message):
    state = random.getstate()
    with pytest.raises(error, match=message):
        call()
    assert random.getstate() == state
