"""`snakes.check_class` and its `ClassReport`."""

import contextlib
import io
import json
import pickle
from pathlib import Path

import pandas as pd
import pytest

import snakes
from grading.hand_ins import DOWNLOADS, grade_by_comments, lay_out, zipped
from grading.homework import CORRECT
from snakes.grading.export.tables import as_json

PINNED = Path(__file__).parents[1] / "pinned"
CLASS = {
    "a_du3.py": f"# turn: overshoot\n{CORRECT}",
    "b_du3.py": f"# turn: overshoot\n# print_board: wrong-text\n{CORRECT}",
    "b_du3 (1).py": "",
    "c_du3.py": "# module: syntax",
    "d_du3.py": "# raise: the disk is full",
    "e&Muñoz_du3.pdf": "",
    "zadani.pdf": "",
}


@pytest.fixture
def marks(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    lay_out(tmp_path, CLASS)
    overrides = {"a": {"turn": 1.5, "comment": "<b>$1$"}, "nobody": {}}
    return snakes.check_class(tmp_path, points={"turn": 2}, overrides=overrides)


def test_it_is_a_sequence_of_reports(marks):
    assert [report.student for report in marks] == ["a", "b", "b", "c", "d", "e&Muñoz"]
    assert (len(marks), marks[-1].points, marks[:1][0].points) == (6, None, 5.5)


def test_what_needs_attention(marks):
    assert [(item["reason"], item["files"]) for item in marks.attention] == [
        ("several-files", ["b_du3 (1).py", "b_du3.py"]),
        ("same-code", ["a_du3.py", "b_du3.py"]),
        ("cannot-run", ["c_du3.py"]),
        ("not-graded", ["d_du3.py"]),
        ("not-graded", ["e&Muñoz_du3.pdf"]),
        ("unused-override", []),
    ]
    assert "OSError: the disk is full" in marks.attention[3]["message"]


def test_the_teachers_list_is_in_english_and_names_the_python(tmp_path):
    lay_out(tmp_path, {"a_du3.py": "from no_such_library import turn", "b_du3.py": "def turn(:"})
    marks = snakes.check_class(tmp_path, language="cs")
    cannot_run, not_graded = (item["message"] for item in marks.attention)
    assert cannot_run.startswith("Python 3.14 cannot run")
    assert "needs `no_such_library`" in not_graded
    assert not_graded.isascii()
    assert "Soubor používá" in repr(marks[0])


def test_garbled_names_come_with_their_cure(monkeypatch):
    grade_by_comments(monkeypatch)
    item = snakes.check_class(DOWNLOADS / "code_page.zip").attention[-1]
    assert (item["reason"], len(item["files"])) == ("garbled-name", 2)
    assert "--zip-encoding cp852" in item["message"]
    assert (
        snakes.check_class(DOWNLOADS / "code_page.zip", zip_encoding="cp852")[1].student
        == "zkušební"
    )


def test_the_commonest_mistake_comes_first(marks):
    assert marks.mistakes[0] == {"function": "turn", "mistake": "overshoot", "count": 2}
    assert [item["count"] for item in marks.mistakes] == [2, 1, 1]


def test_the_json_has_the_same_lists(marks):
    document = json.loads(as_json(marks))
    assert list(document) == ["format", "submissions", "skipped", "attention", "mistakes"]
    assert [item["file"] for item in document["skipped"]] == ["zadani.pdf"]
    for name in ("skipped", "attention", "mistakes"):
        assert document[name] == getattr(marks, name)


def test_the_columns_make_a_data_frame(marks):
    frame = pd.DataFrame(marks.columns())
    assert frame["turn"].tolist() == ["fail", "pass", "fail", "pass", "unchecked", "unchecked"]
    assert frame["points"].dropna().tolist() == [5.5, 6, 3, 6]


def test_a_notebook_gets_one_table_in_which_names_stay_text(marks):
    html = marks._repr_html_()
    assert (html.count("<table"), html.count("<tr>")) == (1, 7)
    assert "e&amp;Muñoz" in html
    assert "&lt;b&gt;$1$" in html
    assert "2 x turn: overshoot" in html


def test_it_prints_under_a_code_page_that_lacks_a_letter(marks):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1250")
    with contextlib.redirect_stdout(stream):
        print(marks, flush=True)
    printed = stream.buffer.getvalue().decode("cp1250")
    assert "e&Mu\\xf1oz_du3.pdf" in printed
    assert "\\u" not in printed
    assert len(set(map(len, printed.splitlines()[: len(marks) + 2]))) == 1
    assert "Muñoz" in repr(marks)


def test_a_students_rows_are_told_apart_without_their_long_paths(monkeypatch):
    grade_by_comments(monkeypatch)
    rows = repr(snakes.check_class(DOWNLOADS / "teams.zip")).splitlines()[2:4]
    assert [row.split("  ")[0] for row in rows] == [
        f"Studentka Vzorová (Version {n})" for n in "12"
    ]


def test_a_row_shows_the_student_whom_its_file_does_not_name(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    lay_out(tmp_path, {"novak_du3.zip": zipped({"main.py": ""})})
    assert "\nnovak " in repr(snakes.check_class(tmp_path / "novak_du3.zip"))


def test_a_pickle_names_no_private_module(marks):
    assert b"grading" not in pickle.dumps(marks)
    assert pickle.loads(pickle.dumps(marks)) == marks


def holds(new, old):
    if isinstance(old, dict):
        return list(new)[: len(old)] == list(old) and all(holds(new[k], old[k]) for k in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_json_keeps_every_field_of_a_stored_report():
    marks = snakes.ClassReport((pickle.loads((PINNED / "report.pickle").read_bytes()),), [], [])
    assert holds(json.loads(as_json(marks)), json.loads((PINNED / "report.json").read_text()))


def test_a_stored_class_still_opens_and_gives_its_stored_json():
    marks = pickle.loads((PINNED / "class.pickle").read_bytes())
    assert type(marks) is snakes.ClassReport
    assert [(report.student, report.points) for report in marks] == [
        ("c07", 6),
        ("c07", 4),
        ("c18", 0),
        ("word", None),
        ("Černá", 4.5),
    ]
    assert "Jen překlep." in repr(marks[-1])
    assert holds(json.loads(as_json(marks)), json.loads((PINNED / "class.json").read_text()))


def test_a_class_stored_with_a_roster_still_opens_and_gives_its_stored_json():
    marks = pickle.loads((PINNED / "0.3.0/class.pickle").read_bytes())
    report = marks["540103"]
    assert (report.points, report.adjust, report.roster["Jméno"]) == (2.25, -0.5, "Žák")
    finding = report.functions["analyze_game"]
    assert (len(finding.lines), [each.mistake for each in finding.more]) == (1, ["rounded-average"])
    assert (marks["540104"].file, marks["cizi"].roster) == ("", None)
    stored = json.loads((PINNED / "0.3.0/class.json").read_text())
    assert holds(json.loads(as_json(marks)), stored)


def test_what_0_4_0_stored_still_opens_and_applies(tmp_path, monkeypatch):
    stored = pickle.loads((PINNED / "0.4.0/class.pickle").read_bytes())
    assert holds(json.loads(as_json(stored)), json.loads((PINNED / "0.4.0/class.json").read_text()))
    examined = grade_by_comments(monkeypatch)
    files = {"roster": DOWNLOADS / "roster.csv", "overrides": PINNED / "0.4.0/overrides.toml"}
    for marks in (stored, snakes.check_class(DOWNLOADS / "vault.zip", **files)):
        assert [report.points for report in marks] == [5, 5, 4.5, 0, 5]
    assert [program.trust for program in examined] == [True, False, False, False]
    stored.save(feedback=tmp_path)
    listed = json.loads((PINNED / "0.4.0/manifest.json").read_text())["reports"]
    assert {path.name for path in tmp_path.glob("*.txt")} == set(listed)


def test_stored_overrides_still_apply(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    lay_out(tmp_path, dict.fromkeys(["c07_du3.py", "c07_du3 (1).py", "c09_du3.py"], ""))
    marks = snakes.check_class(tmp_path, overrides=PINNED / "overrides.toml")
    assert [(report.points, report.comment) for report in marks] == [
        (5, ""),
        (5, "Platí vaše druhá verze."),
        (4.5, "Jen překlep ve slově length."),
    ]


def test_stored_overrides_for_a_roster_still_apply(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    lay_out(tmp_path, {"540101.py": "", "540102.py": "", "540103.py": "# turn: second-throw"})
    marks = snakes.check_class(
        tmp_path, roster=DOWNLOADS / "roster.csv", overrides=PINNED / "0.3.0/overrides.toml"
    )
    assert [report.points for report in marks] == [4, 3 + 0.5 + 0.25 - 0.5, None]


def test_a_stored_manifest_still_says_whose_each_text_is(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    manifest = (PINNED / "0.3.0/manifest.json").read_bytes()
    texts = dict.fromkeys(json.loads(manifest)["reports"], "Rewritten by the teacher.")
    lay_out(tmp_path / "out", {".snakes-reports.json": manifest, **texts})
    # Her name has changed, but her number has not.
    roster = (DOWNLOADS / "roster.csv").read_text("utf-8").replace("Vzorová", "Vdaná")
    lay_out(tmp_path, {"roster.csv": roster})
    marks = snakes.check_class(DOWNLOADS / "vault.zip", roster=tmp_path / "roster.csv")
    marks.save(feedback=tmp_path / "out")
    assert {path.name for path in tmp_path.glob("out/earlier-reports/*/*.txt")} == set(texts)
    assert len(list(tmp_path.glob("out/*.txt"))) == sum(bool(report.file) for report in marks)


def test_a_notebook_file_is_graded_with_a_note(tmp_path):
    cells = [{"cell_type": "code", "source": code} for code in ("%load_ext autoreload", CORRECT)]
    lay_out(tmp_path, {"novak_du3.ipynb": json.dumps({"cells": cells})})
    report = snakes.check(tmp_path / "novak_du3.ipynb")
    assert (report.student, report.points, report.module.verdict) == ("novak", 5, "note")
    assert "notebook" in report.module.message


def test_a_mistyped_name_says_where_it_was_looked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, {"novak_du3.py.txt": ""})
    with pytest.raises(FileNotFoundError) as raised:
        snakes.check("novak_du3.py")
    assert str(raised.value).endswith(f"in the folder {Path.cwd()}: 'novak_du3.py'")
    assert raised.value.__notes__ == ["Did you mean novak_du3.py.txt?"]
