"""What a second run, a failed write or a signal does to the reports that are there."""

import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from grading.hand_ins import COMMAND, contents, grade_by_comments, lay_out, run
from snakes.cli import app

MANIFEST = ".snakes-reports.json"
REPORTS = "--json marks.json --csv marks.csv --feedback out"
CLASS = {f"class/{name}_du3.py": "" for name in ("mala", "novak", "tichy", "vesela")}

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    def check(arguments):
        status = app(["check", *arguments.split()], standalone_mode=False)
        return status, *capsys.readouterr()

    grade_by_comments(monkeypatch)
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, CLASS)
    return check


def texts_in(folder):
    return {path.name for path in folder.glob("*.txt")}


def test_what_the_teacher_typed_is_kept_where_the_command_says(check, tmp_path):
    for attempt in ("first", "second"):
        check(f"class {REPORTS}")
        fresh = contents(tmp_path)
        edited = {name: f"{attempt}\n{fresh[name]}" for name in ("marks.csv", "out/novak.txt")}
        lay_out(tmp_path, edited)
        _, printed, _ = check(f"class {REPORTS}")
        kept = re.findall("Kept in (.+): the earlier (.+)", printed)
        assert [(tmp_path / shelf / name).read_text("utf-8") for shelf, name in kept] == [
            *edited.values()
        ]
        assert contents(tmp_path).items() >= fresh.items()
    assert len(list(tmp_path.glob("earlier-reports/*/marks.csv"))) == 2


def test_a_run_that_changes_nothing_keeps_nothing(check, tmp_path):
    check(f"class {REPORTS}")
    before = contents(tmp_path)
    assert "Kept" not in check(f"class {REPORTS}")[1]
    assert contents(tmp_path) == before


def test_with_a_roster_one_late_file_tells_no_other_student_that_theirs_is_missing(check, tmp_path):
    lay_out(tmp_path, {"list.csv": "Name\nMalá\nNovák\nTichý\nVeselá\nKrál", "late/kral.py": ""})
    check("class --roster list.csv --feedback out --language cs")
    before = contents(tmp_path / "out")
    assert "Král.txt" not in before
    del before[MANIFEST]
    _, printed, _ = check("late --roster list.csv --feedback out")
    after = contents(tmp_path / "out")
    assert after.items() >= before.items()
    assert texts_in(tmp_path / "out") == {*before, "Král.txt"}
    assert after["Král.txt"].startswith("Feedback on kral.py: passed")
    assert "From an earlier run" in printed


def test_nor_does_an_override_for_their_own_file_give_them_a_mark_or_a_text(check, tmp_path):
    files = {"list.csv": "Name\nMalá\nKrál", "o.toml": '[mala]\nturn = 0.5\ncomment = "A typo."'}
    lay_out(tmp_path, files | {"kral_du3.py": ""})
    options = "--roster list.csv --overrides o.toml --feedback out --upload up.csv"
    check(f"class {options}")
    before = contents(tmp_path)["out/Malá.txt"]
    check(f"kral_du3.py {options}")
    assert contents(tmp_path)["out/Malá.txt"] == before
    assert contents(tmp_path)["up.csv"].split()[1:] == ["Král;5"]


def test_one_late_file_costs_neither_the_table_nor_the_others_feedback(check, tmp_path):
    check(f"class {REPORTS}")
    table = contents(tmp_path)["marks.csv"]
    lay_out(tmp_path, {"pozde_du3.py": ""})
    _, printed, _ = check(f"pozde_du3.py {REPORTS}")
    [kept] = tmp_path.glob("earlier-reports/*/marks.csv")
    assert kept.read_text("utf-8") == table
    assert "From an earlier run, still in out: mala.txt, novak.txt" in printed
    assert len(texts_in(tmp_path / "out")) == 5


def test_a_text_whose_file_has_gone_to_another_student_is_moved_away(check, tmp_path):
    lay_out(tmp_path, {"list.csv": "Name;file\nMalá;\nNovák;\nKrál;", "out/me.txt": "Mine."})
    check("class --roster list.csv --feedback out")
    lay_out(tmp_path, {"list.csv": "Name;file\nMalá;\nNovák;\nKrál;novak_du3.py"})
    check("class --roster list.csv --feedback out")
    strangers = {f"{name} (not on the roster).txt" for name in ("tichy", "vesela")}
    assert texts_in(tmp_path / "out") == {"Malá.txt", "Král.txt", "me.txt", *strangers}
    assert [path.name for path in tmp_path.glob("out/earlier-reports/*/*")] == ["Novák.txt"]


def test_a_students_several_files_share_one_text(check, tmp_path):
    lay_out(tmp_path, {"class/novak_du3 (1).py": ""})
    check("class --feedback out")
    told = re.findall("Feedback on (.*):", contents(tmp_path)["out/novak.txt"])
    assert told == ["novak_du3 (1).py", "novak_du3.py"]


def test_the_next_run_clears_what_a_killed_one_left(check, tmp_path):
    lay_out(tmp_path, dict.fromkeys([".snakes-4711.tmp", "out/.snakes-0a1b.tmp", "mine.tmp"], "?"))
    check(f"class {REPORTS}")
    assert [path.name for path in tmp_path.rglob("*.tmp")] == ["mine.tmp"]


def test_a_folder_that_refuses_files_is_tried_once(check, monkeypatch):
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(os, "open", refuse)
    # As on Windows, where `tempfile` would take the error for a name that is in use.
    monkeypatch.setattr("tempfile._os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("tempfile.TMP_MAX", 50)
    with pytest.raises(OSError, match=r"cannot write marks\.csv: Access is denied"):
        check("class --csv marks.csv")
    assert len(tries) == 1


@pytest.mark.parametrize("language", ["en", "cs"])
def test_the_grader_never_grades_its_own_reports(check, tmp_path, language):
    options = f". --feedback out --csv a_du3.csv --json b_du3.json --language {language}"
    lay_out(tmp_path, {"novak_du3.py.txt": "", "x.py.py": ""})
    check(options)
    # A student may paste their feedback into their code.
    feedback = contents(tmp_path)["out/mala.txt"]
    pasted = f'"""\n{feedback}"""\ndef turn(): pass'
    lay_out(tmp_path, {"novak_du3.py.txt": pasted})
    for points in (2, 3):
        status, printed, _ = check(f"{options} --points turn={points}")
        assert (status, "6 of 6 passed" in printed) == (0, True)


@pytest.mark.parametrize("line", [0, 1, 2])
def test_a_report_is_still_known_with_a_line_typed_into_it(check, tmp_path, line):
    command = ". --feedback out --csv marks.csv"
    lay_out(tmp_path, {"class/novak_du3 (1).py": ""})
    check(command)
    for name in ("marks.csv", "out/novak.txt", "out/tichy.txt"):
        lines = (tmp_path / name).read_text("utf-8-sig").splitlines()
        lines.insert(line, "Well done: see me.")
        lay_out(tmp_path, {name: "\n".join(lines)})
    (tmp_path / "class/tichy_du3.py").unlink()
    status, printed, _ = check(command)
    assert (status, "4 of 4 passed" in printed) == (0, True)
    assert "the earlier novak.txt" in printed
    assert "still in out: tichy.txt" in printed


def test_a_late_file_is_not_everyone_who_gave_a_file_the_same_name(check, tmp_path):
    lay_out(tmp_path, {f"{folder}/du3.py": "" for folder in ("all/a", "all/b", "all/c", "late")})
    check("all --feedback out")
    check("late/du3.py --feedback out")
    assert texts_in(tmp_path / "out") == {"a.txt", "b.txt", "c.txt", "du3 (du3.py).txt"}


def test_a_report_stays_in_its_place_until_the_new_one_takes_it(check, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError("in use")

    lay_out(tmp_path, {"marks.csv": "old"})
    monkeypatch.setattr("pathlib.Path.replace", refuse)
    assert check("class --csv marks.csv")[0] == 2
    assert contents(tmp_path)["marks.csv"] == "old"


@posix_only
def test_a_log_that_the_output_is_added_to_stays_in_its_place(tmp_path):
    lay_out(tmp_path, {"novak_du3.docx": "", "log": "old\n"})
    with (tmp_path / "log").open("a") as log:
        subprocess.run([*COMMAND, ".", "--csv", "/dev/stdout"], cwd=tmp_path, stdout=log)
    assert sorted(os.listdir(tmp_path)) == ["log", "novak_du3.docx"]
    assert re.match("(?s)old\n.file,student.*Only a .py.*Skipped", contents(tmp_path)["log"])


def test_a_report_that_cannot_be_written_costs_no_other(check, tmp_path):
    (tmp_path / "out/mala.txt").mkdir(parents=True)
    status, printed, errors = check(f"class {REPORTS}")
    assert (status, "4 of 4 passed" in printed) == (2, True)
    assert errors.startswith(f"snakes: cannot write {os.path.join('out', 'mala.txt')}")
    assert contents(tmp_path).keys() >= {"marks.csv", "marks.json", "out/vesela.txt"}


def test_a_report_is_written_through_a_link(check, tmp_path):
    lay_out(tmp_path, {"shared/marks.csv": ""})
    try:
        (tmp_path / "marks.csv").symlink_to("shared/marks.csv")
    except OSError:
        pytest.skip("this user may make no links")
    check("class --csv marks.csv")
    assert "novak" in contents(tmp_path)["shared/marks.csv"]


@posix_only
def test_a_size_limit_leaves_the_old_report_whole(tmp_path):
    import resource

    lay_out(tmp_path, {f"class/s{n}_du3.docx": "" for n in range(20)} | {"marks.json": "old"})
    limit = resource.RLIMIT_FSIZE, (8000, 8000)
    result = run(tmp_path, "class", *REPORTS.split(), preexec_fn=lambda: resource.setrlimit(*limit))
    assert result.stderr == "snakes: cannot write marks.json: File too large\n"
    assert (tmp_path / "marks.json").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == [MANIFEST, "class", "marks.csv", "marks.json", "out"]
    assert len(texts_in(tmp_path / "out")) == 20
