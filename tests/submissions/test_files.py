"""Files as they arrive."""

import struct
import zipfile

import pytest

from grading.hand_ins import DOWNLOADS, collect, lay_out, notebook, zipped
from grading.homework import CORRECT, blamed, grade, parts_with, solution
from snakes.grading.model.findings import FUNCTIONS
from snakes.submissions import archives
from snakes.submissions.names import is_as_asked
from support.process import output_of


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
    found = collect([tmp_path, tmp_path / "a"])
    assert {s.name: s.content for s in found.submissions} == {
        "a/novak_du3.py": b"1",
        "b c/novak_du3.py": b"2",
        "DU3.PY": b"3",
        "late.zip/one/more.zip/černá_du3.py": b"4",
        "late.zip/win/x_du3.py.txt": b"5",
    }
    assert {item.name for item in found.skipped} == {
        "a/._novak_du3.py",
        "b c/zadání.pdf",
        "env",
        "late.zip/one/more.zip/__MACOSX",
    }
    assert not any(item.is_refused for item in found.skipped)


def test_equal_names_under_different_paths_are_told_apart(tmp_path):
    lay_out(tmp_path, {"a/x.py": b"", "b/x.py": b"", "c.zip": zipped({"x.py": "", "y.py": ""})})
    found = collect([tmp_path / "a", tmp_path / "b/x.py", tmp_path / "c.zip"])
    names = [s.name.removeprefix(f"{tmp_path.as_posix()}/") for s in found.submissions]
    assert names == ["a/x.py", "b/x.py", "c.zip/x.py", "y.py"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (zipped({"a.py": "", "../b.py": ""}), "leaves it"),
        (zipped({"a.py": "", "/b.py": ""}), "leaves it"),
        (zipped({"a.py": "", "C:\\b.py": ""}), "leaves it"),
        (zipped({"a.py": "", "x\\..\\..\\b.py": ""}), "leaves it"),
        (zipped({"a.py": "", "film.mp4": bytes(3_000_000)}), "too large"),
        (zipped({"a.py": "print(1)"})[:-10], "damaged"),
        (zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"a.py": ""})})})}), "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_and_the_rest_is_kept(tmp_path, monkeypatch, content, reason):
    monkeypatch.setattr(archives, "MAX_ZIP_BYTES", 2_000_000)
    lay_out(tmp_path, {"bad.zip": content, "good.py": b""})
    found = collect([tmp_path])
    assert [s.name for s in found.submissions] == ["good.py"]
    [item] = found.skipped
    assert item.is_refused
    assert reason in item.reason


@pytest.mark.parametrize(
    ("name", "student", "followed_the_pattern"),
    [
        ("van der Berg_du3.py", "van der Berg", True),
        ("nova\u0301k_du3.py", "novák", True),
        ("novak_jan_du3.py", "novak_jan", True),
        ("Novak_DÚ12.PY", "Novak", True),
        ("novak_du3 (1).py", "novak", True),
        ("novak_du3.ipynb", "novak", True),
        ("novak_du3.py.txt", "novak", False),
        ("novak_du3.py.py", "novak", False),
        ("novak_du3 - kopie.py", "novak", False),
        ("novak_du3-1.py", "novak", False),
        ("novak_2024_10_15_du3.py", "novak", True),
        ("Jan Král - DU 3.py", "Jan Král", False),
        ("du3_dvorak_v2.py", "dvorak", False),
        ("du3 - kopie.py", "du3 - kopie", False),
        ("novak_20261201_184512_du3.py", "novak", True),
        ("Jan Novák_7_assignsubmission_file_/du3_hadi.py", "Jan Novák", False),
        ("du3.final.py", "du3.final", False),
        ("_du3.py", "_du3", False),
        ("prijmeni_du3.py", "prijmeni_du3", False),
        ("Jan Novák_7_assignsubmission_file/Příjmení_du3.py", "Jan Novák", False),
        ("Jan Novák_7_assignsubmission_file_du3.zip/src/main.py", "Jan Novák", False),
        ("Jan Novák_7_assignsubmission_file_du3.py", "Jan Novák", False),
        ("novakjan_7_1234_du3-2.py", "novakjan", False),
        ("Submitted files/Jan Novák/DU3/Version 1/du3.py", "Jan Novák", False),
    ],
)
def test_the_student_comes_from_the_name(tmp_path, name, student, followed_the_pattern):
    lay_out(tmp_path, {"class.zip": zipped({name: CORRECT})})
    [file] = collect([tmp_path / "class.zip"]).submissions
    assert (file.author.name, is_as_asked(file.own_name)) == (student, followed_the_pattern)


@pytest.mark.parametrize(
    ("folder", "student"), [("Jan Novák_7_assignsubmission_file_", "Jan Novák"), ("Eva", "du3")]
)
def test_the_folder_of_a_file_that_was_named_counts_if_a_system_made_it(tmp_path, folder, student):
    lay_out(tmp_path, {f"{folder}/du3.py": ""})
    assert rows(tmp_path / folder / "du3.py") == {"du3.py": student}


@pytest.mark.parametrize(
    ("download", "students", "skipped"),
    [
        (
            "moodle",
            ["Student Pokusný", "Student Testový", "Studentka Vzorová", "Studentka Zkušební"],
            [],
        ),
        ("canvas", ["pokusnystudent", "vzorovastudentka"], []),
        ("names", ["pokusny", "testovy", "Vzorova"], []),
        ("teams", ["Studentka Vzorová"] * 2, []),
        ("not_python", ["pokusny", "testovy", "vzorova"], ["zadani.pdf"]),
        ("repository", ["one"], ["du3-one/test_du3.py"]),
    ],
)
def test_downloads_from_course_systems(download, students, skipped):
    found = collect([DOWNLOADS / f"{download}.zip"])
    assert [s.author.name for s in found.submissions] == students
    assert [item.name for item in found.skipped] == skipped
    assert not found.garbled


def test_everyone_who_handed_in_something_is_among_the_submissions(tmp_path):
    lay_out(
        tmp_path,
        {
            "big_du3.py": bytes(1_000_001),
            "broken_du3.ipynb": "print(1)",
            "damaged_du3.zip": "?",
            "empty_du3.zip": zipped({}),
            "word_du3.zip": zipped({"homework.docx": ""}),
            "A B_1_assignsubmission_file_/one.jpg": "",
            "A B_1_assignsubmission_file_/two.jpg": "",
            "C D_2_assignsubmission_file_/notes.pdf": "",
            "C D_2_assignsubmission_file_/test.py": solution(),
            "E F_3_assignsubmission_file_/test.py": "",
            "test/testovy_du3.py": "",
            # None of these is anybody's homework.
            "~$vak_du3.docx": "",
            "zadani_du3.pdf": "",
            "overrides_du3.toml": "",
            "marking.ipynb": notebook("import snakes"),
            "tests/helpers.py": "",
            "C D_2_assignsubmission_file_test_du3.py": "",
        },
    )
    assert {
        s.author.name: s.obstacle and s.obstacle.kind for s in collect([tmp_path]).submissions
    } == {
        "big": "unreadable",
        "broken": "unreadable",
        "damaged": "unreadable",
        "empty": "no-python-inside",
        "word": "not-python",
        "A B": "not-python",
        "C D": None,
        "E F": None,
        "testovy": None,
    }


def rows(*paths):
    return {s.name: s.author.name for s in collect(paths).submissions}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("du3.zip", zipped({})),
        ("du3.zip", zipped({".idea/misc.xml": ""})),
        (".idea/misc.xml", ""),
        ("~$du3.docx", ""),
        ("du3.xlsx", ""),
    ],
    ids=["empty zip", "zip of settings", "settings", "lock", "spreadsheet"],
)
@pytest.mark.parametrize("download", ["moodle", "moodle.zip"])
def test_whoever_a_course_system_names_gets_a_row(tmp_path, name, content, download):
    files = {f"A B_1_assignsubmission_file_/{name}": content, "novak_du3.py": ""}
    lay_out(tmp_path / "moodle", files)
    lay_out(tmp_path, {"moodle.zip": zipped(files)})
    found = collect([tmp_path / download]).submissions
    assert {s.author.name: bool(s.obstacle) for s in found} == {"A B": True, "novak": False}


def test_a_name_may_stand_beside_the_homeworks_or_on_a_folder(tmp_path):
    students = {
        "kral du3.docx": "kral",
        "vesely-du3.pdf": "vesely",
        "du3_dvorak.docx": "dvorak",
        "mala_du3/reseni.docx": "mala",
        "svoboda_du3/du3.py": "svoboda",
        "tichy du3/du3-main/src/du3.py": "tichy",
        "skupina_du3/cerny_du3/du3.py": "cerny",
        "skupina_du3/du3.py": "du3",
    }
    beside = ["svoboda_du3/du3_popis.pdf", "svoboda du3.pdf", "skupina_du3/a.pdf", "du3_zadani.pdf"]
    lay_out(tmp_path, dict.fromkeys([*students, *beside], ""))
    lay_out(tmp_path, {"novak_du3.zip": zipped({"main.py": ""})})
    assert rows(tmp_path) == students | {"novak_du3.zip/main.py": "novak"}


def test_a_zip_that_was_named_is_one_students_unless_it_holds_others_work(tmp_path):
    zips = {"novak": ["main.py"], "mala": [], "skupina": ["du3.py", "kral_du3.py"]}
    lay_out(tmp_path, {f"{name}_du3.zip": zipped(dict.fromkeys(zips[name], "")) for name in zips})
    assert rows(*tmp_path.iterdir()) == {
        "main.py": "novak",
        "mala_du3.zip": "mala",
        "du3.py": "du3",
        "kral_du3.py": "kral",
    }


def test_a_folder_that_was_named_is_no_students_own(tmp_path):
    lay_out(tmp_path, {"seminar_du3/novak.py": "", "seminar_du3/kral.py": ""})
    assert rows(tmp_path / "seminar_du3") == {"kral.py": "kral", "novak.py": "novak"}


def test_what_lies_around_a_teachers_folder_is_nobodys_homework(tmp_path):
    around = [
        "znamky_du3.xlsx",
        "skupina_du3.ods",
        ".~lock.skupina_du3.ods#",
        ".novak_du3.py.swp",
        "novak_du3.py~",
        "novak_du3.py\uf03aZone.Identifier",
        "._A B_1_assignsubmission_file_",
        "Screenshot_20261201_184512_Chrome.jpg",
        "texty_du3/.DS_Store",
        "texty_du3/earlier-reports/novak.txt",
    ]
    lay_out(tmp_path, dict.fromkeys(["novak_du3.py", *around], ""))
    assert rows(tmp_path) == {"novak_du3.py": "novak"}


def test_an_environment_in_a_zip_is_skipped_as_one_folder(tmp_path):
    files = ["a/du3.py", "a/pyvenv.cfg", "env/pyvenv.cfg", "env/bin/x.py", "env/site-packages/y.py"]
    lay_out(tmp_path, {"novak_du3.zip": zipped(dict.fromkeys(files, ""))})
    found = collect([tmp_path / "novak_du3.zip"])
    assert [s.name for s in found.submissions] == ["a/du3.py"]
    assert [item.name for item in found.skipped] == ["a/pyvenv.cfg", "env"]


def test_a_refused_zip_does_not_count_against_those_after_it(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_ZIP_BYTES", 5000)
    zips = {"a_du3.zip": zipped({"film.mp4": bytes(9000)}), "b_du3.zip": zipped({"du3.py": ""})}
    lay_out(tmp_path, {"class.zip": zipped(zips)})
    assert [bool(s.obstacle) for s in collect([tmp_path]).submissions] == [True, False]


def test_the_names_in_a_zip_are_read_as_the_teacher_says():
    download = [DOWNLOADS / "code_page.zip"]
    assert len(collect(download).garbled) == 2
    found = collect(download, zip_encoding="cp852")
    assert [s.author.name for s in found.submissions] == ["příkladová", "zkušební"]
    assert not found.garbled
    with pytest.raises(ValueError, match="names in the zip are not in utf-8"):
        collect(download, zip_encoding="utf-8")
    with pytest.raises(ValueError, match="no zip encoding 'hex'"):
        collect(download, zip_encoding="hex")


@pytest.mark.parametrize(
    "method", [8, 12, 14, 93, 99], ids=["deflate", "bz2", "lzma", "zstd", "aes"]
)
def test_a_damaged_member_costs_only_itself(tmp_path, method):
    content = bytearray(
        zipped({"a_du3.py": b"\xff\0\5\0" * 50, "b_du3.py": "1"}, zipfile.ZIP_STORED)
    )
    # The method of the first member, in its own header and in the zip's directory.
    for offset in (8, content.index(b"PK\1\2") + 10):
        struct.pack_into("<H", content, offset, method)
    lay_out(tmp_path, {"class.zip": content})
    damaged, whole = collect([tmp_path]).submissions
    assert "damaged" in damaged.obstacle.cause
    assert (whole.obstacle, whole.content) == (None, b"1")


def test_a_python_without_lzma(tmp_path):
    lay_out(tmp_path, {"class.zip": zipped({"a_du3.py": "", "b_du3.py": ""})})
    code = f"""
        import sys
        sys.modules["lzma"] = sys.modules["_lzma"] = None
        import snakes
        print([report.points for report in snakes.check_class({str(tmp_path)!r})])
    """
    assert output_of(code) == "[0.0, 0.0]"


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
    reports = {name: grade(source) for name, source in (readable | unreadable).items()}
    for name in readable:
        assert not blamed(reports[name])
    for cause in unreadable:
        assert parts_with(reports[cause], "unchecked") == set(FUNCTIONS)
        assert reports[cause].module.verdict == "fail"
        assert cause in reports[cause].module.message
        assert "save it as UTF-8" in reports[cause].module.message
