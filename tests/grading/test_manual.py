"""The student's and the teacher's pages, followed as they are written."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grading.hand_ins import DOWNLOADS, lay_out, run
from grading.homework import grade, mistakes, solution
from support.process import output_of

DOCS = Path(__file__).parents[2] / "docs"
SAMPLES = Path(__file__).with_name("class")


def blocks(page, language):
    text = (DOCS / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def assert_reads(text, as_on_the_page):
    """A page may leave something out with three dots, and names no year or kind of slash."""
    text = re.sub(r"[\d-]{10}_[\d.]{8}", "2027-01-12_21.40.05", text).replace("\\", "/")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(as_on_the_page, text, flags), text


@pytest.mark.parametrize("page", ["students.md", "students.cs.md"])
def test_a_students_first_check(page, tmp_path, monkeypatch):
    template, homework, script, replay, with_dice, _ = blocks(page, "python")
    [report, side_by_side], [command] = blocks(page, "text"), blocks(page, "sh")
    lay_out(tmp_path, {"novak_du3.py": homework})
    monkeypatch.chdir(tmp_path)
    assert_reads(output_of(script), report)
    assert_reads(run(tmp_path, *command.split()[4:]).stdout, report)
    assert output_of(homework + replay + with_dice).startswith(f"{side_by_side}Throw total: 10")
    assert set(mistakes(grade(template)).values()) == {"not-written"}


def test_the_pytest_recipe_fails_a_wrong_file(tmp_path):
    [recipe] = blocks("homework.md", "python")
    for source, status in ((solution(), 0), ("def turn(): pass", 1)):
        lay_out(tmp_path, {"novak_du3.py": source, "test_du3.py": recipe})
        command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert result.returncode == status
    assert "There is no function `print_board" in result.stdout


def test_a_teachers_evening(tmp_path):
    def follow(transcript, folder=tmp_path):
        command, _, printed = transcript.partition("\n")
        assert_reads(run(folder, *command.split()[3:]).stdout, printed)

    first, with_a_roster, second = blocks("teachers.md", "console")
    for name in ("vault.zip", "roster.csv"):
        lay_out(tmp_path, {f"vault/{name}": (DOWNLOADS / name).read_bytes()})
    follow(with_a_roster, tmp_path / "vault")
    (tmp_path / "class").mkdir()
    for name in re.findall(r"^(c\d.*?\.i?py(?:nb)?) ", first, re.MULTILINE):
        shutil.copy(SAMPLES / name, tmp_path / "class")
    follow(first)
    lay_out(tmp_path, {"overrides.toml": blocks("teachers.md", "toml")[0]})
    shutil.copy(SAMPLES / "c01_du3.py", tmp_path / "class")
    follow(second)
    assert_reads((tmp_path / "marks.csv").read_text("utf-8-sig"), blocks("teachers.md", "csv")[0])
