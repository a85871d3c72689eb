"""`snakes.dice` and `snakes.compare`. The expected games are the assignment's."""

import pickle
import random
import secrets
import sys
import tempfile
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import snakes
from grading.homework import die, first_line, solution
from grading.parts import UNSCRIPTABLE
from snakes.grading.model.side_by_side import Side, SideBySide

GAME = (3, 4, 2, 3, 6, 2, 5, 4, 2, 4, 1)
SNAKE_TO_2 = ("        position = 1\n", "        position = 2\n")
USUAL_DICE = [
    die("random.randint(1, 6)"),
    die("randint(1, 6)", "from random import randint"),
    die("random.choice([6, 5, 3, 4, 2, 1])"),
    die("own.randrange(1, 7)", "own = random.Random()"),
    die("int(random.random() * 6) + 1"),
    die("int(fraction() * 6) + 1", "from random import random as fraction"),
    die("random.choices(range(1, 7))[0]"),
    die("secrets.randbelow(6) + 1", "import secrets"),
]


def functions(*edits):
    exec(solution(*edits), names := {"__name__": "novak_du3"})
    return names


@pytest.mark.parametrize("edits", USUAL_DICE, ids=lambda edits: edits[0][1])
def test_the_usual_dice_show_the_given_faces(edits):
    names = functions(*edits)
    names["snakes"] = snakes
    exec(f"with snakes.dice{GAME}: turns = simulate_game(20, 5, False)", names)
    assert names["turns"] == 10
    assert snakes.compare(names["simulate_game"], 20, 5, True).same


def test_the_dice_serve_our_functions_too_and_leave_everything_as_it_was():
    before = random.getstate(), dict(vars(random)), dict(vars(random.Random))
    with snakes.dice(*GAME, 6, 4, 1):
        assert snakes.simulate_game(20, 5) == 10
        tempfile.TemporaryDirectory().cleanup()
        random.getrandbits(99)
        assert snakes.turn(1, 42, 5) == 11
    with pytest.raises(ValueError, match="faces ran out: 6"), snakes.dice(6):
        snakes.get_throw_total()
    with pytest.raises(ValueError, match="one of 5 numbers"), snakes.dice(1):
        secrets.randbelow(5)
    assert before == (random.getstate(), vars(random), vars(random.Random))


@pytest.mark.parametrize(("face", "error"), [(7, ValueError), (0, ValueError), ([6], TypeError)])
def test_a_face_is_1_to_6(face, error):
    with pytest.raises(error, match="each face of the die"):
        snakes.dice(face)
    with pytest.raises(error, match="each face of the die"):
        snakes.compare(snakes.get_throw_total, dice=[face])


def test_the_first_difference_is_marked():
    both = snakes.compare(functions(SNAKE_TO_2)["turn"], 11, 16, 5, output=True, dice=[4, 1])
    assert (both.call, both.dice, both.same) == ("turn(11, 16, 5, True)", (4,), False)
    assert repr(both) == (
        "turn(11, 16, 5, True): they differ\n"
        "Dice: 4\n"
        "  expected         | got\n"
        "  Throw total: 4   | Throw total: 4\n"
        "> f...s....s....s. | .f..s....s....s.\n"
        "  ^                | ^\n"
        "  0000000001111111 | 0000000001111111\n"
        "  1234567890123456 | 1234567890123456\n"
        "  returns 1        | returns 2"
    )
    table = ElementTree.fromstring(both._repr_html_().replace("<br>", ""))
    assert [mark.text for mark in table.iter("mark")] == ["f", "."]


def test_a_long_game_shows_the_turn_where_they_part():
    game = functions(SNAKE_TO_2)["simulate_game"]
    lines = repr(snakes.compare(game, 20, 5, True, dice=GAME)).splitlines()
    assert "turn 3 follows" in lines[3]
    assert lines[4].split() == ["Throw", "total:", "2", "|", "Throw", "total:", "2"]
    assert lines[5].startswith("> f...s")
    assert len(lines) == 11


def test_a_turn_that_always_draws_the_board_is_not_endless():
    names = functions(first_line("turn", "[f'{n:02}' for _ in 'fs.' * 3 for n in range(length)]"))
    assert snakes.compare(
        names["simulate_game"], 99, 5, False, dice=[4] * 300 + [6] * 16 + [2]
    ).same


def test_both_get_the_same_dice_after_the_given_ones_and_the_generator_is_untouched():
    state = random.getstate()
    both = snakes.compare(functions()["analyze_game"], 20, 5, 50, dice=[6, 6])
    assert (both.same, both.dice[:2], random.getstate()) == (True, (6, 6), state)
    assert len(both.dice) > 150


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("while True: pass", "it never ends: it was still on line 18"),
        ("while True: print(get_throw_total()); __import__('time').sleep(9)", "it never ends"),
        ("while True:\n        try: k += 1\n        except: pass", "it never ends"),
        ("while True:\n        try: input()\n        except: pass", "it never ends"),
        ("turn(position, length, k, output)", "RecursionError"),
        ("input()", "it waits for input()"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_call_that_does_not_return_ends_with_an_error(code, error):
    tracer = sys.gettrace()
    both = snakes.compare(functions(first_line("turn", code))["turn"], 9, 42, 5, False, dice=[1])
    assert both.got.error.startswith(error)
    assert (both.same, both.dice, sys.gettrace()) == (False, (1,), tracer)
    assert error in repr(both)
    assert len(repr(both).splitlines()) < 20


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((11,), TypeError, r"as in snakes.compare\(turn, 9"),
        ((len,), ValueError, "one of get_throw_total, .* got 'len'"),
        (
            (functions(*die("random.randint(1, 7)"))["turn"], 1, 9, 5),
            ValueError,
            "one of 7 numbers",
        ),
        ((snakes.turn, 9), TypeError, "missing a required argument: 'length'"),
        ((snakes.turn, 0, 42, 5), ValueError, "position"),
        ((functions(*UNSCRIPTABLE)["get_throw_total"],), ValueError, "the reference's dice"),
    ],
)
def test_what_cannot_be_compared_is_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        snakes.compare(*arguments)


def test_it_is_neither_true_nor_false_and_a_report_is_true_if_it_passed():
    with pytest.raises(TypeError, match=r"\.same"):
        bool(snakes.compare(snakes.get_throw_total))
    verdicts = ("pass", "note", "fail", "missing", "unchecked")
    assert [bool(snakes.Finding(each)) for each in verdicts] == [True, True, False, False, False]
    reports = (
        snakes.Report("", "", passed, 5, snakes.Finding("pass"), {}) for passed in (True, False)
    )
    assert list(map(bool, reports)) == [True, False]


TEXTS = st.text("fs.<&\n \x1b", max_size=150) | st.lists(st.just("Throw total: 1\n..\n")).map(
    "".join
)
SIDES = st.builds(Side, st.sampled_from(["1", "'<b>'"]), TEXTS, st.none() | st.just("<\x1b>"))


@given(SIDES, SIDES)
def test_any_two_sides_stay_text_and_fit_and_survive_a_pickle(expected, got):
    both = SideBySide("turn()", (1,), expected, got)
    lines = repr(both).split("\n")
    assert all(line.isprintable() and len(line) < 95 for line in lines)
    if expected.printed != got.printed:
        assert sum(line.startswith(">") for line in lines) == 1
    tags = ElementTree.fromstring(both._repr_html_().replace("<br>", "")).iter()
    assert "b" not in {tag.tag for tag in tags}
    assert b"grading" not in pickle.dumps(both)
    assert asdict(pickle.loads(pickle.dumps(both))) == asdict(both)


def test_the_command_replays_the_assignments_game(run):
    status, text, _ = run("play", 20, 5, "--dice", ",".join(map(str, GAME)))
    squares = [row.index("f") + 1 for row in text.splitlines()[1:-1:4]]
    assert (status, squares) == (0, [4, 8, 1, 4, 12, 17, 17, 19, 19, 20])
    assert text.endswith("Finished in 10 turns.\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("20 5 --dice 3", "faces ran out"),
        ("20 5 --dice 3,8", "each face of the die"),
        ("20 5 --dice three", "such as 3,6,2"),
        ("20 5 --dice 3 --seed 1", "neither --board nor --seed"),
        ("--board classic --dice 3", "neither --board nor --seed"),
    ],
)
def test_the_command_refuses_dice_that_make_no_game(run, arguments, words):
    status, _, errors = run("play", *arguments.split())
    assert (status, words in errors) == (2, True)
