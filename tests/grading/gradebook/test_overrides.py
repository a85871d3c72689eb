"""The teacher's last word."""

import pickle
import random
import re

import pytest

import snakes
from grading.hand_ins import DOWNLOADS, grade_by_comments, lay_out
from snakes.grading.gradebook.overrides import Override
from snakes.grading.gradebook.overrides import overruled as overrule
from snakes.grading.gradebook.points import worth_of_each

CLASS = {
    "Vzorová_du3.py": "# turn: overshoot",
    "novak_du3.py": "",
    "late/novak_du3.py": "",
    "late/v2/novak_du3 (1).py": "",
    "word_du3.docx": "",
}


@pytest.fixture
def overruled(tmp_path, monkeypatch):
    def overruled(overrides, **options):
        if not isinstance(overrides, dict):
            lay_out(tmp_path, {"mine.toml": overrides})
            overrides = "mine.toml"
        marks = snakes.check_class("class", overrides=overrides, **options)
        return {r.file: (r.points, r.comment) for r in marks if r.overrides or r.comment}

    grade_by_comments(monkeypatch)
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path / "class", CLASS)
    return overruled


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ["VZOROVÁ", "vzorova", "vzorova\u0301", "vzorová_DU3.py"])
def test_a_file_as_notepad_saves_it(overruled, encoding, name):
    text = f'["{name}"]\r\nturn = 0.5\r\nBoard = 0\r\ncomment = """\r\nJen\r\npřeklep."""'
    assert overruled(text.encode(encoding)) == {"Vzorová_du3.py": (3.5, "Jen\npřeklep.")}


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("novak_du3.py", "novak_du3.py"),
        ("late\\novak_du3.py", "late/novak_du3.py"),
        ("novak_du3 (1).py", "late/v2/novak_du3 (1).py"),
    ],
)
def test_one_of_a_students_several_files(overruled, name, file):
    assert overruled({name: {"turn": 2}}, points={"turn": 3}) == {file: (6, "")}


def test_overrides_spelt_in_any_way_give_the_same_marks(overruled):
    rng = random.Random(20)
    for _ in range(40):
        table = [
            f"{rng.choice(['board', 'Board', 'print_board'])} = {rng.choice(['0.5', '5e-1'])}",
            f"{rng.choice(['adjust', 'ADJUST'])}={rng.choice(['-1', '-1.0'])}",
            "comment = " + rng.choice(['"Dobře"', "'Dobře'", '" Dob\\u0159e"', '"""Dobře"""']),
            rng.choice(["ignore = false", "'ignore' = false"]),
        ]
        rng.shuffle(table)
        name = rng.choice(['"Vzorová"', "'vzorová'", ' " VZOROVÁ_du3.py " ', '"vzorova\u0301"'])
        share = rng.choice(["overshoot = 0.25", '"Overshoot" = +0.250'])
        if rng.random() < 0.3:
            lines = [f"{name} = {{ {', '.join(table)} }}", f"'*'.{share}"]
        else:
            lines = rng.choice(
                [[f"[{name}]", *table, '["*"]', share], ["['*']", share, f"[{name}]", *table]]
            )
        text = rng.choice(["\n", "\r\n", "  # proč\n\n\t"]).join(lines)
        content = text.encode(rng.choice(["utf-8", "utf-8-sig"]))
        assert overruled(content) == {"Vzorová_du3.py": (3 + 0.5 + 0.25 - 1, "Dobře")}, text


@pytest.mark.parametrize(
    ("adjust", "points", "said"), [(-0.5, 3.5, "took 0.5"), (2, 6, "added 2"), (-9, 0, "took 9")]
)
def test_an_adjustment_is_added_to_the_total_and_the_student_is_told(
    overruled, adjust, points, said
):
    report = snakes.check_class("class", overrides={"vzorová": {"adjust": adjust}})["vzorová"]
    assert (report.points, report.adjust) == (points, adjust)
    assert f"Your teacher {said} " in repr(report)


def test_an_ignored_file_is_skipped_and_leaves_its_students_name_to_the_other(overruled):
    ignored = {"novak_du3.py": {"ignore": True}, "novak_du3 (1).py": {"ignore": True}}
    ignored |= {"word": {"ignore": True, "comment": "Left the course."}}
    marks = snakes.check_class("class", overrides=ignored | {"novak": {"adjust": 1}})
    assert {r.file: r.points for r in marks} == {"Vzorová_du3.py": 4, "late/novak_du3.py": 6}
    assert marks.attention == []
    assert {item["file"]: item["reason"] for item in marks.skipped} == {
        "novak_du3.py": "ignored in your overrides",
        "late/v2/novak_du3 (1).py": "ignored in your overrides",
        "word_du3.docx": "ignored in your overrides. Left the course",
    }


def test_a_class_with_everything_ignored_is_empty(overruled):
    marks = snakes.check_class("class/word_du3.docx", overrides={"word": {"ignore": True}})
    marks.save(csv="marks.csv", html="marks.html", feedback="out")
    assert "0 of 0 passed" in repr(marks)


@pytest.mark.parametrize(
    ("shares", "own", "points"),
    [
        ({"overshoot": 1, "second-throw": 0.25}, {}, 0.5),
        ({"overshoot": 0.5, "second-throw": 1}, {}, 1),
        ({"overshoot": 1}, {}, 0),
        ({"overshoot": 1, "second-throw": 1}, {"turn": 0.1}, 0.1),
    ],
)
def test_the_lowest_share_counts_unless_the_student_has_an_override(shares, own, points):
    more = (snakes.Finding("fail", mistake="second-throw"),)
    turn = snakes.Finding("fail", mistake="overshoot", more=more)
    report = snakes.Report("a.py", "a", False, 0, snakes.Finding("pass"), {"turn": turn})
    worth = worth_of_each({"turn": 2})
    assert overrule(report, Override(points=own), shares, worth).points == points


def test_an_override_that_has_outlived_its_file_is_flagged(overruled, tmp_path):
    def flags():
        marks = snakes.check_class("class", overrides={"vzorová": {"turn": 0.5, "game": 1}})
        return [item for item in marks.attention if item["reason"] == "override-lowers"]

    assert flags() == []
    lay_out(tmp_path, {"class/Vzorová_du3.py": ""})
    [item] = flags()
    assert item["files"] == ["Vzorová_du3.py"]
    assert "lowers turn to 0.5 of 1, though" in item["message"]


@pytest.mark.parametrize("language", ["en", "cs"])
def test_no_report_with_all_its_points_says_that_it_failed(overruled, tmp_path, language):
    lay_out(tmp_path, {"class/demo_du3.py": "# module: runs-on-import"})
    marks = snakes.check_class("class", overrides={"*": {"overshoot": 1}}, language=language)
    score = {"en": "5 of 5 points", "cs": "5 bodů z možných 5"}[language]
    for name in ("demo", "Vzorová"):
        assert repr(marks[name]).splitlines()[0] == f"{name}_du3.py: {score}"


def test_a_report_is_found_by_the_names_of_the_overrides(overruled):
    marks = snakes.check_class("class")
    assert marks["late\\NOVAK_du3.py"].file == "late/novak_du3.py"
    assert ("word" in marks, "nobody" in marks, marks[0] in marks) == (True, False, True)
    with pytest.raises(KeyError, match="Did you mean Vzorová"):
        marks["vzorowa"]


def test_a_total_stands_for_any_hand_in_and_for_none(overruled, tmp_path):
    lay_out(tmp_path, {"list.csv": "Name\nVzorová\nNovák\nWord\nKrál"})
    overrides = {name: {"points": 4.5} for name in ("vzorova", "novak", "word", "kral")}
    marks = snakes.check_class(
        "class", overrides=overrides | {"*": {"overshoot": 1}}, roster="list.csv"
    )
    assert [(r.points, r.overrides) for r in marks] == [(4.5, {"points": 4.5})] * 6
    assert all("Your teacher set your total to 4.5." in repr(report) for report in marks)
    assert [item["reason"] for item in marks.attention] == ["several-files"]


def test_an_adjustment_of_no_points_is_listed_and_claims_nothing(overruled):
    marks = snakes.check_class("class", overrides={"word": {"adjust": 1}})
    assert (marks["word"].points, marks["word"].adjust) == (None, 0)
    assert "added" not in repr(marks["word"])
    assert "has no total to change" in marks.attention[-1]["message"]


EVA, JAN = "Eva Vzorová_71_assignsubmission_file/", "Jan Zkušební_72_assignsubmission_file/"


@pytest.mark.parametrize("roster", [None, "list.csv"])
@pytest.mark.parametrize("name", ["vzorova", "Vzorová Eva", "Eva Vzorová (71)", f"{EVA}du3.py"])
def test_a_name_means_the_same_student_everywhere(overruled, tmp_path, name, roster):
    lay_out(tmp_path / "moodle", {f"{EVA}du3.py": "", f"{JAN}vzorova_du3.py": ""})
    lay_out(tmp_path, {"list.csv": "ID;Name\n540101;Vzorová, Eva\n540102;Zkušební, Jan"})
    marks = snakes.check_class("moodle", overrides={name: {"points": 1}}, roster=roster)
    assert [report.points for report in marks] == [1, 5]
    assert marks[name] == pickle.loads(pickle.dumps(marks))[name] == marks[0]
    marks = snakes.check_class("moodle", overrides={name: {"ignore": True}}, roster=roster)
    assert [report.file for report in marks if report.file] == [f"{JAN}vzorova_du3.py"]


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("vzorova_du3.py", [f"{EVA}du3.py", f"{JAN}vzorova_du3.py"]),
        ("vzorova", [f"{EVA}du3.py", "Ida Vzorová_73_assignsubmission_file/vzorova_du3.py"]),
        ("novak", ["novak_du3.py", "novak_petr_du3.py"]),
        ("novak", ["novakjan_1_101_novak_du3.py", "novakpetr_2_102_du3.py"]),
    ],
)
def test_a_name_that_fits_two_students_stops_all_grading(tmp_path, monkeypatch, name, files):
    examined = grade_by_comments(monkeypatch)
    lay_out(tmp_path, dict.fromkeys(files, ""))
    with pytest.raises(ValueError, match="fits 2 students") as raised:
        snakes.check_class(tmp_path, overrides={name: {"points": 1}})
    assert not examined
    marks = snakes.check_class(tmp_path)
    choices = re.findall(r'\["(.*?)"\]', str(raised.value))[1:]
    assert {marks[choice].file for choice in choices} == set(files)


def test_a_surname_finds_its_student_in_a_download_from_canvas(overruled):
    marks = snakes.check_class(DOWNLOADS / "canvas.zip", overrides={"vzorova": {"points": 1}})
    assert [(r.student, r.points) for r in marks] == [
        ("pokusnystudent", 5),
        ("vzorovastudentka", 1),
    ]


def test_a_file_that_was_not_graded_has_points_once_the_teacher_gave_them_all(overruled):
    four = {"throw": 1, "board": 1, "turn": 0.5, "game": 0}
    assert overruled({"word": four}) == {"word_du3.docx": (None, "")}
    assert overruled({"word": four | {"analyze": 1}}) == {"word_du3.docx": (3.5, "")}


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("vzorowa", "Vzorová"),
        ("nowak_du3.py", "novak"),
        ("novak_du3", "novak"),
        ("noha_du3.py", ""),
    ],
)
def test_only_a_similar_student_is_suggested(overruled, name, meant):
    message = snakes.check_class("class", overrides={name: {}}).attention[-1]["message"]
    assert message.partition(" Did you mean ")[2].rstrip("?") == meant


@pytest.mark.parametrize(
    ("typed", "shown"), [("\x1b[2J", "\\x1b[2J"), ("v\xa0po\xadřádku", "v pořádku")]
)
def test_a_comment_is_plain_text(overruled, typed, shown):
    assert overruled({"word": {"comment": typed}}) == {"word_du3.docx": (None, shown)}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('["word"]\nturn = 0,5\n', "(at line 2, column 9): turn = 0,5. Lines look like"),
        ("[vzorová]\n", "(at line 1, column 8): [vzorová]"),
        ("[word]\ncomment = „Dobře“\n", "straight quotes"),
        ('[word]\ncomment = "Open\n', 'comment = "Open'),
        ('[word]\ncomment = """Open\n[b]\nturn = 1', "may have been left open"),
        ('[word]\ncomment = """Open\n[b]\ncomment = """\nShut\n"""', "(at line 5, column 5): Shut"),
        ("[word]\ncomment = 'Open\n[b]\nturn = 1", "may have been left open"),
        ('[word]\ncomment = """\nShut"""\nturn = 0,5', "(at line 4, column 9): turn = 0,5"),
        ("[word]\n[word]\n", "line 2"),
        ('[word]\ncomment = "Dobře"'.encode("cp1250"), "line 2 is not UTF-8"),
        ("[word]".encode("utf-16"), "line 1 is not UTF-8"),
        ("turn = 1", "'turn' must be a student's name"),
        ("[word_du3.docx]\nturn = 1", "needs quotes"),
        (
            "[word]\ntrun = 1",
            '["word"] takes points, adjust, comment, ignore and trust, or must name',
        ),
        ("[word]\nturn = 5", '["word"] turn must be a number from 0 to 1, got 5'),
        ('[word]\nturn = "0,5"', "got '0,5'"),
        ("[word]\nturn = true", "got True"),
        ("[word]\nturn = nan", "got nan"),
        ('[word]\nadjust = "-1"', "adjust must be a number from -1000000 to 1000000, got '-1'"),
        ("[word]\nadjust = -inf", "got -inf"),
        ('[word]\nignore = "yes"', "ignore must be true or false"),
        ("[word]\nignore = true\nturn = 1", "is ignored, so it can have no points"),
        ('["*"]\novershot = 1', "such as overshoot = 0.5, got 'overshot'"),
        ('["*"]\nsyntax = 1', "takes the names of functions' mistakes"),
        ('["*"]\novershoot = 50', "is a share of the points, and must be a number from 0 to 1"),
        ("[word]\ncomment = 3", "comment must be text"),
        ("[word]\ngame = 1\nsimulate_game = 0", "simulate_game twice"),
        ("[word]\n[WORD]", '["WORD"] is about the same file as ["word"]'),
        ('[word]\ntrust = "yes"', "trust must be true or false"),
        ("[word]\npoints = 5.5", "points must be a number from 0 to 5, got 5.5"),
        ("[word]\npoints = 4\nadjust = 1", "sets the total with points, so remove"),
        ("[word]\npoints = 4\nturn = 1", "sets the total with points, so remove"),
    ],
)
def test_a_slip_is_reported_with_its_place_before_any_grading(overruled, monkeypatch, text, said):
    monkeypatch.delattr("snakes.grading.api.grade_all")
    with pytest.raises(ValueError, match=rf"^mine\.toml.*{re.escape(said)}"):
        overruled(text)
