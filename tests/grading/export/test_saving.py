"""`ClassReport.save`, and which feedback text is whose."""

import pickle
import re
import shutil
from pathlib import Path

import pytest

import snakes
from grading.hand_ins import contents, grade_by_comments, lay_out, zipped

PINNED = Path(__file__).parents[1] / "pinned"
ON_TIME, LATE = (f"Jan Novák_{n}_assignsubmission_file_/novak_du3.py" for n in (102, 101))
CLASS = {ON_TIME: "# turn: overshoot", "mala_du3.py": "", "vesela_du3.py": ""}


@pytest.fixture(autouse=True)
def in_the_graded_folder(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, CLASS)


def feedback():
    snakes.check_class(".").save(feedback="out")
    return {path.name: path.read_text("utf-8") for path in Path("out").glob("*.txt")}


def kept():
    return {path.name: path.read_text("utf-8") for path in Path().glob("**/earlier-reports/*/*")}


def test_it_writes_what_the_command_writes(run, tmp_path_factory):
    ours, commands = map(tmp_path_factory.mktemp, ("ours", "commands"))
    names = {"csv": "m.csv", "json": "m.json", "html": "m.html", "feedback": "out"}
    marks = snakes.check_class(".")
    marks.save(**{key: ours / name for key, name in names.items()}, decimal_comma=True)
    run("check", ".", "--decimal-comma", *(f"--{k}={commands / n}" for k, n in names.items()))
    assert contents(ours) == contents(commands)
    assert contents(ours).keys() >= {"m.csv", "m.json", "m.html", "out/mala.txt"}


def test_it_keeps_an_edited_report_and_says_where(capsys):
    marks = snakes.check_class(".")
    marks.save(csv="marks.csv")
    Path("marks.csv").write_text("mine")
    marks.save(csv="marks.csv")
    assert kept() == {"marks.csv": "mine"}
    assert capsys.readouterr().out.startswith("Kept in earlier-reports")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({}, TypeError, "what to write"),
        ({"csv": True}, TypeError, "csv must be a path"),
        ({"json": "m.json", "decimal_comma": True}, ValueError, "needs csv="),
        ({"csv": "m.csv", "column": "DU3"}, ValueError, "needs upload="),
        ({"upload": "m.csv"}, ValueError, "grade with a roster"),
        ({"upload": "m.csv", "column": 3}, TypeError, "column must be a heading"),
        ({"csv": "m.csv", "html": "m.csv"}, ValueError, "two reports"),
        ({"csv": "m.csv", "html": "mala_du3.py"}, ValueError, "named like a submission"),
        ({"csv": "m.csv", "html": "mala_du3.py/m.html"}, OSError, "cannot write"),
    ],
)
def test_a_slip_writes_nothing(tmp_path, arguments, error, cause):
    with pytest.raises(error, match=cause):
        snakes.check_class(".").save(**arguments)
    assert contents(tmp_path) == CLASS


def test_the_roster_is_never_written_over(tmp_path):
    lay_out(tmp_path, {"roster.csv": "UČO,Surname\n540101,Malá"})
    with pytest.raises(ValueError, match="is your roster"):
        snakes.check_class(".", roster="roster.csv").save(csv="roster.csv")


def test_a_late_namesake_does_not_take_the_others_text(tmp_path):
    before = feedback()
    lay_out(tmp_path, {LATE: ""})
    after = feedback()
    assert after.items() > before.items()
    [new] = after.keys() - before.keys()
    assert LATE in after[new]
    assert (feedback(), kept()) == (after, {})


def test_a_text_keeps_its_name_in_a_new_download_with_a_mended_file(tmp_path):
    feedback()
    mended = ON_TIME.replace("_du3", "_du3 (1)")
    lay_out(tmp_path / "again", {mended: "", LATE: "", "mala_du3.py": "", "vesela_du3.py": ""})
    snakes.check_class("again").save(feedback="out")
    assert mended in contents(tmp_path)["out/Jan Novák (102).txt"]


def test_a_roster_renames_the_texts_and_leaves_none_twice(tmp_path):
    before = feedback()
    roster = "UČO,Surname,Name\n540101,Malá,Eva\n540102,Veselá,Ida\n540103,Novák,Jan"
    lay_out(tmp_path, {"roster.csv": roster})
    snakes.check_class(".", roster="roster.csv").save(feedback="out")
    names = {path.stem for path in Path("out").glob("*.txt")}
    assert (names, kept()) == (
        {"Malá Eva (540101)", "Veselá Ida (540102)", "Novák Jan (540103)"},
        before,
    )


def test_a_stored_manifest_still_says_whose_each_text_is(tmp_path):
    lay_out(tmp_path, {"out/novak.txt": "See me.", "out/tichy.txt": "And you.", LATE: ""})
    shutil.copy(PINNED / "manifest.json", "out/.snakes-reports.json")
    after = feedback()
    assert ON_TIME in after["Jan Novák (102).txt"]
    assert (kept(), after["tichy.txt"]) == ({"novak.txt": "See me."}, "And you.")


def test_marks_from_a_pickle_find_the_same_texts(tmp_path):
    lay_out(tmp_path, {LATE: ""})
    before = feedback()
    pickle.loads(pickle.dumps(snakes.check_class("."))).save(feedback="out")
    assert (feedback(), kept()) == (before, {})


def test_every_name_gets_a_text_of_its_own_that_windows_allows(tmp_path):
    names = ["con", "NUL", "a?b", "a_b", "x.py", *("ž" * 200 + end for end in "ab")]
    lay_out(tmp_path, {"more.zip": zipped({f"{name}_du3.py": "" for name in names})})
    marks = snakes.check_class("more.zip")
    marks.save(feedback="out")
    texts = [path.name for path in Path("out").glob("*.txt")]
    assert len(texts) == len(marks) == 7
    assert not [name for name in texts if re.search(r"(?i)^(con|nul)\.|[:?]|\.py\.txt", name)]


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    lay_out(tmp_path / "home", {"c/mala_du3.py": "", "r.csv": "Name\nMalá", "o.toml": ""})
    assert snakes.check("~/c/mala_du3.py").passed
    marks = snakes.check_class("~/c", roster="~/r.csv", overrides="~/o.toml")
    marks.save(csv="~/m.csv", feedback="~/out", upload="~/u.csv")
    assert contents(tmp_path / "home").keys() >= {"m.csv", "u.csv", "out/Malá.txt"}
    assert not Path("~").exists()


@pytest.mark.parametrize("grade", [snakes.check, snakes.check_class])
def test_ctrl_c_shows_none_of_the_graders_frames(monkeypatch, grade):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("snakes.grading.gradebook.marking.examine_all", interrupted)
    with pytest.raises(KeyboardInterrupt) as raised:
        grade("mala_du3.py")
    assert [frame.name for frame in raised.traceback[1:]] == [grade.__name__]


def test_a_text_rewritten_from_top_to_bottom_blocks_nothing_and_is_kept():
    before = feedback()
    for name in before:
        Path("out", name).write_text("See me.")
    assert (feedback(), kept()) == (before, dict.fromkeys(before, "See me."))


def test_a_feedback_folder_of_0_2_0_has_no_manifest_and_none_of_it_is_lost(tmp_path):
    shutil.copytree(PINNED / "feedback", "out")
    lay_out(tmp_path, {"out/mala.txt": "See me.", LATE: ""})
    before = contents(tmp_path / "out")
    after = feedback()
    assert kept().keys() == {"mala.txt", "vesela.txt"}
    assert (after | kept()).items() >= before.items()


@pytest.mark.parametrize("damaged", ["", "[]", '{"reports": {"mala.txt": 1}}', '{"reports": 1}'])
def test_a_damaged_manifest_costs_nothing(damaged):
    before = feedback()
    Path("out/.snakes-reports.json").write_text(damaged)
    assert (feedback(), kept()) == (before, {})
