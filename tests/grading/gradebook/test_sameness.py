"""Code that is the same apart from names, comments and layout."""

import ast
import re
from pathlib import Path

import pytest

from grading.hand_ins import collect, lay_out
from grading.homework import CORRECT, solution
from snakes.grading.gradebook.attention import same_code, several_files
from snakes.grading.gradebook.fingerprint import fingerprint
from snakes.submissions.submission import Submission

HELPED = solution(
    ("random.randint(1, 6)", "roll(top=SIDES)"),
    "SIDES = 6\ndef roll(top):\n    return random.randint(1, top)",
)


def renamed(source, **names):
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), source)


def groups(find, files):
    submissions = [Submission(name, code.encode()) for name, code in files.items()]
    return [item["files"] for item in find(submissions)]


@pytest.mark.parametrize(
    "copy",
    [
        renamed(HELPED, turns="position", die="games", position="turns", i="j"),
        renamed(HELPED, roll="hod", top="steny", SIDES="N"),
        # In one function only.
        HELPED.replace("position, turns", "p, turns")
        .replace("while position", "while p")
        .replace("position = turn(position", "p = turn(p"),
        ast.unparse(ast.parse(HELPED)).replace("    ", "\t").replace("\n", "  # mine\r\n\r\n"),
        '"""Mine."""\n' + HELPED.replace("k):\n", 'k):\n    """Draws."""\n'),
        "\n\n".join(HELPED.split("\n\n")[i] for i in (0, 4, 3, 2, 1, 5)),
    ],
    ids=["variables", "helpers", "one scope", "layout", "docstrings", "order"],
)
def test_a_disguised_copy_is_the_same(copy):
    assert copy != HELPED
    assert groups(same_code, {"a_du3.py": HELPED, "b_du3.py": copy}) == [["a_du3.py", "b_du3.py"]]


@pytest.mark.parametrize(
    "edit",
    [
        ("<= length", "< length"),
        ("total += die", "die += total"),
        ("sum(games)", "max(games)"),
        ("randint", "randrange"),
        ("position = 1", "position = 1.0"),
        ("Throw total", "Throw"),
        ("        turns += 1", "    turns += 1"),
        ("def turn", "def tah"),
    ],
    ids=str,
)
def test_any_change_to_what_the_code_does_is_a_difference(edit):
    assert fingerprint(solution(edit).encode()) not in (None, fingerprint(CORRECT.encode()))


def test_independent_solutions_differ():
    paths = (Path(__file__).parents[1] / "submissions").glob("*.py")
    assert list(same_code([Submission(path.name, path.read_bytes()) for path in paths])) == []


@pytest.mark.parametrize(
    "code",
    [
        "",
        "def turn(:",
        'import random\ndef turn(p):\n    """Moves."""\n    pass\ndef main():\n    turn(1)\nmain()',
        "def turn(p):\n    return p\ndef print_board():\n    print('TODO')",
        "def turn(p):\n    raise NotImplementedError",
        "def turn(p):\n    return p" + " + p" * 2000,
        "def turn(p):\n    return p" + " + p" * 200_000,
    ],
    ids=range(7),
)
def test_templates_and_what_cannot_be_read_are_ignored(code):
    assert groups(same_code, {"a_du3.py": code, "b_du3.py": code}) == []


@pytest.mark.parametrize(
    ("names", "are_several", "are_copies"),
    [
        (["novak_du3.py", "Novák_du3 (1).py"], True, False),
        (["a/du3.py", "b/du3.py"], False, True),
        ([f"A B_1_assignsubmission_file_/{n}.py" for n in ("du3", "b_du3")], True, False),
        ([f"{n} B_1{n}_assignsubmission_file_/b_du3.py" for n in (1, 2)], False, True),
        (["novak_du3.py", "novakova_du3.py"], False, True),
    ],
)
def test_nobody_copies_from_themselves(tmp_path, names, are_several, are_copies):
    lay_out(tmp_path, dict.fromkeys(names, CORRECT))
    submissions = collect([tmp_path]).submissions
    assert [set(item["files"]) for item in several_files(submissions)] == [{*names}] * are_several
    assert [set(item["files"]) for item in same_code(submissions)] == [{*names}] * are_copies
