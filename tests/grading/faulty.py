"""Faulty solutions: the mistake of each guilty part, a phrase of the report, and the edits."""

from grading.homework import die, first_line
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


# Name: (the mistake of each part that is to blame, words of the message, edits)
CASES = {
    "40 re-rolls": ({THROW: "limited-rerolls"}, "6 (42 times)", [capped(41)]),
    "10 re-rolls, NumPy": (
        {THROW: "limited-rerolls"},
        "after 11 sixes",
        [capped(10), *die("rng.integers(1, 7)", "import numpy; rng = numpy.random.default_rng()")],
    ),
    "10 re-rolls, secrets": (
        {THROW: "limited-rerolls"},
        "after 11 sixes",
        [capped(10), *die("secrets.choice(range(1, 7))", "import secrets")],
    ),
    "4 re-rolls, unscriptable": (
        {THROW: "limited-rerolls"},
        "after 5 sixes",
        [capped(4), *UNSCRIPTABLE],
    ),
    "8 re-rolls, urandom": ({THROW: "limited-rerolls"}, "returns 55", [capped(8), *URANDOM]),
    "8 re-rolls, bits": ({THROW: "limited-rerolls"}, "returns 55", [capped(8), *BITS]),
    "8 re-rolls, a shuffle": (
        {THROW: "limited-rerolls"},
        "returns 55",
        [capped(8), *die("random.sample(range(1, 7), 6)[3]")],
    ),
    "8 re-rolls, six first": (
        {THROW: "limited-rerolls"},
        "returns 55",
        [capped(8), *die("random.randrange(6) or 6")],
    ),
    "8 re-rolls, an array": (
        {THROW: "limited-rerolls"},
        "returns 55",
        [capped(8), *die("numpy.random.randint(1, 7, size=1)[0]", "import numpy")],
    ),
    "8 re-rolls, NumPy's uniform": (
        {THROW: "limited-rerolls"},
        "returns 55",
        [capped(8), *die("int(numpy.random.uniform(1, 7))", "import numpy")],
    ),
    "10 re-rolls, RandomState": (
        {THROW: "limited-rerolls"},
        "after 11 sixes",
        [capped(10), *die("rng.randint(1, 7)", "import numpy; rng = numpy.random.RandomState()")],
    ),
    "10 re-rolls, a Generator made by hand": (
        {THROW: "limited-rerolls"},
        "after 11 sixes",
        [
            capped(10),
            *die("rng.integers(1, 7)", "from numpy.random import *; rng = Generator(SFC64())"),
            ("import random\n", ""),
        ],
    ),
    "a byte modulo 6": (
        {THROW: "unfair-die"},
        "observed",
        die("os.urandom(1)[0] % 6 + 1", "import os"),
    ),
    "a fifth die that is never six": (
        {THROW: "unfair-die"},
        "above 29",
        [
            *UNSCRIPTABLE,
            (
                "        total += die",
                "        die -= total == 24 and die == 6\n        total += die",
            ),
        ],
    ),
    "slightly weighted": (
        {THROW: "unfair-die"},
        "observed",
        die("random.choices(range(1, 7), [1, 1, 1.1, 1, 1, 1])[0]"),
    ),
    "rounded uniform": ({THROW: "unfair-die"}, "observed", die("round(random.uniform(1, 6))")),
    "0 to 6": ({THROW: "unfair-die"}, "total of 0", die("random.randint(0, 6)")),
    "a deck of faces": (
        {THROW: "unfair-die"},
        "observed",
        die("(deck or deck.extend(random.sample(range(1, 7), 6)) or deck).pop()", "deck = []"),
    ),
    "a total that is never reset": (
        {THROW: "keeps-state"},
        "call number 2",
        [
            ("get_throw_total():", "get_throw_total(all=[]):"),
            ("return total", "all.append(total)\n    return sum(all)"),
        ],
    ),
    "a chatty die": (
        {THROW: "extra-output"},
        "prints nothing",
        [("    return total", "    print(total)\n    return total")],
    ),
    "no final newline": (
        {BOARD: "wrong-text"},
        "new line",
        [("% 10) for i in squares))", '% 10) for i in squares), end="")')],
    ),
    "wrong from 90": ({BOARD: "wrong-numbers"}, "tens digit", [("i // 10", "min(i // 10, 8)")]),
    "crashes without snakes": (
        {BOARD: "crash"},
        "print_board(1, 11, 37)",
        [first_line(BOARD, "last_snake = max(range(k, length + 1, k))")],
    ),
    "refuses a snake on the last square": (
        {BOARD: "crash"},
        "AssertionError",
        [first_line(BOARD, "assert length % k")],
    ),
    "spaces for zeros": ({BOARD: "wrong-numbers"}, "tens digit", [("i // 10", "i // 10 or ' '")]),
    "the board before the move": (
        {TURN: "board-before-move"},
        "on square 6, but this turn ends on square 9",
        [
            first_line(TURN, "old = position"),
            ("print_board(position, length, k)\n", "print_board(old, length, k)\n"),
        ],
    ),
    "prints a second throw": (
        {TURN: "second-throw"},
        "threw 2 times",
        [('total:", total', 'total:", get_throw_total()')],
    ),
    "always prints": ({TURN: "extra-output"}, "`output` is `False`", [("if output:", "if True:")]),
    "stops short of the end": (
        {TURN: "overshoot"},
        "stay where it is",
        [
            (
                "    if position % k",
                "    else:\n        position = length - 1\n    if position % k",
            )
        ],
    ),
    "a huge total is cut": (
        {TURN: "other"},
        "not this turn's total",
        [("= get_throw_total()", "= min(get_throw_total(), 59)")],
    ),
    "turn reseeds": ({TURN: "fixed-seed"}, "random.seed", [first_line(TURN, "random.seed(1)")]),
    "game reseeds": (
        {GAME: "fixed-seed"},
        "random.seed",
        [first_line(GAME, "random.seed(length)")],
    ),
    "at most 10,000 turns": (
        {GAME: "turn-limit"},
        "returns 10000",
        [("while position != length", "while position != length and turns < 10_000")],
    ),
    "at most 20,000 turns": (
        {GAME: "turn-limit"},
        "after 20,000 turns",
        [("while position != length", "while position != length and turns < 20_000")],
    ),
    "at most a million turns, in a class": (
        {GAME: "turn-limit"},
        "after 1,000,000 turns",
        [
            ("while position != length", "while position != length and turns < Limits.most"),
            "class Limits:\n    most = 10**6",
        ],
    ),
    "a limit that grows with the board, as a default": (
        {GAME: "turn-limit"},
        "after 40,000 turns",
        [
            ("simulate_game(length, k, output):", "simulate_game(length, k, output, most=1e4):"),
            ("while position != length", "while position != length and turns < most * length"),
        ],
    ),
    "an error after 50,000 turns": (
        {GAME: "crash"},
        "AssertionError",
        [
            ("        turns += 1\n", "        turns += 1\n        assert turns < MOST\n"),
            "MOST = 50000",
        ],
    ),
    "at most 10,000 games": (
        {ANALYSIS: "wrong-game-count"},
        "plays 10,000 games",
        [first_line(ANALYSIS, "sim_count = min(sim_count, 10000)")],
    ),
    "at most 25,000 games": (
        {ANALYSIS: "wrong-game-count"},
        "plays 25,000 games",
        [first_line(ANALYSIS, "sim_count = min(sim_count, 25_000)")],
    ),
    "inline games of at most 5,000 turns": (
        {ANALYSIS: "wrong-average"},
        "analyze_game(4, 2, 1)",
        [
            INLINE_ANALYSIS,
            (
                "while spot != length:",
                "for _ in range(5000):\n            if spot == length: break",
            ),
        ],
    ),
    "ignores output": (
        {GAME: "missing-output"},
        "line 31 position = turn(position, length, k, False)",
        [("= turn(position, length, k, output)", "= turn(position, length, k, False)")],
    ),
    "congratulates": (
        {GAME: "extra-output"},
        "You won",
        [("    return turns", "    if output: print('You won')\n    return turns")],
    ),
    "counts only moves": (
        {GAME: "wrong-count"},
        "line 33 turns += old != position",
        [
            ("        position = turn(", "        old = position\n        position = turn("),
            ("turns += 1", "turns += old != position"),
        ],
    ),
    "ten decimals": (
        {ANALYSIS: "rounded-average"},
        "is rounded",
        [("sum(games) / sim_count", "round(sum(games) / sim_count, 10)")],
    ),
    "one game, repeated": (
        {ANALYSIS: "wrong-game-count"},
        "new games",
        [("False) for _ in range(sim_count)]", "False)] * sim_count")],
    ),
    "at most 1,000 games": (
        {ANALYSIS: "wrong-game-count"},
        "1.001",
        [first_line(ANALYSIS, "sim_count = min(sim_count, 1000)")],
    ),
    "a fixed k": (
        {ANALYSIS: "other"},
        "`simulate_game(16, 5, False)` where it should call `simulate_game(16, 4, False)`",
        [("(length, k, False)", "(length, 5, False)")],
    ),
    "ours": ({TURN: "other"}, "snakes library", ["from snakes import turn"]),
    "asks our board": (
        {TURN: "other"},
        "snakes library",
        [
            "import snakes\nboard = snakes.Board.homework(9, 3)",
            first_line(TURN, "board.move(1, 1)"),
        ],
    ),
    "hides that it asks us": (
        {THROW: "other"},
        "snakes library",
        [first_line(THROW, "try: __import__('snakes').get_throw_total()\n    except: pass")],
    ),
    "misspelt": ({THROW: "missing"}, "get_trow_total", [(THROW, "get_trow_total")]),
    "defined under main": (
        {ANALYSIS: "missing"},
        'is defined under `if __name__ == "__main__":`',
        [("def analyze_game", "def a"), "if __name__ == '__main__':\n    def analyze_game(): pass"],
    ),
    "defined inside main": (
        {ANALYSIS: "missing"},
        "is defined inside another function",
        [("def analyze_game", "def a"), "def main():\n    def analyze_game(): pass"],
    ),
    "imported under main": (
        {THROW: "crash"},
        '`random` is set only under `if __name__ == "__main__":`',
        [("import random\n", ""), "if __name__ == '__main__':\n    import random"],
    ),
    "a parameter short": (
        {ANALYSIS: "parameters"},
        "analyze_game(length, k)",
        [("k, sim_count):", "k, *, sim_count=9):"), (", *, sim_count=9", "")],
    ),
    # Callers that do their helpers' work themselves.
    "inline turn, 5 re-rolls": (
        {TURN: "wrong-move"},
        "however many sixes",
        [INLINE_TURN, ("total % 6 == 0", "total % 6 == 0 and total < 36")],
    ),
    "inline game, sound helpers": (
        {GAME: "snake-destination"},
        "back to square 1",
        [INLINE_GAME, ("    here = 1\n", "    here = 2\n")],
    ),
    "inline callers, faulty die": ({THROW: "limited-rerolls"}, "sixes", [*ALL_INLINE, capped(1)]),
    "inline unscriptable turn": (
        {TURN: "last-square-snake"},
        "even if that square has a snake",
        [INLINE_TURN, *UNSCRIPTABLE, (" and target < length", "")],
    ),
    "inline unscriptable game": (
        {GAME: "wrong-count"},
        "Every turn counts",
        [INLINE_GAME, *UNSCRIPTABLE, ("= 1, 0\n    while here", "= 1, 1\n    while here")],
    ),
    "inline unscriptable average": (
        {ANALYSIS: "wrong-average"},
        "observed",
        [INLINE_ANALYSIS, *UNSCRIPTABLE, ("spot = 1\n        while", "spot = 0\n        while")],
    ),
    "inline weighted turn": (
        {TURN: "other"},
        "observed",
        [
            INLINE_TURN,
            ("total += random.randint(1, 6)", "total += round(random.uniform(0.6, 6.5))"),
        ],
    ),
    "inline unscriptable average, 1 re-roll": (
        {ANALYSIS: "wrong-average"},
        "turns in all expected observed 1 0",
        [INLINE_ANALYSIS, ("move % 6 == 0", "move in (0, 6)"), *UNSCRIPTABLE],
    ),
    "inline unscriptable average, snake to 0": (
        {ANALYSIS: "wrong-average"},
        "observed",
        [INLINE_ANALYSIS, ("    spot = 1\n    print", "    spot = 0\n    print"), *UNSCRIPTABLE],
    ),
    "inline bits turn, 8 re-rolls": (
        {TURN: "wrong-move"},
        "Throw total: 5",
        [INLINE_TURN, *BITS, ("total % 6 == 0", "total % 6 == 0 and total < 54")],
    ),
    # A private helper that two functions share.
    "a shared die": (
        {THROW: "never-six"},
        "the fault is in `roll`",
        [INLINE_GAME, *die("roll()", "def roll(): return random.randint(1, 5)")],
    ),
    "a shared move": (
        {TURN: "last-square-snake"},
        "the fault is in `move`",
        [MOVE_THAT_BITES_AT_THE_END],
    ),
    "a shared drawing": (
        {BOARD: "wrong-squares"},
        "the fault is in `draw`",
        [*SHARED_DRAWING, ('"s"', '"S"')],
    ),
    "a shared drawing, and a faulty turn": (
        {BOARD: "wrong-squares", TURN: "snake-destination"},
        "back to square 1",
        [*SHARED_DRAWING, ('"s"', '"S"'), SNAKE_TO_2],
    ),
    # Several faults.
    "die and turn": (
        {THROW: "limited-rerolls", TURN: "snake-destination"},
        "square 1",
        [capped(1), SNAKE_TO_2],
    ),
    "board and average": (
        {BOARD: "wrong-numbers", ANALYSIS: "rounded-average"},
        "is rounded",
        [WRONG_TENS, ("/ sim_count", "// sim_count")],
    ),
    "turn and game": (
        {TURN: "snake-destination", GAME: "wrong-count"},
        "Every turn counts",
        [SNAKE_TO_2, ONE_TOO_MANY],
    ),
    "two rare faults, unscriptable": (
        {THROW: "limited-rerolls", GAME: "turn-limit"},
        "after 1,000 turns",
        [
            capped(4),
            *UNSCRIPTABLE,
            ("while position != length", "while position != length and turns < 1000"),
        ],
    ),
    # Callers that are built around a helper's fault, or reach it in an unusual way.
    "turn prints the returned board": (
        {BOARD: "returns-for-print"},
        "prints nothing",
        [
            RETURNS_THE_BOARD,
            PRINTS_THE_BOARD,
        ],
    ),
    "the same, and a faulty die": (
        {THROW: "limited-rerolls", BOARD: "returns-for-print"},
        "sixes",
        [
            RETURNS_THE_BOARD,
            capped(1),
            PRINTS_THE_BOARD,
        ],
    ),
    "the same, and a faulty turn": (
        {BOARD: "returns-for-print", TURN: "snake-destination"},
        "back to square 1",
        [RETURNS_THE_BOARD, PRINTS_THE_BOARD, SNAKE_TO_2],
    ),
    "the average makes up for the count": (
        {GAME: "wrong-count"},
        "Every turn counts",
        [ONE_TOO_MANY, ("False) for", "False) - 1 for")],
    ),
    "called by keyword": (
        {TURN: "snake-destination"},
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
        {THROW: "limited-rerolls"},
        "sixes",
        [capped(1), ("= get_throw_total()", "= throw()"), "throw = get_throw_total"],
    ),
    "called through a default": (
        {THROW: "limited-rerolls"},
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
        {TURN: "snake-destination"},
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
        {TURN: "no-return"},
        "returns nothing",
        [("    return position\n", ""), "print(simulate_game(20, 5, True))"],
    ),
    "an assertion meets the fault": (
        {GAME: "wrong-count"},
        "Every turn counts",
        [("return turns", "return -turns"), "assert simulate_game(20, 5, False) > 0"],
    ),
    "input before the functions": (
        {"module": "runs-on-import"},
        "line 2",
        [("import random", "import random\nn = input()")],
    ),
    "exit before the functions": (
        {"module": "runs-on-import"},
        "line 2",
        [("import random", "import random\nexit()")],
    ),
    "input in a menu": (
        {"module": "runs-on-import"},
        "on line 40 n = int(input())",
        ["while True:\n    try:\n        n = int(input())\n    except:\n        pass"],
    ),
    "an endless demo": (
        {"module": "runs-on-import"},
        "line 38",
        ["while True:\n    simulate_game(20, 5, False)"],
    ),
    "a wrong import": ({"module": "runs-on-import"}, "spelling", ["import random.randint"]),
}
