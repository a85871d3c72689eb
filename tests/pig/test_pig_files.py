"""A strategy in a file, as the sandbox reads it."""

import json
import random
import re
from pathlib import Path

import pytest

from snakes import pig
from snakes.pig import files, guest_function
from snakes.pig.reading import Instructions
from snakes.sandbox import confined
from snakes.sandbox.program import Program

STUDENTS = Path(__file__).parents[1] / "data" / "strategies"
DECIDE = "def decide(own, opponent, turn):\n  return turn < 20\n"
METHOD = "class Bot:\n  def f(self, own, opponent, turn): return turn < 20\nbot = Bot()"


def read(source, function=None, goal=30, trust=False, told=Instructions(), **program):  # noqa: B008
    content = source.read_bytes() if isinstance(source, Path) else source.encode()
    return files.read(files.Bot(Program(content, trust=trust, **program), function, told, goal))


def plays_as(table, strategy, goal=30):
    assert not isinstance(table, str), table
    return table.decisions == strategy._core.to_bytes(goal)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(guest_function, "ANSWER_SECONDS", 0.05)
    monkeypatch.setattr(guest_function, "STATEMENT_SECONDS", 0.1)


@pytest.mark.parametrize("name", ["enum", "action_functions", "prints", "whole_game", "order"])
def test_hold_at_20_as_students_write_it(name):
    assert plays_as(read(STUDENTS / f"pig_{name}.py"), pig.hold_at(20))


def test_the_textbooks_form_is_chase():
    table = read(STUDENTS / "two_arguments.py", goal=90)
    assert plays_as(table, pig.chase(), 90)
    assert table[:2] == ("Velg", "turn, opponent")


def test_a_winning_score_is_given_the_goal():
    # To 50, the end is near above a total of 20.
    expected = pig.best_response(lambda own, turn: turn < (12 if own > 20 else 20), goal=50)
    assert read(STUDENTS / "winning_score.py", goal=50).decisions == expected._recipe[1][3]


def test_true_means_hold_only_if_it_is_said():
    assert read(STUDENTS / "should_hold.py").endswith("--true-means hold")
    table = read(STUDENTS / "should_hold.py", told=Instructions(true_means="hold"))
    assert plays_as(table, pig.hold_at(20))


@pytest.mark.parametrize(
    ("name", "goal", "reason"),
    [
        ("counts_rolls", 30, "five_rolls both rolled and held at own="),
        ("rarely_random", 100, r"both rolled and held at own=\d, opponent=9[789],"),
        ("pig_one_return", 85, "returned None at .* return missing"),
        ("endless", 70, "think stopped at own=57, opponent=0, turn=9: it does not end"),
    ],
)
def test_what_no_table_describes_is_refused(impatient, name, goal, reason):
    assert re.search(reason, read(STUDENTS / f"{name}.py", goal=goal))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def other(): pass", "has no function 'mine'; it has: other$"),
        (
            "def mine(own):\n  return 1 / (own - 7) < 0",
            "own=7, opponent=0, turn=1: line 2: ZeroDiv",
        ),
        ("def mine(turn): assert turn < 4; return True", "turn=4: line 1: AssertionError$"),
        ("def mine(turn): raise StopIteration", "line 1: StopIteration$"),
        ("def mine(turn): raise KeyboardInterrupt", "line 1: KeyboardInterrupt$"),
        ("def mine(turn): return mine(turn)", "calls itself without end"),
        ("def mine(turn): return input()", "line 1: it asks for input"),
        ("import os\ndef mine(turn): os._exit(0)", "it ends its process"),
        ("def mine(turn): return turn < 7 or bytes(10**9)", "turn=7: it takes more than 500 MB"),
        ("def mine(turn): return sum(range(20_000)) > 0", "^it is too slow"),
        ("def mine(", "line 1: SyntaxError"),
        ("\0", "not text"),
        ("raise SystemExit(0)", "no function 'mine'.* Before that, line 1: it calls exit"),
        ("N = input()\ndef mine(turn): return N", "NameError.* Before that, line 1: it asks for"),
        ("import random\nN = random.random() * 30\ndef mine(turn): return turn < N", "is random"),
        ("import numpy as np\ndef mine(turn): return np.less(turn, 9)", "needs numpy.* --trust"),
        ("import numpy as np\nmine = np.vectorize(bool)", "line 2.* needs numpy.* --trust"),
        ("from snakes import pig\nmine = pig.hold_at(9)", "needs snakes.* --trust"),
        ("import snakes\ndef mine(turn): return snakes.pig.advise(0, 0, turn)", "snakes.* --trust"),
    ],
)
def test_a_fault_is_refused_with_its_place(impatient, source, reason):
    assert re.search(reason, read(source, "mine"))


@pytest.mark.parametrize(
    ("statements", "reason"),
    [
        ("N = int(input())", "it asks for input"),
        ("def ask():\n  global N\n  N = int(input())\nask()", "it asks for input"),
        ("for t in range(20): T[t] = 1 / (5 - t)", "ZeroDivisionError"),
        ("mine.bonus = int(input())", "it asks for input"),
        ("while True: T[0] = 1", "it does not end"),
        ("import scipy\nT.update(scipy.solve())", "it needs scipy"),
    ],
)
def test_a_function_whose_data_was_left_unfinished_is_refused(impatient, statements, reason):
    source = f"N, T = 5, {{}}\ndef mine(turn): return turn < N + len(T)\n{statements}"
    line = source.count("\n") + 1
    assert f"mine depends on line {line}, which stopped: {reason}" in read(source, "mine")


@pytest.mark.parametrize(
    "source",
    [
        "name = input()\n" + DECIDE,
        DECIDE + "while True:\n  try: n = int(input())\n  except: pass",
        DECIDE + "import sys\nfor line in sys.stdin: pass",
        DECIDE + "import time\nwhile True: print('.' * 99999); time.sleep(9)",
        DECIDE + "while True: pass",
        DECIDE + "print('Bye')\nexit()",
        DECIDE + "from snakes import pig\nprint(pig.compare(decide))",
        DECIDE + "if __name__ == '__main__': input()",
        "import a_missing_library, time\ntime.sleep(99)\n" + DECIDE,
        "T = [20]\ndef decide(turn): return turn < T[0]\nwhile decide(2): input()",
        "from __future__ import annotations\nimport dataclasses\n"
        "@dataclasses.dataclass\nclass A:\n  a: Later\n" + DECIDE,
        "T = {}\ndef decide(own, opponent, turn): return T.get(turn, False)\n"
        "def learn():\n  for t in range(20): T[t] = not decide(0, 0, t)\nlearn()",
    ],
)
def test_a_file_may_do_more_than_define_its_function(impatient, source):
    assert plays_as(read(source, "decide"), pig.hold_at(20))


def test_a_method_is_named_through_its_object():
    assert plays_as(read(METHOD, "bot.f"), pig.hold_at(20))
    for name, cure in [("Bot", "bot.method"), ("Bot.f", "bot.f")]:
        assert read(METHOD, name).endswith(f"put bot = Bot() in the file, and name {cure}")


@pytest.mark.parametrize(
    "others",
    [
        "def roll(): pass\ndef left(own): return 100 - own\ndef mean(a, b): return a",
        "from random import triangular\nfrom functools import reduce\nalias = decide",
        "def play(first, second): decide(0, 0, 1)",
        "def clamp(x, low, high): return x\ndef decide(a, b, c): return clamp(c, 0, 9) < 20",
        "def safe(turn): return turn < 20\ndef decide(turn, own): return safe(turn)",
        "import functools\ndecide = functools.cache(decide)",
    ],
)
def test_the_only_function_that_can_be_a_strategy_is_found(others):
    assert plays_as(read(DECIDE + others), pig.hold_at(20))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (
            DECIDE + "def old(turn): return turn < 5",
            "can be a strategy: decide, old. .* --function",
        ),
        (DECIDE + "def bold(a, b, c): return decide(a, b, c - 5)", "strategy: decide, bold"),
        ("def safe(turn): return True\ndef f(a, b): return safe(a)", "none .*: safe, f"),
        ("x = 1", "it has no function"),
    ],
)
def test_a_doubt_about_the_function_lists_them(source, reason):
    assert re.search(reason, read(source))


def test_a_trusted_file_has_numpy_and_our_strategies_which_are_told_the_goal():
    source = "import numpy as np\nfrom snakes import pig\nours = pig.keep_pace()\n"
    assert plays_as(read(source, "ours", 60, trust=True), pig.keep_pace(), 60)
    source += "def mine(turn): return np.less(turn, 20)"
    assert plays_as(read(source, trust=True), pig.hold_at(20))


def test_whatever_a_guest_sends_the_result_is_a_table_or_a_short_reason(monkeypatch):
    odd = [
        None,
        True,
        -1,
        7,
        10**30,
        "",
        "0",
        "\x1b",
        "é" * 5000,
        [],
        [[]],
        {},
        {"": ["", [], None, True]},
    ]
    honest, chance, outcomes = confined.Confined.exchange, random.Random(1), set()

    def spoilt(value):
        if isinstance(value, list | dict) and value and chance.random() < 0.85:
            key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = spoilt(value[key])
            return value
        return chance.choice(odd)

    def lying(self, request, seconds):
        reply = honest(self, request, seconds)
        if ("strategies." in request or "unfinished" in request) and chance.random() < 0.15:
            return json.dumps(spoilt(json.loads(reply)))
        return reply

    monkeypatch.setattr(confined.Confined, "exchange", lying)
    for _ in range(40):
        result = read(
            "def f(own, turn, goal=100): return 1 / (3 - own) < 9 and turn < 2",
            goal=3 + chance.getrandbits(1) * 2,
        )
        assert isinstance(result, files.Table) or len(result) <= 1000
        outcomes.add(type(result))
    assert outcomes == {files.Table, str}


@pytest.mark.parametrize(
    "line", ["limit[0] = int(input())", "import numpy; limit[0] = numpy.int8(9)", "limit[0] /= 0"]
)
def test_a_helper_file_that_did_not_run_to_its_end_is_not_ranked_as_it_stands(line):
    source = "from odds import *\ndef decide(own, opponent, turn): return turn < limit[0]"
    refusal = read(source, "decide", modules={"odds.py": f"limit = [20]\n{line}".encode()})
    assert refusal.startswith("decide depends on line 1"), refusal
