"""One job's trouble costs no other, and no process outlives the command."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import snakes
from grading.homework import grade, solution
from snakes.sandbox import workers
from snakes.sandbox.workers import Lost, run_jobs

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
COMMAND = [sys.executable, "-m", "snakes", "check"]


def test_a_job_that_fails_ends_its_worker_or_never_ends_loses_only_its_own_result(monkeypatch):
    jobs = ["6 * 7", "1 / 0", "__import__('os')._exit(3)", "print('noise') or 'fine'"]
    answer, failed, ended, fine = run_jobs(eval, jobs, needs_sandbox=False)
    assert (answer, failed, fine) == (42, Lost("ZeroDivisionError: division by zero"), "fine")
    assert "its process ended" in ended.reason
    monkeypatch.setattr(workers, "MAX_JOB_SECONDS", 0.2)
    assert run_jobs(time.sleep, [999], needs_sandbox=False) == [Lost("it took more than 0.2 s")]


def test_a_lost_job_accuses_nobody(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "MAX_JOB_SECONDS", 0)
    (tmp_path / "novak_du3.py").write_text(solution() + "while True: 'never cached'")
    report = snakes.check(tmp_path / "novak_du3.py")
    assert report.points is None
    assert {each.verdict for each in (report.module, *report.functions.values())} == {"unchecked"}


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs an affinity mask")
def test_only_the_allowed_cores_are_used():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        pids = run_jobs(eval, ["__import__('os').getpid()"] * 9, needs_sandbox=False)
    finally:
        os.sched_setaffinity(0, allowed)
    assert len(set(pids)) == 1


@posix_only
def test_endless_recursion_fits_a_small_main_stack(tmp_path):
    (tmp_path / "a_du3.py").write_text("def turn(*all): return list(map(turn, all))")
    command = ["sh", "-c", 'ulimit -s 1024; exec "$@"', "sh", *COMMAND, tmp_path]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 1


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def with_a_lingering_process(pid):
    return f"""
import pathlib, subprocess, sys
sleeper = [sys.executable, "-c", "import time; time.sleep(60)"]
child = subprocess.Popen(sleeper, start_new_session=True)
pathlib.Path("pid").write_text(str(child.pid))
__import__("shutil").move("pid", {str(pid)!r})
"""


def test_trusted_code_leaves_no_process_behind(tmp_path):
    grade(with_a_lingering_process(tmp_path / "pid"), trust=True)
    pid = int((tmp_path / "pid").read_text())
    assert eventually(lambda: not psutil.pid_exists(pid) or is_gone(psutil.Process(pid)))


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
@pytest.mark.parametrize("trust", [False, True], ids=["confined", "trusted"])
def test_a_child_that_holds_the_gil_ends_after_the_command_is_killed(tmp_path, trust, name, status):
    pid, file, marks = tmp_path / "pid", tmp_path / "novak_du3.py", tmp_path / "marks.csv"
    hangs = "".join(f"def {f}(*_): sum(itertools.count())\n" for f in ("turn", "print_board"))
    top = with_a_lingering_process(pid) * trust
    file.write_text(f"import itertools{top}\n{hangs}sum(itertools.count())  # {name}")
    marks.write_text("old")
    with subprocess.Popen(
        [*COMMAND, file, "--csv", marks, *["--trust"] * trust],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        text=True,
        # A test run that was started in the background ignores SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        process = psutil.Process(command.pid)
        assert eventually(pid.exists if trust else process.children)
        family = process.children(recursive=True)
        command.send_signal(getattr(signal, name))
        said = command.communicate(timeout=60)[1]
    assert command.returncode == status
    assert said == "Stopped after 0 of 1 files. No report was written or changed.\n" * (status > 0)
    assert marks.read_text() == "old"
    assert eventually(lambda: all(map(is_gone, family)))
    assert not any(tmp_path.glob("snakes-*"))
