"""Only what the teacher has trusted leaves the sandbox."""

import importlib.util

import pytest

import snakes
from grading.hand_ins import grade_by_comments, lay_out
from grading.homework import CORRECT

EVA, JAN = "Eva Vzorová_71_assignsubmission_file/", "Jan Zkušební_72_assignsubmission_file/"


@pytest.fixture
def examined(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, {"list.csv": "Name\nEva Vzorová\nIvo Král"})
    return grade_by_comments(monkeypatch)


def test_it_is_off_unless_asked_for_or_given_a_module(examined, run, tmp_path):
    lay_out(tmp_path, {"a_du3.py": ""})
    module = importlib.util.module_from_spec(
        importlib.util.spec_from_file_location("a", "a_du3.py")
    )
    for grade in (snakes.check, snakes.check_class):
        grade("a_du3.py")
        grade("a_du3.py", trust=True)
        with pytest.raises(TypeError, match="trust must be"):
            grade("a_du3.py", trust="no")
    run("check", "a_du3.py")
    run("check", "a_du3.py", "--trust")
    snakes.check(module)
    assert [program.trust for program in examined] == [False, True] * 3 + [True]


@pytest.mark.parametrize("roster", [None, "list.csv"])
@pytest.mark.parametrize(
    ("name", "files", "expected"),
    [
        ("vzorova", [f"{EVA}du3.py", f"{JAN}vzorova_du3.py"], [f"{EVA}du3.py"]),
        ("vzorova", [f"{JAN}vzorova_du3.py"], []),
        ("vzorova_du3.py", [f"{JAN}vzorova_du3.py"], []),
        ("vzorova", ["zkusebni/vzorova_du3.py", "kral/du3.py"], []),
        ("vzorova_du3.py", ["kral/du3.py", "zkusebni/vzorova_du3.py"], []),
        ("vzorova", ["vzorova_du3.py", "vzorova_du3 (1).py"], []),
        ("vzorova_du3.py", ["vzorova_du3.py", "vzorova_du3 (1).py"], ["vzorova_du3.py"]),
    ],
)
def test_an_override_trusts_one_certain_file(examined, tmp_path, name, files, expected, roster):
    lay_out(tmp_path / "class", {file: f"# {file}" for file in files})
    marks = snakes.check_class("class", overrides={name: {"trust": True}}, roster=roster)
    assert [each.content.decode()[2:] for each in examined if each.trust] == expected
    assert ("unused-override" in [item["reason"] for item in marks.attention]) == (not expected)


@pytest.mark.parametrize(("folder", "is_trusted"), [("", False), ("vzorova/", True)])
def test_it_does_not_reach_a_helper_that_anyone_may_have_written(
    examined, tmp_path, folder, is_trusted
):
    files = {f"{folder}vzorova_du3.py": f"import numpy\n{CORRECT}", f"{folder}numpy.py": ""}
    lay_out(tmp_path / "class", files)
    snakes.check_class("class", overrides={"vzorova": {"trust": True}})
    assert [(set(each.modules), each.trust) for each in examined] == [({"numpy.py"}, is_trusted)]
