"""The cache saves time, and never changes a result."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from snakes.grading import examination
from snakes.grading.examination import Program, examine_all
from snakes.grading.messages.language import get_language
from snakes.sandbox import cache, confined, workers
from snakes.sandbox.build import compiled_key

PROGRAM = Program(b"def turn(): pass")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    confined.compiled()  # From the usual cache.
    monkeypatch.setenv("SNAKES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def examined(folder, monkeypatch):
    """Examines in this process, and gives the result and whether it had to be worked out."""
    jobs = []

    def run_jobs(work, new, **_):
        jobs[:] = new
        return list(map(work, new))

    monkeypatch.setattr(examination, "run_jobs", run_jobs)
    return lambda program, code="en": (examine_all([program], get_language(code)), bool(jobs))


def test_a_result_is_used_again_only_for_the_same_everything(examined, monkeypatch):
    first, _ = examined(PROGRAM)
    assert examined(PROGRAM) == (first, False)
    assert examined(PROGRAM, "cs")[1]
    assert examined(Program(PROGRAM.content + b" "))[1]
    assert examined(Program(PROGRAM.content, modules={"a.py": b""}))[1]
    assert examined(Program(PROGRAM.content, "notebook"))[1]
    monkeypatch.setattr(examination, "_grader", lambda: b"another release")
    assert examined(PROGRAM) == (first, True)


def test_trusted_code_is_always_run(examined):
    assert [examined(Program(b"", trust=True))[1] for _ in range(2)] == [True, True]


@pytest.mark.parametrize("damage", [(b"missing", b"pass"), (b'"fail"', b'"pass"'), (b"}", b"")])
def test_a_damaged_result_is_worked_out_again(examined, folder, damage):
    first, _ = examined(PROGRAM)
    [file] = folder.glob("*/*")
    file.write_bytes(file.read_bytes().replace(*damage))
    assert examined(PROGRAM) == (first, True)
    assert examined(PROGRAM) == (first, False)


def test_a_cache_that_cannot_be_written_costs_only_time(examined, folder):
    folder.write_text("a file is in the way")
    assert examined(PROGRAM) == examined(PROGRAM)
    assert examined(PROGRAM)[1]


@pytest.mark.skipif(sys.platform == "win32", reason="the folder is in the user's own profile")
def test_the_cache_is_private_and_an_entry_that_others_can_write_is_not_read(folder):
    cache.write("key", b"ours")
    assert (folder.stat().st_mode & 0o777, cache.read("key")) == (0o700, b"ours")
    cache.find("key").parent.chmod(0o777)
    assert cache.read("key") is None


def test_writers_at_the_same_time_leave_a_whole_entry(folder):
    contents = [bytes([number]) * 10**6 for number in range(8)]

    def write_and_read(content):
        cache.write("key", content)
        return cache.read("key")

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(write_and_read, contents)) <= set(contents)
    assert not list(folder.glob("*/*.draft"))


def test_only_our_own_old_entries_are_pruned(folder):
    cache.write("old", b"")
    cache.write("new", b"")
    (folder / "thesis").mkdir()
    for path in (cache.find("old").parent, folder / "thesis"):
        os.utime(path, (0, 0))
    cache.prune()
    assert sorted(path.stem for path in folder.iterdir()) == ["new", "thesis"]


def test_only_the_first_use_says_what_it_prepares(tmp_path, monkeypatch, capsys):
    compiled = cache.find(compiled_key()).parent
    monkeypatch.setenv("SNAKES_CACHE", str(tmp_path))
    monkeypatch.setattr(workers, "_prepare", str)  # Compiling takes 20 seconds.
    examine_all([Program(b"", trust=True)], get_language("cs"))
    assert capsys.readouterr().err == ""
    workers.run_jobs(abs, [1], needs_sandbox=True)
    assert capsys.readouterr().err.startswith("Preparing the sandbox")
    shutil.copytree(compiled, tmp_path / compiled.name)
    workers.run_jobs(abs, [1], needs_sandbox=True)
    assert capsys.readouterr().err == ""
