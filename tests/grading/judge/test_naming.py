"""Each symptom is named for a function that has it. Others have their case in faulty.py."""

import pytest

from grading.homework import die, first_line, grade, mistakes, solution, words
from grading.parts import INLINE_ANALYSIS, INLINE_GAME, INLINE_TURN, UNSCRIPTABLE

THROW, BOARD, TURN = "get_throw_total", "print_board", "turn"
GAME, ANALYSIS = "simulate_game", "analyze_game"

PRINT_BOARD = "        print_board(position, length, k)\n"
PRINT_TOTAL = '        print("Throw total:", total)\n'
AVERAGE = 'print("Average length:", sum(games) / sim_count)'
NO_LOOP = ("    while die == 6:", "    while False:")
# It has no generator that the grader could see.
HOME_MADE = die(
    "roll()",
    "state = [1]\ndef roll():\n    state[0] = (state[0] * 6364136223846793005 + 1) % 2**64\n"
    "    return (state[0] >> 33) % 6 + 1",
)

# Name: (function, mistake, words of the message, edits)
CASES = {
    "no second die": (THROW, "six-not-repeated", "Got: returns 6", [NO_LOOP]),
    "no second die, counted": (THROW, "six-not-repeated", "Counts", [NO_LOOP, *UNSCRIPTABLE]),
    "no second die, home-made": (THROW, "six-not-repeated", "Counts", [NO_LOOP, *HOME_MADE]),
    "a constant": (THROW, "unfair-die", "always the same", [first_line(THROW, "return 4")]),
    "sixes forgotten": (THROW, "other", "not the sum", [("total += die", "total = die")]),
    "a five again": (THROW, "other", "after a 5", [("die == 6", "die >= 5")]),
    "no return, unscriptable": (
        THROW,
        "no-return",
        "returns nothing, so",
        [("    return total\n", ""), *UNSCRIPTABLE],
    ),
    "a new generator with a seed": (
        THROW,
        "fixed-seed",
        "default_rng(7)",
        die("numpy.random.default_rng(7).integers(1, 6)", "import numpy"),
    ),
    "a crash in a helper": (
        THROW,
        "crash",
        "in get_throw_total, on line 5 die = roll() in roll, on line 2 def roll(): return randint",
        die("roll()", "def roll(): return randint(1, 6)"),
    ),
    "snakes from 0": (
        BOARD,
        "wrong-squares",
        "snakes `s`",
        [("if i % k else", "if (i - 1) % k else")],
    ),
    "the piece from 0": (
        BOARD,
        "wrong-squares",
        "piece `f`",
        [("i == position", "i == position + 1")],
    ),
    "units from 0": (BOARD, "wrong-numbers", "third row", [("i % 10", "(i - 1) % 10")]),
    "one long line": (
        BOARD,
        "wrong-text",
        "line breaks",
        [("in squares))", "in squares), end='')")],
    ),
    "a float": (TURN, "other", "returns 9.0", [("return position", "return position / 1")]),
    "no return past the end": (
        TURN,
        "no-return",
        "In this case",
        [("+= total\n", "+= total\n    else:\n        return\n")],
    ),
    "no throw": (TURN, "other", "never throws", [("= get_throw_total()", "= 1")]),
    "a throw at the top level": (
        TURN,
        "keeps-state",
        "only once",
        [("    total = get_throw_total()\n", ""), "total = get_throw_total()"],
    ),
    "two dice of its own": (
        TURN,
        "second-throw",
        "threw 2 times",
        [INLINE_TURN, ("= position + total", "= position + random.randint(1, 6)")],
    ),
    "one square short": (TURN, "wrong-move", "takes it to 9", [("+= total", "+= total - 1")]),
    "snakes of its own": (
        TURN,
        "wrong-move",
        "has no snake",
        [("position % k == 0", "position % k in (0, 4)")],
    ),
    "stops on the last square": (
        TURN,
        "overshoot",
        "Got: returns 42",
        [("+= total\n", "+= total\n    else:\n        position = length\n")],
    ),
    "the board before the bite": (
        TURN,
        "board-before-move",
        "turn(3, 42, 5, True)",
        [
            ("    if position % k", "    old = position\n    if position % k"),
            (PRINT_BOARD, PRINT_BOARD.replace("position", "old")),
        ],
    ),
    "swapped arguments": (
        TURN,
        "other",
        "`print_board(9, 5, 42)` where it should call `print_board(9, 42, 5)`",
        [(PRINT_BOARD, PRINT_BOARD.replace("length, k", "k, length"))],
    ),
    "Czech words": (TURN, "wrong-text", "Hozeno", [("Throw total", "Hozeno")]),
    "Czech words, unscriptable": (
        TURN,
        "wrong-text",
        "Hod",
        [INLINE_TURN, ("Throw total", "Hod"), *UNSCRIPTABLE],
    ),
    "no board": (TURN, "missing-output", "row of squares", [(PRINT_BOARD, "")]),
    "the total last": (
        TURN,
        "other",
        "after the board",
        [(PRINT_TOTAL + PRINT_BOARD, PRINT_BOARD + PRINT_TOTAL)],
    ),
    "a six alone, unscriptable": (
        TURN,
        "unfair-die",
        "total of 6",
        [INLINE_TURN, ("while total % 6 == 0", "if True"), *UNSCRIPTABLE],
    ),
    "from 0": (GAME, "wrong-start", "square 0", [("turns = 1, 0", "turns = 0, 0")]),
    "from 0, inline": (
        GAME,
        "wrong-start",
        "square 0",
        [INLINE_GAME, ("count = 1, 0", "count = 0, 0")],
    ),
    "return in the loop": (
        GAME,
        "turn-limit",
        "after 1 turn. It must",
        [("    return turns", "        return turns")],
    ),
    "one square early": (
        GAME,
        "other",
        "too soon",
        [("while position != length", "while position < length - 1")],
    ),
    "a turn after the end": (
        GAME,
        "wrong-count",
        "throws again after turn 3",
        [("    return turns", "    turn(position, length, k, output)\n    return turns + 1")],
    ),
    "a forgotten position": (
        GAME,
        "endless",
        "line 31 turn(position, length, k, output)",
        [("position = turn(", "turn(")],
    ),
    "a global count": (
        GAME,
        "keeps-state",
        "Got: returns 6",
        [("position, turns = 1, 0", "global turns; position = 1"), "turns = 0"],
    ),
    "numbered turns": (
        GAME,
        "extra-output",
        "prints in turn 1 Turn 0 ^ Throw total",
        [
            (
                "        position = turn(",
                "        output and print('Turn', turns)\n        position = turn(",
            )
        ],
    ),
    "returns the average": (
        ANALYSIS,
        "returns-for-print",
        "returns 2.33",
        [(AVERAGE, "return sum(games) / sim_count")],
    ),
    "loud games": (ANALYSIS, "extra-output", "games too", [("k, False)", "k, True)")]),
    "two spaces": (ANALYSIS, "wrong-text", "spaces", [('length:",', 'length: ",')]),
    "only the number": (ANALYSIS, "wrong-text", "spelt", [('"Average length:", ', "")]),
    "a format": (
        ANALYSIS,
        "rounded-average",
        "2.33 ^",
        [(AVERAGE, 'print(f"Average length: {sum(games) / sim_count:.2f}")')],
    ),
    "a game too many, inline": (
        ANALYSIS,
        "wrong-game-count",
        "plays 4 games",
        [INLINE_ANALYSIS, ("range(sim_count)", "range(sim_count + 1)")],
    ),
    "no games on long boards": (
        ANALYSIS,
        "wrong-game-count",
        "analyze_game(50, 5, 1)",
        [("range(sim_count)", "range(sim_count * (length < 50))")],
    ),
    "the last game alone": (
        ANALYSIS,
        "wrong-average",
        "line 37 print(",
        [("sum(games)", "games[-1]")],
    ),
    "the wrong divisor": (
        ANALYSIS,
        "wrong-average",
        "line 37 print(",
        [("/ sim_count", "/ (sim_count + 1)")],
    ),
    "the longest game": (ANALYSIS, "wrong-average", "7 turns", [("sum(games)", "max(games)")]),
    "the average in a loop": (
        ANALYSIS,
        "extra-output",
        "more than once",
        [(AVERAGE, f"for _ in games: {AVERAGE}")],
    ),
    "a variable called sum": (ANALYSIS, "crash", "variable `sum`", [(AVERAGE, "sum = sum(games)")]),
    "a variable called turn": (GAME, "crash", "variable `turn`", [("turns", "turn")]),
    "returns the position": (
        GAME,
        "wrong-count",
        "line 33 return position",
        [("return turns", "return position")],
    ),
    "=+ for +=": (GAME, "wrong-count", "line 32 turns =+ 1", [("turns += 1", "turns =+ 1")]),
    "<= for <": (
        GAME,
        "endless",
        "line 30 while position <= length:",
        [("while position !=", "while position <=")],
    ),
    "a snake to square 0": (
        GAME,
        "snake-destination",
        "back to square 1",
        [INLINE_GAME, ("        here = 1\n", "        here = 0\n")],
    ),
    "a zero before the average": (
        ANALYSIS,
        "wrong-text",
        "not spelt exactly",
        [(AVERAGE, 'print(f"Average length: 0{sum(games) / sim_count}")')],
    ),
    "k for length": (
        GAME,
        "endless",
        "line 31 position = turn(position, k, length",
        [("= turn(position, length, k", "= turn(position, k, length")],
    ),
    "two turns in one": (
        GAME,
        "other",
        "from square 1 to square 4, but `turn` is then called from square 1 again",
        [
            (
                "        position = turn(",
                "        turn(position, length, k, output)\n        position = turn(",
            )
        ],
    ),
    "a throw of the game's own": (
        GAME,
        "second-throw",
        "throws the die itself",
        [
            (
                "        turns += 1",
                "        turns += 1\n        output and print('Throw total:', get_throw_total())",
            )
        ],
    ),
    "True in quotes": (
        TURN,
        "missing-output",
        "line 23 if output == 'True':",
        [("if output:", "if output == 'True':")],
    ),
    "an early return": (
        TURN,
        "missing-output",
        "line 22 return position",
        [("+= total\n", "+= total\n    else:\n        return position\n")],
    ),
    "a turn played twice": (
        GAME,
        "other",
        "from square 1 to square 4, but `turn` is then called from square 1 again",
        [
            (
                "        position = turn(",
                "        if output: turn(position, length, k, True)\n        position = turn(",
            )
        ],
    ),
    "swapped rows": (
        BOARD,
        "wrong-numbers",
        "line 14 print(",
        [("i // 10", "i%10"), ("i % 10", "i // 10")],
    ),
    "/ for //": (BOARD, "wrong-numbers", "has length 126", [("i // 10", "i / 10")]),
}


@pytest.mark.parametrize("name", CASES)
def test_names_the_mistake(name):
    function, mistake, phrase, edits = CASES[name]
    report = grade(solution(*edits))
    assert mistakes(report) == {function: mistake}, report
    assert phrase in words(report), report
