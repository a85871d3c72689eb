"""No missed fault, and the right function every time."""

import pytest

from grading.homework import blamed, die, grade_all, solution
from grading.parts import (
    ALL_INLINE,
    BITS,
    INLINE_ANALYSIS,
    INLINE_GAME,
    INLINE_TURN,
    SHARED_DRAWING,
    UNSCRIPTABLE,
    URANDOM,
    capped,
)

THROW, BOARD, TURN = "get_throw_total", "print_board", "turn"
GAME, ANALYSIS = "simulate_game", "analyze_game"

SNAKE_TO_2 = ("        position = 1\n", "        position = 2\n")
ONE_TOO_MANY = ("return turns", "return turns + 1")
WRONG_TENS = ("i // 10", "(i - 1) // 10")
PRINTS_THE_BOARD = (
    "    print_board(position, length, k)",
    "    print(print_board(position, length, k))",
)
RETURNS_THE_BOARD = """
    def print_board(position, length, k):
        squares = range(1, length + 1)
        top = "".join("f" if i == position else "." if i % k else "s" for i in squares)
        return "\\n".join([top, *("".join(f"{i:02}"[d] for i in squares) for d in (0, 1))])
"""
MOVE_THAT_BITES_AT_THE_END = """
    def move(position, length, k, total):
        if position + total > length:
            return position
        return 1 if (position + total) % k == 0 else position + total
    def turn(position, length, k, output):
        position = move(position, length, k, total := get_throw_total())
        if output:
            print("Throw total:", total)
            print_board(position, length, k)
        return position
    def simulate_game(length, k, output):
        position, turns = 1, 0
        while position != length:
            position, turns = move(position, length, k, total := get_throw_total()), turns + 1
            if output:
                print("Throw total:", total)
                print_board(position, length, k)
        return turns
"""


def first_line(function, code):
    header = next(line for line in solution().splitlines() if line.startswith(f"def {function}("))
    return header, f"{header}\n    {code}"


# Name: (who is to blame, words of the message, edits)
CASES = {
    "40 re-rolls": ({THROW}, "6 (42 times)", [capped(41)]),
    "10 re-rolls, NumPy": (
        {THROW},
        "however many sixes",
        [capped(10), *die("rng.integers(1, 7)", "import numpy; rng = numpy.random.default_rng()")],
    ),
    "10 re-rolls, secrets": (
        {THROW},
        "however many sixes",
        [capped(10), *die("secrets.choice(range(1, 7))", "import secrets")],
    ),
    "4 re-rolls, unscriptable": ({THROW}, "total 30", [capped(4), *UNSCRIPTABLE]),
    "8 re-rolls, urandom": ({THROW}, "returns 55", [capped(8), *URANDOM]),
    "8 re-rolls, bits": ({THROW}, "returns 55", [capped(8), *BITS]),
    "8 re-rolls, a shuffle": (
        {THROW},
        "returns 55",
        [capped(8), *die("random.sample(range(1, 7), 6)[3]")],
    ),
    "8 re-rolls, six first": ({THROW}, "returns 55", [capped(8), *die("random.randrange(6) or 6")]),
    "8 re-rolls, an array": (
        {THROW},
        "returns 55",
        [capped(8), *die("numpy.random.randint(1, 7, size=1)[0]", "import numpy")],
    ),
    "8 re-rolls, NumPy's uniform": (
        {THROW},
        "returns 55",
        [capped(8), *die("int(numpy.random.uniform(1, 7))", "import numpy")],
    ),
    "10 re-rolls, RandomState": (
        {THROW},
        "however many sixes",
        [capped(10), *die("rng.randint(1, 7)", "import numpy; rng = numpy.random.RandomState()")],
    ),
    "10 re-rolls, a Generator made by hand": (
        {THROW},
        "however many sixes",
        [
            capped(10),
            *die("rng.integers(1, 7)", "from numpy.random import *; rng = Generator(SFC64())"),
            ("import random\n", ""),
        ],
    ),
    "a byte modulo 6": ({THROW}, "observed", die("os.urandom(1)[0] % 6 + 1", "import os")),
    "a fifth die that is never six": (
        {THROW},
        "total above",
        [
            *UNSCRIPTABLE,
            (
                "        total += die",
                "        die -= total == 24 and die == 6\n        total += die",
            ),
        ],
    ),
    "slightly weighted": (
        {THROW},
        "observed",
        die("random.choices(range(1, 7), [1, 1, 1.1, 1, 1, 1])[0]"),
    ),
    "rounded uniform": ({THROW}, "observed", die("round(random.uniform(1, 6))")),
    "0 to 6": ({THROW}, "total 0", die("random.randint(0, 6)")),
    "a deck of faces": (
        {THROW},
        "observed",
        die("(deck or deck.extend(random.sample(range(1, 7), 6)) or deck).pop()", "deck = []"),
    ),
    "a total that is never reset": (
        {THROW},
        "start afresh",
        [
            ("get_throw_total():", "get_throw_total(all=[]):"),
            ("return total", "all.append(total)\n    return sum(all)"),
        ],
    ),
    "a chatty die": (
        {THROW},
        "prints nothing",
        [("    return total", "    print(total)\n    return total")],
    ),
    "no final newline": (
        {BOARD},
        "newline",
        [("% 10) for i in squares))", '% 10) for i in squares), end="")')],
    ),
    "wrong from 90": ({BOARD}, "tens digit", [("i // 10", "min(i // 10, 8)")]),
    "crashes without snakes": (
        {BOARD},
        "print_board(1, 2, 3)",
        [first_line(BOARD, "last_snake = max(range(k, length + 1, k))")],
    ),
    "refuses a snake on the last square": (
        {BOARD},
        "AssertionError",
        [first_line(BOARD, "assert length % k")],
    ),
    "spaces for zeros": ({BOARD}, "tens digit", [("i // 10", "i // 10 or ' '")]),
    "the board before the move": (
        {TURN},
        "after the turn",
        [
            first_line(TURN, "old = position"),
            ("print_board(position, length, k)\n", "print_board(old, length, k)\n"),
        ],
    ),
    "prints a second throw": (
        {TURN},
        "one throw",
        [('total:", total', 'total:", get_throw_total()')],
    ),
    "always prints": ({TURN}, "nothing otherwise", [("if output:", "if True:")]),
    "stops short of the end": (
        {TURN},
        "stays where it is",
        [
            (
                "    if position % k",
                "    else:\n        position = length - 1\n    if position % k",
            )
        ],
    ),
    "a huge total is cut": (
        {TURN},
        "whole total",
        [("= get_throw_total()", "= min(get_throw_total(), 59)")],
    ),
    "turn reseeds": ({TURN}, "random.seed", [first_line(TURN, "random.seed(1)")]),
    "game reseeds": ({GAME}, "random.seed", [first_line(GAME, "random.seed(length)")]),
    "at most 10,000 turns": (
        {GAME},
        "returns 10000",
        [("while position != length", "while position != length and turns < 10_000")],
    ),
    "ignores output": (
        {GAME},
        "prints what turn prints",
        [("= turn(position, length, k, output)", "= turn(position, length, k, False)")],
    ),
    "congratulates": (
        {GAME},
        "You won",
        [("    return turns", "    if output: print('You won')\n    return turns")],
    ),
    "counts only moves": (
        {GAME},
        "even if the piece cannot move",
        [
            ("        position = turn(", "        old = position\n        position = turn("),
            ("turns += 1", "turns += old != position"),
        ],
    ),
    "ten decimals": (
        {ANALYSIS},
        "no rounding",
        [("sum(games) / sim_count", "round(sum(games) / sim_count, 10)")],
    ),
    "one game, repeated": (
        {ANALYSIS},
        "new games",
        [("False) for _ in range(sim_count)]", "False)] * sim_count")],
    ),
    "at most 1,000 games": (
        {ANALYSIS},
        "1.001",
        [first_line(ANALYSIS, "sim_count = min(sim_count, 1000)")],
    ),
    "a fixed k": ({ANALYSIS}, "Average length", [("(length, k, False)", "(length, 5, False)")]),
    "ours": ({TURN}, "snakes library", ["from snakes import turn"]),
    "asks our board": (
        {TURN},
        "snakes library",
        [
            "import snakes\nboard = snakes.Board.homework(9, 3)",
            first_line(TURN, "board.move(1, 1)"),
        ],
    ),
    "hides that it asks us": (
        {THROW},
        "snakes library",
        [first_line(THROW, "try: __import__('snakes').get_throw_total()\n    except: pass")],
    ),
    "misspelt": ({THROW}, "get_trow_total", [(THROW, "get_trow_total")]),
    "a parameter short": (
        {ANALYSIS},
        "analyze_game(length, k)",
        [("k, sim_count):", "k, *, sim_count=9):"), (", *, sim_count=9", "")],
    ),
    # Callers that do their helpers' work themselves.
    "inline turn, 5 re-rolls": (
        {TURN},
        "however many sixes",
        [INLINE_TURN, ("total % 6 == 0", "total % 6 == 0 and total < 36")],
    ),
    "inline game, sound helpers": (
        {GAME},
        "back to square 1",
        [INLINE_GAME, ("    here = 1\n", "    here = 2\n")],
    ),
    "inline callers, faulty die": ({THROW}, "sixes", [*ALL_INLINE, capped(1)]),
    "inline unscriptable turn": (
        {TURN},
        "even on a snake",
        [INLINE_TURN, *UNSCRIPTABLE, (" and target < length", "")],
    ),
    "inline unscriptable game": (
        {GAME},
        "Every turn counts",
        [INLINE_GAME, *UNSCRIPTABLE, ("= 1, 0\n    while here", "= 1, 1\n    while here")],
    ),
    "inline unscriptable average": (
        {ANALYSIS},
        "observed",
        [INLINE_ANALYSIS, *UNSCRIPTABLE, ("spot = 1\n        while", "spot = 0\n        while")],
    ),
    "inline weighted turn": (
        {TURN},
        "observed",
        [
            INLINE_TURN,
            ("total += random.randint(1, 6)", "total += round(random.uniform(0.6, 6.5))"),
        ],
    ),
    "inline unscriptable average, 1 re-roll": (
        {ANALYSIS},
        "sum of turns 1 0",
        [INLINE_ANALYSIS, ("move % 6 == 0", "move in (0, 6)"), *UNSCRIPTABLE],
    ),
    "inline unscriptable average, snake to 0": (
        {ANALYSIS},
        "observed",
        [INLINE_ANALYSIS, ("    spot = 1\n    print", "    spot = 0\n    print"), *UNSCRIPTABLE],
    ),
    "inline bits turn, 8 re-rolls": (
        {TURN},
        "Throw total: 5",
        [INLINE_TURN, *BITS, ("total % 6 == 0", "total % 6 == 0 and total < 54")],
    ),
    # A private helper that two functions share.
    "a shared die": (
        {THROW},
        "the fault is in `roll`",
        [INLINE_GAME, *die("roll()", "def roll(): return random.randint(1, 5)")],
    ),
    "a shared move": ({TURN}, "the fault is in `move`", [MOVE_THAT_BITES_AT_THE_END]),
    "a shared drawing": ({BOARD}, "the fault is in `draw`", [*SHARED_DRAWING, ('"s"', '"S"')]),
    "a shared drawing, and a faulty turn": (
        {BOARD, TURN},
        "goes back to square 1",
        [*SHARED_DRAWING, ('"s"', '"S"'), SNAKE_TO_2],
    ),
    # Several faults.
    "die and turn": ({THROW, TURN}, "square 1", [capped(1), SNAKE_TO_2]),
    "board and average": (
        {BOARD, ANALYSIS},
        "no rounding",
        [WRONG_TENS, ("/ sim_count", "// sim_count")],
    ),
    "turn and game": ({TURN, GAME}, "Every turn counts", [SNAKE_TO_2, ONE_TOO_MANY]),
    "two rare faults, unscriptable": (
        {THROW, GAME},
        "turn 1001",
        [
            capped(4),
            *UNSCRIPTABLE,
            ("while position != length", "while position != length and turns < 1000"),
        ],
    ),
    # Callers that are built around a helper's fault, or reach it in an unusual way.
    "turn prints the returned board": (
        {BOARD},
        "prints nothing",
        [
            RETURNS_THE_BOARD,
            PRINTS_THE_BOARD,
        ],
    ),
    "the same, and a faulty die": (
        {BOARD, THROW},
        "sixes",
        [
            RETURNS_THE_BOARD,
            capped(1),
            PRINTS_THE_BOARD,
        ],
    ),
    "the same, and a faulty turn": (
        {BOARD, TURN},
        "goes back to square 1",
        [RETURNS_THE_BOARD, PRINTS_THE_BOARD, SNAKE_TO_2],
    ),
    "the average makes up for the count": (
        {GAME},
        "Every turn counts",
        [ONE_TOO_MANY, ("False) for", "False) - 1 for")],
    ),
    "called by keyword": (
        {TURN},
        "square 1",
        [
            SNAKE_TO_2,
            (
                "= turn(position, length, k, output)",
                "= turn(k=k, output=output, length=length, position=position)",
            ),
            ("output", "vypis"),
        ],
    ),
    "called by another name": (
        {THROW},
        "sixes",
        [capped(1), ("= get_throw_total()", "= throw()"), "throw = get_throw_total"],
    ),
    "called through a default": (
        {THROW},
        "sixes",
        [
            capped(1),
            ("= get_throw_total()", "= throw()"),
            (
                "def turn(position, length, k, output",
                "def turn(position, length, k, output, throw=get_throw_total",
            ),
        ],
    ),
    "turns counted in a global": (
        {TURN},
        "Check it again once `turn` is fixed",
        [
            SNAKE_TO_2,
            ("        turns += 1\n", ""),
            first_line(TURN, "global turns; turns += 1"),
            first_line(GAME, "global turns"),
            "turns = 0",
        ],
    ),
    # The top level.
    "a demo meets the fault": (
        {TURN},
        "must return",
        [("    return position\n", ""), "print(simulate_game(20, 5, True))"],
    ),
    "an assertion meets the fault": (
        {GAME},
        "Every turn counts",
        [("return turns", "return -turns"), "assert simulate_game(20, 5, False) > 0"],
    ),
    "input before the functions": (
        {"module"},
        "line 2",
        [("import random", "import random\nn = input()")],
    ),
    "exit before the functions": (
        {"module"},
        "line 2",
        [("import random", "import random\nexit()")],
    ),
    "input in a menu": (
        {"module"},
        "input() on line 40",
        ["while True:\n    try:\n        n = int(input())\n    except:\n        pass"],
    ),
    "an endless demo": ({"module"}, "line 38", ["while True:\n    simulate_game(20, 5, False)"]),
    "a wrong import": ({"module"}, "spelling", ["import random.randint"]),
}


@pytest.fixture(scope="module")
def reports():
    return grade_all({name: solution(*edits) for name, (_, _, edits) in CASES.items()})


@pytest.mark.parametrize("name", CASES)
def test_blames_exactly_the_faulty_parts(reports, name):
    report, (guilty, words, _) = reports[name], CASES[name]
    assert blamed(report) == guilty, report
    assert words in " ".join(str(report).split()), report
    assert not report.passed
    assert report.points == 5 - len(guilty - {"module"})


def test_a_caller_is_told_that_it_is_right_once_its_helper_is_fixed(reports):
    turn = reports["40 re-rolls"].functions["turn"]
    assert turn.verdict == "note"
    assert "right once `get_throw_total` is fixed" in turn.message


def test_a_caller_that_does_not_use_the_faulty_helper_simply_passes(reports):
    assert reports["inline callers, faulty die"].functions["turn"].verdict == "pass"


def test_a_failure_gives_the_smallest_call_with_dice_and_rule(reports):
    assert reports["turn and game"].functions["turn"].message == (
        "Call:     turn(1, 3, 2, False)\n"
        "Dice:     1\n"
        "Expected: returns 1\n"
        "Got:      returns 2\n"
        "Rule:     Every k-th square has a snake. A piece that lands there goes back to square 1."
    )


def test_dice_that_can_be_seeded_give_the_same_report_every_time(reports):
    names = ("slightly weighted", "a deck of faces")
    again = grade_all({name: solution(*CASES[name][2]) for name in names})
    assert again == {name: reports[name] for name in names}
