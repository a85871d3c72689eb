"""`snakes check`, as a teacher runs it."""

import csv
import json
import re
import sys

import pytest

from grading.hand_ins import DOWNLOADS, contents, grade_by_comments, lay_out
from grading.hand_ins import run as run_apart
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


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    lay_out(folder / "class", CLASS)
    options = "--json marks.json --csv marks.csv --decimal-comma --feedback out --points turn=2.5"
    options += " --html marks.html"
    return folder, run_apart(folder, "class", *options.split())


@pytest.fixture
def check(run, tmp_path, monkeypatch):
    """The command in this process, which saves starting Python."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    return lambda *arguments: run("check", *arguments)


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
        ("a/novak_du3.py", "a", True, 6.5),
        ("b/novak_du3.py", "b", False, 5.5),
    ]
    assert document["submissions"][2]["functions"]["turn"] == {
        "verdict": "pass",
        "message": "",
        "mistake": None,
        "lines": [],
        "more": [],
        "example": None,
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
    del texts[".snakes-reports.json"]
    assert set(texts) == {"=[red]1+1.txt", "Černá.txt", "a.txt", "b.txt"}
    assert "6, 6, 1" in texts["b.txt"]
    assert "\\x1b[31m[bold]<b>=1" in texts["Černá.txt"]


def test_the_page_has_the_findings_and_the_code(marked):
    page = (marked[0] / "marks.html").read_text("utf-8")
    assert "6, 6, 1" in page
    assert "scribble.txt" in page
    assert re.search('class="blamed likeliest" title="simulate_game".*x1b', page)
    assert "[bold]&lt;b&gt;=1" in page
    assert "[bold]<b>" not in page


def test_the_submissions_are_untouched(marked):
    assert contents(marked[0] / "class") == CLASS


def test_one_file_gets_its_details_even_in_a_narrow_encoding(marked):
    result = run_apart(marked[0], "class/Černá_du3.py", PYTHONIOENCODING="ascii")
    assert result.returncode == 1
    assert "\\u010cern\\xe1_du3.py: not passed, 4 of 5 points" in result.stdout
    assert "\\x1b[31m[bold]<b>=1" in result.stdout


def test_status_0_and_a_second_run_replaces_its_own_reports(check, tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    (tmp_path / "novak_du3.py").write_text(solution())
    for points in ("1", "3"):
        options = f"--json m.json --csv m.csv --feedback . --points turn={points}"
        assert check(".", *options.split())[0] == 0
    assert "novak_du3.py,novak,yes,7," in (tmp_path / "m.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("b_du3.py", "from no_such_library import turn", "no_such_library"),
        ("b.zip", "?", "damaged"),
        ("b_du3.docx", "?", "Only a .py file"),
    ],
)
def test_status_2_when_part_of_the_class_could_not_be_graded(check, tmp_path, name, content, said):
    (tmp_path / "a_du3.py").write_text("")
    (tmp_path / name).write_text(content)
    status, printed, _ = check(".")
    assert status == 2
    assert said in printed
    assert "missing" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere", "nowhere: There is no such file in the folder {folder}"),
        ("novak_du.py --language cs", "není. Neměli jste na mysli novak_du3.py?"),
        ("novak_du.py", "Did you mean novak_du3.py?"),
        ("novak.txt", "no .py file"),
        (". --points trun=2", "must name one of"),
        (". --points turn=1,5", "turn=1.5"),
        (". --points turn=nan", "must give a number"),
        (". --language cz", "one of en, cs"),
        (". --zip-encoding czech", "cp852"),
        (". --overrides novak.txt", "novak.txt: Expected '=' after a key"),
        (". --overrides novak.toml", "novak.toml: There is no such file"),
        (". --roster novak.csv", "novak.csv: There is no such file"),
        (". --decimal-comma", "needs --csv"),
        (". --upload u.csv", "needs --roster"),
        (". --column DU3", "needs --upload"),
        (". --json novak_du3.py", "named like a submission"),
        (". --csv novak_du3.py.txt", "named like a submission"),
        (". --html novak_du3.py", "named like a submission"),
        (". --feedback .", "novak.txt was handed in"),
        (". --json same --csv same", "both"),
        (". --csv novak.txt/marks.csv", "cannot write"),
    ],
)
def test_bad_input_gets_one_line_before_any_grading(check, tmp_path, arguments, cause):
    files = {"novak_du3.py": f"open({str(tmp_path / 'ran')!r}, 'w')", "novak.txt": "Dear teacher"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    status, printed, errors = check(*arguments.split())
    assert (status, printed) == (2, "")
    [line] = errors.splitlines()
    assert cause.format(folder=tmp_path) in line
    assert contents(tmp_path) == files


def test_the_teachers_word_reaches_every_report(check, tmp_path):
    overrides = '["NOVAK"]\nthrow = 1.5\ncomment = "=Jen překlep."\n["nowak"]\nturn = 1'
    lay_out(tmp_path, {"c/novak_du3.py": "", "c/mala_du3.py": "", "mine.toml": overrides})
    options = "--overrides mine.toml --points throw=2 --json m.json --csv m.csv --feedback out"
    _, printed, _ = check("c", *options.split())
    assert ["novak_du3.py", "pass", "1.5*", *["missing"] * 4, "1.5"] in [
        line.split() for line in printed.splitlines()
    ]
    assert "=Jen překlep." in printed
    assert "Did you mean novak?" in " ".join(printed.split())
    files = contents(tmp_path)
    novak = json.loads(files["m.json"])["submissions"][1]
    assert (novak["points"], novak["max_points"]) == (1.5, 6)
    assert (novak["overrides"], novak["comment"]) == ({"get_throw_total": 1.5}, "=Jen překlep.")
    row = list(csv.DictReader(files["m.csv"].splitlines(keepends=True)))[1]
    assert (row["points"], row["overrides"]) == ("1.5", "get_throw_total = 1.5")
    assert row["comment"] == "'=Jen překlep."
    assert "Your teacher set the points for this function to 1.5" in files["out/novak.txt"]
    assert "=Jen překlep." in files["out/novak.txt"]


def test_sameness_is_for_the_teacher_alone(check, tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    status, printed, _ = check(DOWNLOADS / "canvas.zip", "--feedback", "out", "--csv", "m.csv")
    assert status == 0
    assert "same code" in printed
    assert "note" not in printed
    assert "same" not in str(contents(tmp_path))
    assert "vzorova" not in contents(tmp_path)["out/pokusnystudent (32).txt"]


@pytest.mark.skipif(sys.platform == "win32", reason="there is no such file")
def test_the_json_can_go_down_a_pipe(tmp_path):
    lay_out(tmp_path, {"novak_du3.py": ""})
    printed = run_apart(tmp_path, ".", "--json", "/dev/stdout").stdout
    assert json.JSONDecoder().raw_decode(printed)[0]["submissions"][0]["student"] == "novak"
