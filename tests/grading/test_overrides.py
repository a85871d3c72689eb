"""The teacher's last word."""

import re

import pytest

import snakes
from grading.hand_ins import grade_by_comments, lay_out

CLASS = {
    "Vzorová_du3.py": "# turn: overshoot",
    "novak_du3.py": "",
    "late/novak_du3.py": "",
    "late/2/novak_du3 (1).py": "",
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
@pytest.mark.parametrize("name", ["VZOROVÁ", "vzorova\u0301", "vzorová_DU3.py"])
def test_a_file_as_notepad_saves_it(overruled, encoding, name):
    text = f'["{name}"]\r\nturn = 0.5\r\nBoard = 0\r\ncomment = """\r\nJen\r\npřeklep."""'
    assert overruled(text.encode(encoding)) == {"Vzorová_du3.py": (3.5, "Jen\npřeklep.")}


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("novak_du3.py", "novak_du3.py"),
        ("late\\novak_du3.py", "late/novak_du3.py"),
        ("novak_du3 (1).py", "late/2/novak_du3 (1).py"),
    ],
)
def test_one_of_a_students_several_files(overruled, name, file):
    assert overruled({name: {"turn": 2}}, points={"turn": 3}) == {file: (6, "")}


def test_a_file_that_was_not_graded_has_points_once_the_teacher_gave_them_all(overruled):
    four = {"throw": 1, "board": 1, "turn": 0.5, "game": 0}
    assert overruled({"word": four}) == {"word_du3.docx": (None, "")}
    assert overruled({"word": four | {"analyze": 1}}) == {"word_du3.docx": (3.5, "")}


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("vzorova", "Vzorová"),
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
        ("[word]\ntrun = 1", '["word"] takes a comment, or must name one of get_throw_total'),
        ("[word]\nturn = 5", '["word"] turn must be a number from 0 to 1, got 5'),
        ('[word]\nturn = "0,5"', "got '0,5'"),
        ("[word]\nturn = true", "got True"),
        ("[word]\nturn = nan", "got nan"),
        ("[word]\ncomment = 3", "comment must be text"),
        ("[word]\ngame = 1\nsimulate_game = 0", "simulate_game twice"),
        ("[word]\n[WORD]", '["WORD"] is about the same file as ["word"]'),
        ("[novak]\nturn = 1", 'fits 3 files. Say which you mean: ["novak_du3.py"] or'),
    ],
)
def test_a_slip_is_reported_with_its_place_before_any_grading(overruled, monkeypatch, text, said):
    monkeypatch.delattr("snakes.grading.api.grade_all")
    with pytest.raises(ValueError, match=rf"^mine\.toml.*{re.escape(said)}"):
        overruled(text)
