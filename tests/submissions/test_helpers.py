"""A student's other `.py` files go with their hand-in, and a classmate's never do."""

from pathlib import Path

import pytest

import snakes
from grading.hand_ins import collect, grade_by_comments, lay_out
from grading.homework import CORRECT
from snakes.submissions import collecting
from snakes.submissions.imports import reached
from snakes.submissions.roster import read_roster

SAMPLE = Path(__file__).with_name("hand_ins") / "helper"
DIE = "def get_throw_total(): return 1"
USES_DIE = f"from kostka import *\n{CORRECT}"


def modules(folder, files, **options):
    lay_out(folder / "class", files)
    found = collect([folder / "class"], **options).submissions
    return {each.name: set(each.modules) for each in found if each.name}


@pytest.mark.parametrize(
    "grade",
    [
        lambda path: snakes.check_class(path.parent)[0],
        lambda path: snakes.check_class(path)[0],
        snakes.check,
    ],
)
def test_the_sample_is_one_hand_in_with_a_note(monkeypatch, grade):
    examined = grade_by_comments(monkeypatch)
    said = repr(grade(SAMPLE / "helper_du3.py"))
    [program] = examined
    assert program.modules == {"kostka.py": (SAMPLE / "kostka.py").read_bytes()}
    assert "together with `kostka.py`. The assignment asks for one file" in " ".join(said.split())


def test_the_sample_earns_all_its_points():
    assert snakes.check(SAMPLE / "helper_du3.py").points == 5


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import os, a as b", "a.py"),
        ("x = 1; import a  # b", "a.py"),
        ("\ufefffrom házení import *", "házení.py"),
        ("def f():\r\n    if x: import a", "a.py"),
        ("from pkg import (\n  c,  # d\n  nothing,\n)", "pkg/__init__.py pkg/c.py pkg/d.py b.py"),
        ("import pkg.d", "pkg/__init__.py pkg/d.py b.py"),
        ("from a import b", "a.py"),
        ("important = a", ""),
    ],
)
def test_only_what_the_imports_reach(code, expected):
    files = dict.fromkeys(["a.py", "házení.py", "pkg/__init__.py", "pkg/e.py"], "")
    files |= {"pkg/c.py": "from . import d", "pkg/d.py": "import b", "b.py": "import pkg.d"}
    encoded = {tuple(name.split("/")): text.encode() for name, text in files.items()}
    assert set(map("/".join, reached(code.encode(), encoded.get))) == set(expected.split())


@pytest.mark.parametrize(
    "place",
    [
        "{who}/{file}",
        "{who}/du3/src/{file}",
        "{who} X_{n}_assignsubmission_file_/{file}",
        "{who} X_{n}_assignsubmission_file_{file}",
        "{who}_{n}_10{n}{size}_{file}",
    ],
)
def test_each_student_gets_their_own_helper(tmp_path, place):
    own = {
        "du3.py": USES_DIE,
        "kostka.py": DIE + "  # {who}",
        "plot.py": "",
        "run.py": "import du3",
    }
    files = {
        place.format(who=who, n=n, size=len(file), file=file): code.replace("{who}", who)
        for n, who in enumerate(["adam", "eva"], start=1)
        for file, code in own.items()
    }
    lay_out(tmp_path, files)
    found = collect([tmp_path])
    assert [each.modules for each in found.submissions] == [
        {"kostka.py": f"{DIE}  # {who}".encode()} for who in ("adam", "eva")
    ]
    assert len(found.skipped) == 6


def test_a_package_and_a_file_that_only_gathers_the_functions(tmp_path):
    home = "A B_1_assignsubmission_file"
    files = {"b_du3.py": "from hra.vse import *", "hra/vse.py": f"from .kostka import *\n{CORRECT}"}
    files = {f"{home}/{name}": code for name, code in (files | {"hra/kostka.py": DIE}).items()}
    assert modules(tmp_path, files) == {f"{home}/b_du3.py": {"hra/vse.py", "hra/kostka.py"}}


@pytest.mark.parametrize(
    ("module", "others"),
    [
        ("kral_du3", {"kral_du3.py": CORRECT}),
        ("kral_du3", {"kral_du3.py": DIE}),
        ("kral", {"kral.py": CORRECT}),
        ("kral", {"kral.py": DIE, "mala.py": CORRECT}),
        ("kral.du3", {"kral/du3.py": CORRECT}),
        ("kral.kostka", {"kral/du3.py": USES_DIE, "kral/kostka.py": DIE}),
        ("kostka", {"kostka.py": DIE, "kral_du3.py": USES_DIE}),
        ("random", {"random.py": DIE}),
    ],
)
def test_a_classmates_file_is_never_a_helper(tmp_path, module, others):
    found = modules(tmp_path, {"novak_du3.py": f"import {module}\n{CORRECT}", **others})
    assert found["novak_du3.py"] == set()
    assert found.keys() >= {name for name in others if "kostka" not in name}


@pytest.mark.parametrize("name", ["kral_du3", "kral"])
def test_nor_when_one_file_is_checked(tmp_path, monkeypatch, name):
    examined = grade_by_comments(monkeypatch)
    lay_out(tmp_path, {"novak_du3.py": f"from {name} import *", f"{name}.py": CORRECT})
    snakes.check(tmp_path / "novak_du3.py")
    assert len(snakes.check_class(tmp_path / "novak_du3.py")) == 1
    assert [program.modules for program in examined] == [{}, {}]


def test_nor_is_an_unfinished_file_that_the_roster_gives_to_a_classmate(tmp_path):
    lay_out(tmp_path, {"list.csv": "Name\nKostka\nNovák"})
    files = {"novak_du3.py": USES_DIE, "kostka.py": DIE}
    found = modules(tmp_path, files, roster=read_roster(tmp_path / "list.csv"))
    assert found == {"kostka.py": set(), "novak_du3.py": set()}


def test_a_helper_in_a_students_own_folder_may_be_called_like_a_classmate(tmp_path):
    lay_out(tmp_path, {"list.csv": "Name\nKostka\nNovák"})
    files = {"novak/du3.py": USES_DIE, "novak/kostka.py": DIE}
    found = modules(tmp_path, files, roster=read_roster(tmp_path / "list.csv"))
    assert found == {"novak/du3.py": {"kostka.py"}}


def test_with_no_functions_to_look_for_every_file_is_a_hand_in_unless_its_student_imports_it(
    tmp_path,
):
    files = {"adam/pig.py": "import odds", "adam/odds.py": "", "eva.py": "import ivo", "ivo.py": ""}
    lay_out(tmp_path, files)
    found = collecting.collect([tmp_path]).submissions
    assert {each.author.name: set(each.modules) for each in found} == {
        "adam": {"odds.py"},
        "eva": set(),
        "ivo": set(),
    }
