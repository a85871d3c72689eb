"""The marks and the feedback go back to the course system."""

import csv
import functools
import json
import pickle
import re
import zipfile
from pathlib import Path

import pytest

import snakes
from grading import course_systems
from grading.hand_ins import DOWNLOADS, grade_by_comments, lay_out, zipped
from snakes.grading.examination import Program, examine_all
from snakes.grading.gradebook import marking
from snakes.grading.messages.language import get_language

EXPECTED = json.loads((DOWNLOADS / "classes/expected.json").read_text("utf-8"))
WORKSHEET = """\
\ufeffIdentifikátor,"Celý název",Stav,Známka,"Maximální známka","Známku lze změnit",\
"Poslední změna (hodnocení)",Komentář
Účastník11,"Eva Vzorová",Odesláno,,"5,00",Ano,-," -a, b;
c"
Účastník12,"Jan Novák",Odesláno,"1,00","5,00",Ano,"pondělí, 11. ledna 2027, 9.00",
Účastník13,"Jan Novák",Odesláno,,"5,00",Ano,-,
Účastník14,"Ivo Král",Neodevzdáno,"3,00","5,00",Ano,-,
"""
MOODLE = {
    "Eva Vzorová_11_assignsubmission_file/du3.py": "# turn: other",
    "Jan Novák_12_assignsubmission_file_vzorova_du3.py": "",
    "Jan Novák_13_assignsubmission_file_/novak_du3.py": "# turn: other\n# print_board: other",
}
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,DU2 (70),DU3 (71),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,100.00,5.00,(read only)
"Novák, Jan",31,,xnov,"Seminar 1, 2",,80,,80
"Novák, Jan",32,,xnov2,Seminar 1,,70,,70
"Král, Ivo",33,,xkral,Seminar 1,,60,2,60
"Student, Test",99,,0f3c1b5e7a9d2c4e6f8a0b1c3d5e7f9a1b2c3d4e,Seminar 1,,,,
"""
CANVAS = {"novakjan_31_2071_kral_du3.py": "# turn: other", "novakjan_LATE_32_2072_1_2_du3.py": ""}


@pytest.fixture
def check(tmp_path, monkeypatch):
    def check(files, roster=None, **options):
        lay_out(tmp_path, {"class.zip": zipped(files), "list.csv": roster or ""})
        return snakes.check_class("class.zip", roster=roster and "list.csv", **options)

    grade_by_comments(monkeypatch)
    monkeypatch.chdir(tmp_path)
    return check


def table(path, delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


@functools.cache
def examined(content):
    return examine_all([Program(content)], get_language("en"))[0]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_classes(run, tmp_path, monkeypatch, name):
    # They share three solutions, and the real grader sees each once.
    monkeypatch.setattr(marking, "examine_all", lambda all, _: [examined(p.content) for p in all])
    folder, upload = DOWNLOADS / "classes" / name, tmp_path / "upload.csv"
    run("check", folder / "download.zip", "--roster", folder / "roster.csv", "--upload", upload)
    headings, *rows = table(upload, "," if name == "worksheet" else ";")
    certain = {
        who: points for who, points in EXPECTED[name]["points"].items() if points is not None
    }
    assert {row[headings.index("ID")]: float(row[-1]) for row in rows} == certain


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_moodle_takes_its_worksheet_back_though_excel_has_saved_it(check, capsys, delimiter):
    lay_out(Path(), {"moodle.csv": WORKSHEET})
    rows = table("moodle.csv")
    with open("saved.csv", "w", encoding="cp1250", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([*rows, ["Celkem"]])
    marks = check(MOODLE, Path("saved.csv").read_bytes(), overrides={"eva": {"adjust": 0.5}})
    marks.save(upload="upload.csv", column="známka", decimal_comma=True)
    headings = ("Identifikátor", "Známka", "Poslední změna (hodnocení)")
    grades = course_systems.moodle_grades(Path("upload.csv").read_bytes(), headings, "Účastník", 5)
    assert grades == {11: 4.5, 12: 5, 13: 3}
    assert [row[:3] + row[4:] for row in table("upload.csv")] == [r[:3] + r[4:] for r in rows[:4]]
    assert capsys.readouterr().out == "Left out of upload.csv, no hand-in: Ivo Král; Celkem\n"


@pytest.mark.parametrize(("column", "heading"), [("DU3", "DU3 (71)"), (None, "points")])
def test_canvas_gets_one_assignment_and_only_the_certain_marks(check, column, heading):
    check(CANVAS, GRADEBOOK).save(upload="upload.csv", column=column)
    imported = course_systems.canvas_grades(Path("upload.csv").read_bytes())
    assert imported == {heading: (5, {"31": 4, "32": 5})}


@pytest.mark.parametrize(
    ("roster", "column", "cause"),
    [
        (WORKSHEET.replace("5,00", "100,00"), "Známka", "maximum as 100,00.*worth 5.*--points"),
        (WORKSHEET.replace("5,00", "100,00").replace("Maximální", "Největší"), "Známka", "as 100"),
        (GRADEBOOK, "DU2", "maximum as 100.00"),
        ("Name;DU3 (max. 10)\nKrál;", "DU3", "maximum as 10"),
        ("Name;Body;Maximum\nKrál;;10", "Body", "maximum as 10"),
        (GRADEBOOK, "Current", "takes no points"),
        (GRADEBOOK, "DU", r"fits 2. Choose from: DU2 \(70\), DU3 \(71\)$"),
        (GRADEBOOK, "DU4", "fits none. Choose from: Student, ID"),
        (GRADEBOOK, "ID", "says who the students are"),
    ],
    ids=range(9),
)
def test_a_wrong_column_or_maximum_is_refused_before_any_grading(
    run, tmp_path, monkeypatch, roster, column, cause
):
    programs = grade_by_comments(monkeypatch)
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, {"kral_du3.py": "", "list.csv": roster})
    status, _, errors = run("check", ".", "--roster=list.csv", "--upload=u.csv", "--column", column)
    assert (status, programs, Path("u.csv").exists()) == (2, [], False)
    assert re.search(cause, errors), errors


def test_the_points_may_be_set_to_the_rosters_maximum(check):
    check(CANVAS, GRADEBOOK, points={"turn": 96}).save(upload="upload.csv", column="DU2")
    imported = course_systems.canvas_grades(Path("upload.csv").read_bytes())
    assert imported == {"DU2 (70)": (100, {"31": 4, "32": 100})}


def test_whoever_is_left_out_is_listed_with_the_reason(check, capsys):
    students = [
        "Malá;Eva",
        "Novák;Jan",
        "Novák;Petr",
        "Král;Ivo",
        "Tichý;Ota",
        "Veselá;Ida",
        "Černá;A",
    ]
    files = {"mala_du3.docx": "", "novak_jan_du3.py": "", "novak_du3.py": "# turn: other"}
    files |= {"vesela_du3.py": "", "vesela_du3 (1).py": "# turn: other"}
    overrides = {"tichy": {"ignore": True}, "vesela": {"points": 4.5}, "cerna": {"points": 0}}
    check(files, "\n".join(["Příjmení;Jméno", *students]), overrides=overrides).save(upload="u.csv")
    assert table("u.csv", ";")[1:] == [["Veselá", "Ida", "4,5"], ["Černá", "A", "0"]]
    assert capsys.readouterr().out.replace("Left out of u.csv, ", "").splitlines() == [
        "a file that was not graded: Malá Eva",
        "several files with different points: Novák Jan",
        "only a file that may be another's: Novák Petr",
        "no hand-in: Král Ivo",
        "ignored in your overrides: Tichý Ota",
    ]


def test_a_bonus_that_moodle_would_drop_in_silence_is_listed(check, capsys):
    check(MOODLE, WORKSHEET, overrides={"eva": {"adjust": 2}}).save(upload="u.csv", column="Známka")
    assert "over the maximum, which Moodle refuses: Eva Vzorová" in capsys.readouterr().out


def test_a_workbook_goes_back_as_csv(check):
    marks = snakes.check_class(DOWNLOADS / "vault.zip", roster=DOWNLOADS / "roster.xlsx")
    marks.save(upload="upload.csv")
    rows = table(DOWNLOADS / "roster.csv", ";")
    assert table("upload.csv") == [[*rows[0], "points"], *([*row, "5"] for row in rows[1:4])]


def files_told_of(texts):
    return {who: re.findall("Feedback on (.*):", "".join(own)) for who, own in texts.items()}


@pytest.mark.parametrize("roster", [None, WORKSHEET], ids=["no roster", "worksheet"])
def test_moodle_gives_each_student_their_own_text_and_nobody_a_groups(check, capsys, roster):
    check(MOODLE | {"Skupina A_14_assignsubmission_file/du3.py": ""}, roster).save(feedback="b.zip")
    texts = course_systems.moodle_feedback(Path("b.zip").read_bytes(), {11, 12, 13, 14})
    assert files_told_of(texts) == {n: [file] for n, file in enumerate(MOODLE, start=11)}
    assert "no course system will deliver them: Skupina A (14)" in capsys.readouterr().out


@pytest.mark.parametrize("roster", [None, GRADEBOOK], ids=["no roster", "gradebook"])
def test_canvas_gives_each_student_their_own_text(check, capsys, roster):
    check(CANVAS | {"kralivo_33_text.html": ""}, roster).save(feedback="back.zip")
    texts = course_systems.canvas_feedback(Path("back.zip").read_bytes(), {2071: 31, 2072: 32})
    assert files_told_of(texts) == {n: [file] for n, file in enumerate(CANVAS, start=31)}
    assert "(33).txt" in capsys.readouterr().out


def test_a_file_that_the_teacher_gave_to_another_does_not_go_back_to_its_uploader(check):
    file = next(iter(MOODLE))
    check(MOODLE, f"Name,file\nEva Vzorová,\nIvo Král,{file}").save(feedback="back.zip")
    assert course_systems.moodle_feedback(Path("back.zip").read_bytes(), {11}) == {}


def test_the_zip_is_never_graded_and_never_replaces_the_download(check):
    marks = check(MOODLE)
    for _ in range(2):
        snakes.check_class(".").save(feedback="back.zip")
    with zipfile.ZipFile("back.zip") as archive:
        assert (len(archive.namelist()), Path("earlier-reports").exists()) == (3, False)
    with pytest.raises(ValueError, match="was handed in"):
        marks.save(feedback="class.zip")
    with pytest.raises(ValueError, match="from a pickle"):
        pickle.loads(pickle.dumps(marks)).save(feedback="back.zip")
