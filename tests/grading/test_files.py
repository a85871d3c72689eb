"""Files as they arrive."""

import io
import zipfile

import pytest

from grading.homework import blamed, grade_all, parts_with, solution
from snakes.grading.classroom import submissions
from snakes.grading.classroom.submissions import Submission, collect
from snakes.grading.report import FUNCTIONS


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_finds_homework_in_folders_and_zips_and_lists_the_rest(tmp_path):
    inner = zipped({"černá_du3.py": "4", "__MACOSX/._černá_du3.py": ""})
    lay_out(
        tmp_path,
        {
            "a/novak_du3.py": b"1",
            "a/._novak_du3.py": b"",
            "b c/novak_du3.py": b"2",
            "b c/zadání.pdf": b"",
            "DU3.PY": b"3",
            "late.zip": zipped({"one/": "", "one/more.zip": inner, "win\\x_du3.py.txt": "5"}),
            "env/pyvenv.cfg": b"",
            "env/lib/six.py": b"",
        },
    )
    pile = collect([tmp_path, tmp_path / "a"])
    assert {found.name: found.content for found in pile.submissions} == {
        "a/novak_du3.py": b"1",
        "b c/novak_du3.py": b"2",
        "DU3.PY": b"3",
        "late.zip/one/more.zip/černá_du3.py": b"4",
        "late.zip/win/x_du3.py.txt": b"5",
    }
    assert {item.name for item in pile.skipped} == {
        "a/._novak_du3.py",
        "b c/zadání.pdf",
        "env",
        "late.zip/one/more.zip/__MACOSX/._černá_du3.py",
    }
    assert not any(item.refused for item in pile.skipped)


def test_equal_names_under_different_paths_are_told_apart(tmp_path):
    lay_out(tmp_path, {"a/x.py": b"", "b/x.py": b"", "c.zip": zipped({"x.py": "", "y.py": ""})})
    pile = collect([tmp_path / "a", tmp_path / "b/x.py", tmp_path / "c.zip"])
    names = [found.name.removeprefix(f"{tmp_path.as_posix()}/") for found in pile.submissions]
    assert names == ["a/x.py", "b/x.py", "c.zip/x.py", "y.py"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (zipped({"a.py": "", "../b.py": ""}), "leaves it"),
        (zipped({"a.py": "", "/b.py": ""}), "leaves it"),
        (zipped({"a.py": "", "C:\\b.py": ""}), "leaves it"),
        (zipped({"a.py": "", "x\\..\\..\\b.py": ""}), "leaves it"),
        (zipped({"a.py": "", "film.mp4": bytes(3_000_000)}), "too large"),
        (zipped({"a.py": bytes(1_000_001)}), "at most 1,000,000 bytes"),
        (zipped({"a.py": "print(1)"})[:-10], "damaged"),
        (zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"a.py": ""})})})}), "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_and_the_rest_is_kept(tmp_path, monkeypatch, content, reason):
    monkeypatch.setattr(submissions, "MAX_ZIP_BYTES", 2_000_000)
    lay_out(tmp_path, {"bad.zip": content, "good.py": b""})
    pile = collect([tmp_path])
    assert [found.name for found in pile.submissions] == ["good.py"]
    [item] = pile.skipped
    assert item.refused
    assert reason in item.reason


@pytest.mark.parametrize(
    ("name", "student", "is_well_named"),
    [
        ("x/van der Berg_du3.py", "van der Berg", True),
        ("nova\u0301k_du3.py", "novák", True),
        ("du3.final.py", "du3.final", False),
        ("_du3.py", "_du3", False),
    ],
)
def test_the_student_comes_from_the_name(name, student, is_well_named):
    submission = Submission(name, b"")
    assert (submission.student, submission.is_well_named) == (student, is_well_named)


def test_python_decodes_the_source():
    text = "# házení kostkou\n" + solution()
    readable = {
        "BOM and CRLF": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "coding line and CR LF": f"# coding: cp1250\r\n{text}".encode("cp1250"),
    }
    unreadable = {
        "UTF-16": text.encode("utf-16"),
        "not properly declared": text.encode("cp1250"),
        "line 4": f"\n\n\n{text}".encode("cp1250"),
        "klingon": f"# coding: klingon\n{text}".encode(),
    }
    reports = grade_all(readable | unreadable)
    for name in readable:
        assert not blamed(reports[name])
    for cause in unreadable:
        assert parts_with(reports[cause], "unchecked") == set(FUNCTIONS)
        assert reports[cause].module.verdict == "fail"
        assert cause in reports[cause].module.message
        assert "save it as UTF-8" in reports[cause].module.message
