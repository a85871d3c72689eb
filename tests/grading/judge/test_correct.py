"""No false accusation, however the solution is written."""

import pytest

from grading.homework import die, grade, parts_with, solution
from grading.parts import ALL_INLINE, UNSCRIPTABLE, URANDOM

NUMPY = "import numpy as np"
AVERAGE = 'print("Average length:", sum(games) / sim_count)'

PASS = {
    "choices": die("random.choices(range(1, 7))[0]"),
    "uniform": die("int(random.uniform(1, 7))"),
    "faces in another order": (*ALL_INLINE, *die("random.choice([3, 1, 4, 5, 2, 6])")),
    "six first": die("random.randrange(6) or 6"),
    "a remainder": die("int(random.random() * 6000) % 6 + 1"),
    "a shuffle": die("random.sample(range(1, 7), 6)[3]"),
    "two draws a die": die("3 * random.randint(0, 1) + random.randint(1, 3)"),
    "a spare draw": die("[random.randint(1, 6), random.randint(1, 6)][1]"),
    "a new generator each time": die("random.Random().randint(1, 6)"),
    "SystemRandom": die("random.SystemRandom().choice(range(1, 7))"),
    "default_rng": die(
        "rng.integers(1, 6, endpoint=True)", f"{NUMPY}; rng = np.random.default_rng()"
    ),
    "RandomState": die("rng.randint(1, 7)", f"{NUMPY}; rng = np.random.RandomState()"),
    "SciPy": die("int(d6.rvs())", "import scipy.stats; d6 = scipy.stats.randint(1, 7)"),
    "a progress bar": ["from tqdm import tqdm", ("range(sim_count)", "tqdm(range(sim_count))")],
    "a temporary file for long runs": [
        "import tempfile",
        ("    games = [", "    if sim_count > 5: tempfile.NamedTemporaryFile()\n    games = ["),
    ],
    "urandom": URANDOM,
    "urandom and no helper called": (*ALL_INLINE, *URANDOM),
    "unscriptable and no helper called": (*ALL_INLINE, *UNSCRIPTABLE),
    "a list that stays shuffled": die(
        "random.shuffle(faces) or faces[0]", "faces = [*range(1, 7)]"
    ),
    "a die that starts from its last face": die(
        "(faces.append((faces.pop() + random.randrange(6)) % 6) or faces[0] + 1)", "faces = [0]"
    ),
    "no helper called": ALL_INLINE,
    "dice thrown in advance": [
        """
        stock = []
        def get_throw_total():
            if not stock:
                stock.extend(random.choices(range(1, 7), k=5000))
            die = stock.pop()
            return die + get_throw_total() if die == 6 else die
        """
    ],
    "sixes counted apart": [
        """
        def get_throw_total():
            total = random.randint(1, 5)
            while random.random() < 1 / 6:
                total += 6
            return total
        """
    ],
    "a throw ahead": [
        """
        def simulate_game(length, k, output):
            position, turns, total = 1, 0, get_throw_total()
            while position != length:
                if position + total <= length:
                    position += total
                if position % k == 0 and position < length:
                    position = 1
                if output:
                    print("Throw total:", total)
                    print_board(position, length, k)
                turns, total = turns + 1, get_throw_total()
            return turns
        """
    ],
    "a recursive game": [
        """
        def simulate_game(length, k, output, position=1):
            if position == length:
                return 0
            return 1 + simulate_game(length, k, output, turn(position, length, k, output))
        """
    ],
    "games side by side": [
        """
        def analyze_game(length, k, sim_count):
            pieces, turns = [1] * sim_count, 0
            while pieces:
                turns += len(pieces)
                pieces = [p for p in (turn(p, length, k, False) for p in pieces) if p != length]
            print("Average length:", turns / sim_count)
        """
    ],
    "helpers that talk through a global": [
        ("    return total\n", "    global last\n    last = total\n    return total\n"),
        ('"Throw total:", total', '"Throw total:", last'),
        *URANDOM,
    ],
    "a running mean": [("sum(games) / sim_count", "sum([g / sim_count for g in games])")],
    "prints and returns": [(AVERAGE, f"{AVERAGE}\n    return sum(games) / sim_count")],
    "renamed parameters and defaults": [("position", "pozice"), ("k, output):", "k=5, output=0):")],
    "a pause after each turn": [
        "import time",
        ("    return position", "    time.sleep(1)\n    return position"),
    ],
    "a large number that is no limit": [
        ("    return turns", "    return turns + 0 * len([30_000][:0])")
    ],
    "a game that recurses through C": [
        """
        def simulate_game(length, k, output, position=1):
            if position == length:
                return 0
            rest = map(simulate_game, [length], [k], [output], [turn(position, length, k, output)])
            return 1 + sum(rest)
        """
    ],
    "games on threads": [
        """
        from concurrent.futures import ThreadPoolExecutor
        pool = ThreadPoolExecutor(2)
        def analyze_game(length, k, sim_count):
            games = pool.map(lambda _: simulate_game(length, k, False), range(sim_count))
            print("Average length:", sum(games) / sim_count)
        """
    ],
    "other ways to print": [
        "import io, os, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
        (AVERAGE, 'os.write(1, f"Average length: {sum(games) / sim_count}\\r\\n".encode())'),
        ("    return turns", "    print('debug', file=sys.stderr)\n    return turns"),
    ],
    "late annotations and a dataclass": [
        ("import random", "from __future__ import annotations\nimport random, dataclasses"),
        "@dataclasses.dataclass\nclass Piece:\n    board: Undefined",
    ],
    "an undefined name in an annotation": [("def turn(position,", "def turn(position: Square,")],
    "a long demo": [
        "analyze_game(100, 5, 50_000)\ndef six(): return 6\nSIX = six()",
        ("    if output:", "    if output and SIX:"),
    ],
    "a demo that sets a global": [
        "def main():\n    global HOME\n    HOME = 1\n    simulate_game(20, 5, True)\nmain()",
        ("        position = 1\n", "        position = HOME\n"),
    ],
    "checks itself": [
        """
        import snakes
        snakes.print_board(1, 20, 5)
        assert snakes.Board.homework(20, 5).move(1, 4) == 1
        print(snakes.check(__file__, language="cs"), snakes.check_class(__file__))
        """
    ],
}

NOTE = {
    "trailing spaces": ("print_board", ("for i in squares))", 'for i in squares), "")')),
    "blank lines": ("turn", ("        print_board(", "        print()\n        print_board(")),
    "no zeros": (
        "print_board",
        ('    print("".join(str(i // 10)', '    if length > 9: print("".join(str(i // 10)'),
    ),
    "refuses a board without snakes": (
        "turn",
        ("    total = get", "    assert k <= length\n    total = get"),
    ),
    "a demo of many throws": ("module", "print(sum(get_throw_total() for _ in range(10**9)))"),
    "a library that nothing needs": ("module", ("import random", "import no_such_library, random")),
    "10 for 10.0": (
        "analyze_game",
        ("sum(games) / sim_count", "__import__('statistics').mean(games)"),
    ),
}


@pytest.mark.parametrize("name", PASS)
def test_passes_without_a_remark(name):
    report = grade(solution(*PASS[name]), trust=name == "games on threads" or None)
    assert len(parts_with(report, "pass")) == 6, report


@pytest.mark.parametrize("name", NOTE)
def test_a_harmless_difference_is_noted_once(name):
    part, edit = NOTE[name]
    report = grade(solution(edit))
    assert report.passed, report
    assert report.points == 5
    assert parts_with(report, "note") == {part}
