"""With a roster, the layout does not matter."""

import csv
import io
import pickle
import random
import re
import unicodedata

import pytest

import snakes
from grading.hand_ins import DOWNLOADS, collect, grade_by_comments, lay_out, zipped
from snakes.submissions.roster import read_roster

TABLE = [
    ["UČO", "Příjmení", "Jméno", "E-mail", "Skupina", "Body"],
    ["540101", "Vzorová", "Šárka", "xvzor@example.org", "10", "1"],
    ["540102", "Novák", "Jan", "novak@example.org", "10", "2"],
    ["540103", "Novák", "Petr", "petr.novak@example.org", "10", "3"],
    ["540104", "Nová", "Anna Marie", "xnova1@example.org", "11", "2026"],
    ["540105", "Král", "Ivo", "xnova@example.org", "12", "4,5"],
]
# The headings and extra rows are those that the systems' exporters write.
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address",\
"Assignment: DU3 (Real)","Course total (Real)","Last downloaded from this course"
Student,Pokusný,,,,a1@example.org,-,-,1799700000
Student,Testový,103,,,b2@example.org,4.00,4.00,1799700000
Studentka,Vzorová,,,,c3@example.org,-,-,1799700001
Studentka,Zkušební,,,,d4@example.org,-,-,1799700001
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,DU3 (2071),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,5.00,(read only)
"Pokusný, Student",34,,xpok,Seminar 1,,
"Ukázková, Studentka",2071,,xuka,Seminar 1,,
"Vzorová, Studentka",31,,xvzor,Seminar 1,,
"Zkušební, Student",35,,xzkus,Seminar 1,,
"Zkušební, Student",33,,xzkus2,Seminar 1,,
"Student, Test",99,,0f3c1b5e7a9d2c4e6f8a0b1c3d5e7f9a1b2c3d4e,Seminar 1,,
"""


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


@pytest.fixture
def check(tmp_path, monkeypatch):
    def check(files, roster=None, **options):
        lay_out(tmp_path, {"roster.csv": as_csv(TABLE) if roster is None else roster})
        if isinstance(files, list):
            lay_out(tmp_path, {"class.zip": zipped(dict.fromkeys(files, ""))})
            files = "class.zip"
        return snakes.check_class(files, roster="roster.csv", **options)

    grade_by_comments(monkeypatch)
    monkeypatch.chdir(tmp_path)
    return check


def owners(marks, heading="UČO"):
    return {r.file: r.roster and r.roster[heading] for r in marks if r.file}


@pytest.fixture
def vault(check):
    roster = (DOWNLOADS / "roster.csv").read_bytes()
    return lambda **options: check(DOWNLOADS / "vault.zip", roster, **options)


def test_a_vault(vault):
    marks = vault()
    assert [(r.roster and r.roster["UČO"], r.student, r.file, r.points) for r in marks] == [
        ("540101", "Vzorová Studentka", "540101-Vzorova_Studentka-vzorova_du3.py", 5),
        ("540102", "Zkušební Student", "Zkusebni_Student_540102_prijmeni_du3.py", 5),
        ("540103", "Zkušební Žák", "540103/zkusebni_du3.py", 5),
        ("540104", "Pokusný Student", "", None),
        (None, "cizi", "cizi_du3.py", 5),
    ]
    assert [(item["reason"], item["files"]) for item in marks.attention] == [
        ("not-on-roster", ["cizi_du3.py"]),
        ("no-hand-in", []),
    ]
    assert "Pokusný Student (540104)" in marks.attention[1]["message"]
    assert repr(marks[3]).startswith("Pokusný Student: nothing was handed in")
    assert marks.columns()["Skupina"] == ["10", "10", "10", "10", ""]
    assert marks.mistakes == []


@pytest.mark.parametrize("name", ["540101", "vzorova", "STUDENTKA Vzorová", "Studentka"])
def test_a_student_is_found_by_any_cell_that_is_theirs_alone(vault, name):
    marks = vault(overrides={name: {"adjust": -1}})
    assert [report.points for report in marks] == [4, 5, 5, None, 5]
    assert pickle.loads(pickle.dumps(marks))[name] == marks[name] == marks[0]


@pytest.mark.parametrize("name", ["zkusebni", "Zkušební", "student"])
def test_a_cell_that_is_shared_finds_nobody(vault, name):
    with pytest.raises(ValueError, match=r'2 students. Say which you mean: \["Zkušební Student"\]'):
        vault(overrides={name: {"adjust": -1}})
    with pytest.raises(KeyError, match="Say which you mean"):
        vault()[name]


def test_ignoring_a_file_leaves_its_student_a_row_but_ignoring_the_student_does_not(vault):
    names = ("540103/zkusebni_du3.py", "540102", "540104", "cizi")
    marks = vault(overrides={name: {"ignore": True} for name in names})
    assert [(r.roster["UČO"], r.points) for r in marks] == [("540101", 5), ("540103", None)]
    assert len(marks.skipped) == 4


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("a/b/uco540103/c/du3.py", "540103"),
        ("vzorova_540102_du3.py", None),
        ("540102-Novak_Jan-vzorova_du3.py", "540102"),
        ("549999_Kral_Ivo_du3.py", None),
        ("kral_josef_du3.py", None),
        ("novak_du3.py", None),
        ("sarka_du3.py", None),
        ("xcizi_kral_ivo_du3.py", None),
        ("kralota_77_2071_kral_du3.py", None),
        ("Ivo Král Mladší_7_assignsubmission_file/du3.py", None),
        ("540102/vzorova_du3.py", "540102"),
        ("XVZOR/du3.py", "540101"),
        ("xvzor@example.org/du3.py", "540101"),
        ("xnova1/du3.py", "540104"),
        ("xnova/du3.py", "540105"),
        ("novak/du3.py", "540102"),
        ("NOVAK_Petr_du3.py", "540103"),
        ("Petr/novak_du3.py", "540103"),
        ("novakpetr.py", "540103"),
        ("kraldu3.py", "540105"),
        ("Anna Nová/du3.py", "540104"),
        ("odevzdani_vzorova_hotovo.py", "540101"),
        ("sarka/du3.py", "540101"),
        ("kral/Jan Novák/du3.py", "540105"),
        ("Bc. Ivo Král, Ph.D._7_assignsubmission_file/du3.py", "540105"),
        ("540101.pdf", "540101"),
        ("540101.zip", "540101"),
        ("Ivo Král_540101_assignsubmission_file_/vzorova_du3.py", "540105"),
        ("Ota Cizí_7_assignsubmission_file_/540101.py", "540101"),
        ("Ota Cizí_540101_assignsubmission_file_/du3.py", None),
        ("Ota Král_7_assignsubmission_file_/kral_du3.py", None),
        ("Ota Král/du3.py", None),
        ("kral_petr_du3.py", None),
        ("cizi_ivo_du3.py", None),
        ("kralova_du3.py", None),
        ("5401012.py", None),
        ("11/2026/3/du3.py", None),
        ("540101_540102_du3.py", None),
        ("kral_vzorova_du3.py", None),
    ],
)
def test_whose_a_path_is(check, path, student):
    assert owners(check([path, "zz_du3.py"]))[path] == student


def test_a_tie_is_never_guessed_and_the_roster_can_end_it(check):
    table = [row[:3] for row in TABLE]
    marks = check(["novak_du3.py"], as_csv(table))
    assert owners(marks) == {"novak_du3.py": None}
    assert "may be from Novák Jan or Novák Petr" in marks.attention[0]["message"]
    table[0].append("file")
    table[3].append("novak_du3.py")
    assert owners(check(["novak_du3.py"], as_csv(table))) == {"novak_du3.py": "540103"}


@pytest.mark.parametrize(
    ("path", "other"),
    [
        ("cizi/Users/sarka/du3.py", "cizi"),
        ("540102/vzorova_du3.py", "vzorova"),
        ("Ota Cizí_7_assignsubmission_file_/540101.py", "Ota Cizí"),
        ("Participant_7_assignsubmission_file_/kral_du3.py", None),
        ("Ivo Král_7_assignsubmission_file_/vzorova_du3.py", "vzorova"),
        ("DU3_xkral_attempt_2026-11-06-21-14-05_kral_du3.py", None),
        ("540101-Vzorova_Sarka-hotovo.py", None),
        ("kral_du3_oprava (2).py", None),
    ],
)
def test_a_path_that_speaks_against_its_student_is_flagged(check, path, other):
    attention = check([path, "zz/du3.py"]).attention
    messages = [item["message"] for item in attention if item["reason"] == "unsure-student"]
    assert [message.split("`")[1] for message in messages] == ([other] if other else [])


@pytest.mark.parametrize(
    "path", ["540102/du3.py", "cizi/du3.py", "Jan Novák_7_assignsubmission_file_/du3.py"]
)
def test_a_file_that_the_roster_lists_is_that_students_whatever_its_path_says(check, path):
    table = [[*TABLE[0], "file"], [*TABLE[1], path], *TABLE[2:]]
    marks = check([path, "kral/du3.py"], as_csv(table))
    assert owners(marks) == {path: "540101", "kral/du3.py": "540105"}
    assert {item["reason"] for item in marks.attention} == {"no-hand-in"}


def test_a_login_that_is_a_surname_says_no_more_than_the_surname(check):
    files = ["Eva Malá/kral_du3.py", "Ota Král_7_assignsubmission_file_/du3.py", "kral.py"]
    marks = check(files, "Login;Name\nkral;Král, Ivo\nxmala;Malá, Eva")
    assert owners(marks, "Login") == dict(zip(files, ["xmala", None, "kral"], strict=True))


def test_a_number_that_looks_like_a_date(check):
    assert owners(check(["20231101.py"], "UČO\n20231101")) == {"20231101.py": "20231101"}


def test_a_folder_of_several_students_work_is_not_their_tutors_namesakes(check):
    files = [f"Ivo Král/{name}_du3.py" for name in ("cizi", "nova", "vzorova")]
    assert owners(check(files)) == dict(zip(files, [None, "540104", "540101"], strict=True))


def test_one_late_students_folder(check, tmp_path):
    lay_out(tmp_path, {"540103/du3.py": ""})
    assert owners(check("540103")) == owners(check("540103/du3.py")) == {"du3.py": "540103"}


def test_a_moodle_gradebook(check):
    marks = check(DOWNLOADS / "moodle.zip", MOODLE)
    assert [r.file.partition("_")[0] for r in marks] == [r.student for r in marks]
    assert (len(marks), marks["c3"].roster["Last name"]) == (4, "Vzorová")


def test_a_moodle_worksheet_tells_namesakes_apart(check):
    roster = 'Identifier,"Full name",Status\nParticipant 12,A B,Late\nParticipant 13,A B,Draft'
    for name in ("A B", "Participant"):
        files = [f"{name}_{number}_assignsubmission_file_/du3.py" for number in (12, 13)]
        assert [(r.student, r.file) for r in check(files, roster)] == [
            ("A B (Participant 12)", files[0]),
            ("A B (Participant 13)", files[1]),
        ]


def test_a_canvas_gradebook(check):
    marks = check(DOWNLOADS / "canvas_text.zip", CANVAS)
    assert [(report.roster["ID"], report.file) for report in marks] == [
        ("34", "pokusnystudent_LATE_34_link.html"),
        ("2071", "anon_Xk3pQ_2075_ukazkova_du3.py"),
        ("31", "vzorovastudentka_31_2071_vzorova_du3.py"),
        ("35", ""),
        ("33", "zkusebnistudent_33_text.html"),
    ]


@pytest.mark.parametrize(
    "roster",
    [
        "Kennung;Familie;Rufname;Wohnort\n540101;Král;Ivo;Vzorová\n540102;Vzorová;Eva;Brno",
        "Name\nKrál, Ivo\nVzorová, Eva",
        "Kdo\nBc. Ivo Král\nEva Vzorová",
        "konto\nkral\nvzorova",
        'Name;Note\nIvo Král;"a, b\nc, d\ne, f\ng, h\ni, j"\nEva Vzorová;',
        "ID;Name;Group\n1;Ivo Král;a\n2;Eva Vzorová;a\n1;Ivo Král;b",
        "Předmět:;IB113\nJméno;Login\nIvo Král;a1\nEva Vzorová;b2",
        "#,Student\n1,Ivo Král\n2,Eva Vzorová",
    ],
)
def test_columns_are_known_by_their_cells(check, roster):
    files = ["kral_du3.py", "vzorova_du3 (1).py"]
    assert [report.file for report in check(files, roster)] == files


@pytest.mark.parametrize("cell", ["0540101", "540 101", "540,101", "540101.0", "#540101"])
def test_a_number_as_a_spreadsheet_shows_it(check, cell):
    assert owners(check(["540101.py"], f"UČO;Group\n{cell};1")) == {"540101.py": cell}


def test_what_is_valid_utf_8_is_read_so(check):
    marks = check(["kral_du3.py"], "Student\nToma ✅ 👨\u200d🔬\nEva Malá\nIvo Král\n")
    assert [report.student for report in marks][1:] == ["Eva Malá", "Ivo Král"]


def test_a_name_that_is_there_whole_and_in_parts_is_given_once(check):
    [report] = check(["kral_du3.py"], "Full name,First name,Surname\nIvo Král,Ivo,Král")
    assert report.student == "Ivo Král"


def test_every_row_is_a_student_or_is_listed(check):
    rows = "Seminář\nJméno;Příjmení;ID\nMax;Král;11\nTotal;Malá;12\nMax;Král;11\n;;-\nCelkem;;"
    marks = check(["kral_du3.py"], rows)
    assert [report.student for report in marks] == ["Max Král", "Total Malá", "Celkem"]
    assert [item["file"] for item in marks.skipped] == [
        f"roster.csv, line {place}" for place in ("1 (Seminář)", "5 (Max)", "6 (-)")
    ]
    skipped = check(DOWNLOADS / "canvas.zip", CANVAS).skipped
    assert [item["reason"] for item in skipped] == ["a row that Canvas adds"] * 3


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1252", "Françoise Lefèvre"), ("cp1250", "Šárka Příkladová"), ("cp1251", "Иван Петров")],
)
def test_a_roster_in_a_code_page(check, encoding, name):
    [report] = check([f"{name}/du3.py"], f"ID;Name\r\n540101;{name}\r\n".encode(encoding))
    assert report.student == name


@pytest.mark.parametrize("file", ["roster.xlsx", "roster.ods"])
def test_a_workbook_has_the_same_students_as_its_csv(file):
    book, text = read_roster(DOWNLOADS / file), read_roster(DOWNLOADS / "roster.csv")
    assert book.students == text.students
    assert [place for place, _ in book.left_out] == [f"{file}, sheet Loni"]


def test_an_example_name_that_most_have_kept_identifies_nobody(check):
    files = [f"login{number}/kral_du3.py" for number in range(3)]
    assert owners(check(files)) == dict.fromkeys(files)


def test_a_strangers_file_does_not_join_a_students_own(check):
    files = ["Ivo Král_1_assignsubmission_file/du3.py", "Ota Cizí_2_assignsubmission_file/kral.py"]
    assert owners(check(files)) == dict(zip(files, ["540105", None], strict=True))


def test_two_accounts_of_one_name_are_not_one_student(check):
    files = [f"Ivo Král_{number}_assignsubmission_file/du3.py" for number in (1, 2)]
    assert owners(check(files)) == dict.fromkeys(files)


def test_a_classmates_file_in_a_students_folder_goes_to_neither(check):
    files = ["kral/kral_du3.py", "kral/vzorova_du3.py", "xnova1/du3.py", "540102/du3.py"]
    assert owners(check(files)) == dict(
        zip(files, ["540105", None, "540104", "540102"], strict=True)
    )


def test_a_groups_number_is_not_a_participants(check):
    roster = 'Identifier,"Full name",Status\nParticipant 12,A B,Late'
    file = "Rakety_12_assignsubmission_file/b_du3.py"
    assert owners(check([file], roster), "Identifier") == {file: None}


def test_a_file_cell_that_fits_several_files_or_an_uploaders_bare_one_takes_none(check):
    table = as_csv([[*TABLE[0], "file"], [*TABLE[1], "du3.py"], *TABLE[2:]])
    files = ["Ivo Král_1_assignsubmission_file/du3.py", "Jan Novák_2_assignsubmission_file/du3.py"]
    marks = check(files, table)
    assert owners(marks) == dict(zip(files, ["540105", "540102"], strict=True))
    assert "`du3.py` fits several files" in marks.attention[0]["message"]
    assert owners(check(files[:1], table)) == {files[0]: None}


def test_a_rows_number_is_no_name_for_its_student(check):
    marks = check(["1/du3.py"], "Číslo;Příjmení\n1;Král\n2;Malá", overrides={"2": {"points": 1}})
    assert [(report.student_key, report.points) for report in marks[:2]] == [
        ("Král", None),
        ("Malá", None),
    ]


def spelt(rng):
    """`TABLE`, as some program or person would save it."""
    order = rng.sample(range(len(TABLE[0])), len(TABLE[0]))
    pad, more = rng.choice(["", " ", "\xa0"]), [""] * rng.randrange(3)
    rows = [[f"{pad}{row[column]}{pad}" for column in order] + more for row in TABLE]
    for _ in range(rng.randrange(3)):
        rows.insert(rng.randrange(len(rows) + 1), rng.choice([[], [""] * 6]))
    title = rng.choice([[], [["Seminář 10, podzim"]], [["Staženo", "1. 2. 2027", "", "", "", ""]]])
    delimiter = rng.choice(",;\t")
    text = rng.choice(["", f"sep={delimiter}\r\n"]) + as_csv(
        title + rows,
        delimiter=delimiter,
        lineterminator=rng.choice(["\n", "\r\n", "\r"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1250"])
    form = "NFC" if encoding == "cp1250" else rng.choice(["NFC", "NFD"])
    return unicodedata.normalize(form, text).encode(encoding)


def test_a_roster_spelt_in_any_way_has_the_same_students(tmp_path):
    rng = random.Random(20)
    for _ in range(150):
        lay_out(tmp_path, {"roster.csv": (content := spelt(rng))})
        students = read_roster(tmp_path / "roster.csv").students
        assert [(s.author.roster, set(s.ids), s.surname) for s in students] == [
            (dict(zip(TABLE[0], row, strict=True)), {row[0], row[3]}, row[1]) for row in TABLE[1:]
        ], content


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("ID,Name\n", "no student under its headings"),
        ("540101,Král\n540102,Nová", "line 1 is a student"),
        ("Král;Ivo\nNová;Eva", "line 1 is a student"),
        ("xkral1\nxnova\nxmala2", "line 1 is a student"),
        ('ID,Name\n1,"Král\n2,Nová\n', "line 2 has a quote out of place"),
        ("ID,Name\n1,Král\n2,Nová,Eva\n3,Malá", "line 3 has 3 cells, but there are 2 headings"),
        ("Group,Points\n1,5\n1,4", "no column of Group, Points has"),
        (zipped({"xl/workbook.xml": ""}), "it is no workbook"),
        ("ID;Name\n5,40101E+11;Král", "shortened a number to 5,40101E+11"),
        (bytes(range(256)), "it is not text"),
    ],
    ids=range(11),
)
def test_a_roster_that_cannot_be_read_says_why_before_any_grading(
    check, monkeypatch, content, cause
):
    monkeypatch.delattr("snakes.grading.api.grade_all")
    with pytest.raises(ValueError, match=rf"^roster\.csv cannot be read.*{re.escape(cause)}"):
        check(["a_du3.py"], content)


def test_no_report_replaces_the_roster(check):
    with pytest.raises(ValueError, match="is your roster"):
        check(["a_du3.py"]).save(csv="roster.csv")


@pytest.mark.parametrize(
    "names", [["Martin Novák", "Jan Král", "Eva Malá"], ["Novák Martin", "Král Jan", "Malá Eva"]]
)
def test_a_strangers_surname_is_not_taken_for_a_given_name_in_a_single_column(tmp_path, names):
    files = {f"class/{name}_du3.py": "" for name in ("martin", "kral", "mala")}
    lay_out(tmp_path, files | {"list.csv": "\n".join(["Name", *names])})
    found = collect([tmp_path / "class"], roster=read_roster(tmp_path / "list.csv")).submissions
    assert [each.name for each in found if each.author.roster] == ["", "kral_du3.py", "mala_du3.py"]
