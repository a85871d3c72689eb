"""`snakes check`, as a teacher runs it."""

import csv
import json
import os
import subprocess
import sys

import pytest

from grading.homework import solution
from grading.parts import capped

SCRIBBLES = "open('scribble.txt', 'w').close()"
RUDE = ("    return turns", "    print('\\x1b[31m[bold]<b>=1')\n    return turns")
CLASS = {
    "a/novak_du3.py": solution(SCRIBBLES),
    "b/novak_du3.py": solution(capped(1)),
    "Černá_du3.py": solution(RUDE),
    "=[red]1+1.py": solution(),
    "zadani.pdf": "",
}


def run(folder, *arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "snakes", "check", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "80"} | environment,
        capture_output=True,
        encoding="utf-8",
    )


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    for name, source in CLASS.items():
        (folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "class" / name).write_text(source, "utf-8")
    options = "--json marks.json --csv marks.csv --decimal-comma --feedback out --points turn=2.5"
    return folder, run(folder, "class", *options.split())


def test_the_table(marked):
    _, result = marked
    assert (result.returncode, result.stderr) == (1, "")
    rows = [line.split() for line in result.stdout.splitlines()]
    assert ["b/novak_du3.py", "pass", "fail", "pass", "note", "note", "note", "5.5"] in rows
    assert ["=[red]1+1.py", "note", "pass", "pass", "pass", "pass", "pass", "6.5"] in rows
    assert "2 of 4 passed" in result.stdout
    assert "zadani.pdf: not a .py file" in result.stdout


def test_the_json(marked):
    document = json.loads((marked[0] / "marks.json").read_text())
    assert document["format"] == 1
    assert [
        (s["file"], s["student"], s["passed"], s["points"]) for s in document["submissions"]
    ] == [
        ("=[red]1+1.py", "=[red]1+1", True, 6.5),
        ("Černá_du3.py", "Černá", False, 5.5),
        ("a/novak_du3.py", "novak", True, 6.5),
        ("b/novak_du3.py", "novak", False, 5.5),
    ]
    assert document["submissions"][2]["functions"]["turn"] == {
        "verdict": "pass",
        "message": "",
        "mistake": None,
    }


def test_the_csv_is_for_excel_and_holds_no_formula(marked):
    text = (marked[0] / "marks.csv").read_text("utf-8")
    assert text.startswith("\ufefffile;student;")
    rows = list(csv.DictReader(text[1:].splitlines(keepends=True), delimiter=";"))
    assert [(row["student"], row["points"]) for row in rows[:2]] == [
        ("'=[red]1+1", "6,5"),
        ("Černá", "5,5"),
    ]


def test_each_student_gets_a_feedback_text(marked):
    texts = contents(marked[0] / "out")
    assert set(texts) == {"=[red]1+1.txt", "Černá.txt", "a_novak_du3.txt", "b_novak_du3.txt"}
    assert "6, 6, 1" in texts["b_novak_du3.txt"]
    assert "\\x1b[31m[bold]<b>=1" in texts["Černá.txt"]


def test_the_submissions_are_untouched(marked):
    assert contents(marked[0] / "class") == CLASS


def test_one_file_gets_its_details_even_in_a_narrow_encoding(marked):
    result = run(marked[0], "class/Černá_du3.py", PYTHONIOENCODING="ascii")
    assert result.returncode == 1
    assert "\\u010cern\\xe1_du3.py: not passed, 4 of 5 points" in result.stdout
    assert "\\x1b[31m[bold]<b>=1" in result.stdout


def test_status_0_and_a_second_run_replaces_its_own_reports(tmp_path):
    (tmp_path / "novak_du3.py").write_text(solution())
    for points in ("1", "3"):
        options = f"--json m.json --csv m.csv --feedback . --points turn={points}"
        assert run(tmp_path, ".", *options.split()).returncode == 0
    assert "novak_du3.py,novak,yes,7," in (tmp_path / "m.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [("b_du3.py", "import no_such_library", "'no_such_library'"), ("b.zip", "?", "damaged")],
)
def test_status_2_when_part_of_the_class_could_not_be_graded(tmp_path, name, content, said):
    (tmp_path / "a_du3.py").write_text("")
    (tmp_path / name).write_text(content)
    result = run(tmp_path, ".")
    assert result.returncode == 2
    assert said in result.stdout
    assert "missing" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere", "no file or folder nowhere"),
        ("novak.txt", "no .py file"),
        (". --points trun=2", "must name one of"),
        (". --points turn=1,5", "turn=1.5"),
        (". --points turn=nan", "must give a number"),
        (". --decimal-comma", "needs --csv"),
        (". --json novak_du3.py", "named like a submission"),
        (". --feedback .", "novak.txt was handed in"),
        (". --json same --csv same", "both"),
        (". --csv novak.txt/marks.csv", "cannot write"),
    ],
)
def test_bad_input_gets_one_line_before_any_grading(tmp_path, arguments, cause):
    files = {"novak_du3.py": f"open({str(tmp_path / 'ran')!r}, 'w')", "novak.txt": "Dear teacher"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    result = run(tmp_path, *arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert cause in line
    assert contents(tmp_path) == files
