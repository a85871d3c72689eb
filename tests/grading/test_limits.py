"""Nothing that one file does spoils the run, or outlives it."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from grading.homework import blamed, grade, grade_all, parts_with, solution
from snakes.grading import supervisor
from snakes.grading.report import FUNCTIONS, findings


def in_turn(code):
    return solution(
        ("    total = get_throw_total()\n", f"    total = get_throw_total()\n    {code}\n")
    )


TROUBLE = {
    "while True: pass": "still running",
    "sum(__import__('itertools').count())": "still running",
    "while True: get_throw_total()": "still going after 200,000 throws",
    "while True: print('x' * 10_000)": "printed more than 20 MB",
    "b'x' * 10**13": "MemoryError",
    "turn(position, length, k, output)": "RecursionError",
    "exit(0)": "called exit() on line 19",
    "__import__('os')._exit(0)": "exit status 0",
    "input()": "input() on line 19",
    "__import__('sys').stdin.readline()": "input() on line 19",
    "raise KeyboardInterrupt": "KeyboardInterrupt",
    "print('\\x1b[2J')": "\\x1b[2J",
}


@pytest.fixture(scope="module")
def reports():
    return grade_all({code: in_turn(code) for code in TROUBLE})


@pytest.mark.parametrize("code", TROUBLE)
def test_trouble_costs_one_function(reports, code):
    assert blamed(reports[code]) == {"turn"}, reports[code]
    message = reports[code].functions["turn"].message
    assert TROUBLE[code] in message
    assert "turn(1, 2, 2, False)" in message


def test_memory_is_limited(monkeypatch):
    monkeypatch.setattr(supervisor, "MAX_MEMORY_BYTES", 150_000_000)
    report = grade(in_turn("hoard = b'x' * 200_000_000; __import__('threading').Event().wait()"))
    assert blamed(report) == {"turn"}
    assert "150 MB of memory" in report.functions["turn"].message


def test_waiting_is_limited(monkeypatch):
    monkeypatch.setattr(supervisor, "MAX_IDLE_SECONDS", 2.0)
    report = grade(in_turn("__import__('threading').Event().wait()"))
    assert blamed(report) == {"turn"}
    assert "waiting" in report.functions["turn"].message


def test_time_off_the_cpu_is_not_held_against_a_call():
    pauses = "import threading\npauses = [2]\n"
    assert grade(pauses + in_turn("if pauses: threading.Event().wait(pauses.pop())")).passed


def test_running_out_of_wall_time_accuses_nobody(monkeypatch):
    monkeypatch.setattr(supervisor, "MAX_WALL_SECONDS", 0.5)
    report = grade(in_turn("__import__('threading').Event().wait(0.05)"))
    assert parts_with(report, "unchecked") == set(findings(report))
    assert report.points is None


def test_every_function_may_hang():
    report = grade("".join(f"def {name}(*_):\n    while True: pass\n" for name in FUNCTIONS))
    assert parts_with(report, "fail") == set(FUNCTIONS)


def test_a_demo_that_hangs_in_a_function_is_not_blamed_for_it():
    report = grade(in_turn("while True: pass") + "simulate_game(20, 5, True)\n" * 30)
    assert blamed(report) == {"turn"}, report


def test_exit_status_0_on_import_is_no_pass():
    report = grade("import os\nos._exit(0)\n" + solution())
    assert blamed(report) == {"module"}
    assert "line 2" in report.module.message


def test_a_missing_library_is_not_the_students_fault():
    reports = grade_all(
        {
            "top": "import no_such_library\n" + solution(),
            "inside": in_turn("import no_such_library"),
        }
    )
    assert parts_with(reports["top"], "unchecked") == {"module", *FUNCTIONS}
    assert parts_with(reports["inside"], "unchecked") == blamed(reports["inside"]) == {"turn"}
    for report in reports.values():
        assert report.points is None
        assert "'no_such_library'" in str(report)


def with_a_lingering_process(pids):
    return f"""
import os, pathlib, subprocess, sys
sleeper = [sys.executable, "-c", "import time; time.sleep(60)"]
child = subprocess.Popen(sleeper, start_new_session=True)
pathlib.Path("pids").write_text(f"{{os.getpid()}} {{child.pid}}")
__import__("shutil").move("pids", {str(pids)!r})
"""


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def are_gone(pids):
    def is_gone(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(is_gone(int(pid)) for pid in pids.read_text().split())


def test_no_process_is_left_behind(tmp_path):
    assert grade(solution() + with_a_lingering_process(tmp_path / "pids")).passed
    assert eventually(lambda: are_gone(tmp_path / "pids"))


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_process_outlives_an_interrupted_command(tmp_path, monkeypatch, name, status):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    pids, file = tmp_path / "pids", tmp_path / "novak_du3.py"
    file.write_text(with_a_lingering_process(pids) + "__import__('threading').Event().wait()")
    with subprocess.Popen(
        [sys.executable, "-m", "snakes", "check", file],
        # A test run that was started in the background ignores SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert eventually(pids.exists)
        command.send_signal(getattr(signal, name))
        assert command.wait(30) == status
    assert eventually(lambda: are_gone(pids))
