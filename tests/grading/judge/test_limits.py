"""Nothing that one file does spoils the run, or outlives it."""

import contextlib
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from grading.homework import (
    blamed,
    first_line,
    grade,
    grade_anew,
    mistakes,
    parts_with,
    solution,
    words,
)
from grading.parts import BITS, INLINE_TURN
from grading.repeats import grade_what_is_new
from snakes.grading import supervisor
from snakes.grading.journal import Workspace
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.report import findings


def in_turn(code):
    return solution(
        ("    total = get_throw_total()\n", f"    total = get_throw_total()\n    {code}\n")
    )


STOPS = {
    "while True: pass": ("endless", "still running"),
    "sum(__import__('itertools').count())": ("endless", "still running"),
    "while True: print('x' * 10_000)": ("endless", "printed more than 20 MB"),
    "b'x' * 2**62": ("crash", "MemoryError"),  # Past any address space, so macOS refuses it too.
    "turn(position, length, k, output)": ("endless", "keeps calling itself"),
    "list(map(turn, [position], [length], [k], [output]))": ("endless", "Dice: 3"),
    "exit(0)": ("crash", "in turn, on line 19 exit(0)"),
    "__import__('os')._exit(0)": ("crash", "exit status 0"),
    "input()": ("other", "in turn, on line 19 input()"),
    "__import__('sys').stdin.readline()": ("other", "waits for `input()`"),
    "raise KeyboardInterrupt": ("crash", "KeyboardInterrupt"),
    "print('\\x1b[2J')": ("extra-output", "\\x1b[2J"),
}


@pytest.mark.parametrize("code", STOPS)
def test_a_stop_costs_one_function(code):
    report, (mistake, phrase) = grade_what_is_new(in_turn(code)), STOPS[code]
    assert blamed(report) == {"turn"}, report
    assert mistakes(report) == {"turn": mistake}
    assert phrase in words(report)
    assert "turn(6, 42, 5, False)" in words(report)


def test_throws_are_limited():
    # On a slow machine, the limit on time would come first.
    more_time = "import sys; sys.modules['snakes.grading.child.running.harness'].SECONDS = 20"
    report = grade_anew(f"{in_turn('while True: get_throw_total()')}\n{more_time}\n")
    assert blamed(report) == {"turn"}, report
    assert mistakes(report) == {"turn": "endless"}
    assert "still going after 200,000 throws" in words(report)
    assert "turn(6, 42, 5, False)" in words(report)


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


def once(marker, code):
    """A `turn` that runs the code in one call only, however often the file is imported."""
    mark = f"__import__('pathlib').Path({str(marker)!r})"
    return in_turn(f"if position == 6 and not {mark}.exists(): {mark}.touch(); {code}")


def test_time_off_the_cpu_is_not_held_against_a_call(tmp_path):
    assert grade(once(tmp_path / "paused", "__import__('threading').Event().wait(2)")).passed


def test_a_suspended_process_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "MAX_IDLE_SECONDS", 2.0)
    report = grade(once(tmp_path / "suspended", "__import__('psutil').Process().suspend()"))
    assert (tmp_path / "suspended").exists()
    assert report.passed, report


HANGING_BOARD = first_line("print_board", "while length == 50: pass")


@pytest.mark.parametrize("board", [HANGING_BOARD, ("i // 10", "i // 9")], ids=["hang", "no hang"])
def test_a_restart_remembers_how_to_script_the_die(board):
    capped = ("total % 6 == 0", "total % 6 == 0 and total < 54")
    assert blamed(grade(solution(INLINE_TURN, *BITS, capped, board))) == {"print_board", "turn"}


@pytest.mark.parametrize("board", ["while length == 50: pass", "assert length != 50"])
def test_a_function_gains_nothing_from_what_another_has_left_behind(board):
    source = solution(
        INLINE_TURN,
        first_line("print_board", f"global seen; seen = True\n    {board}"),
        first_line("turn", "seen"),
    )
    assert blamed(grade(source)) == {"print_board", "turn"}


@pytest.mark.skipif(sys.platform == "win32", reason="limits the stack as POSIX does")
def test_a_recursive_game_fits_a_small_main_stack(tmp_path):
    recursive = """
        def play(*state):
            position, length, k, output = state
            if position == length:
                return 0
            return 1 + play(*(turn(*state), length, k, output))
        def simulate_game(length, k, output):
            return play(1, length, k, output)
    """
    (tmp_path / "novak_du3.py").write_text(solution(recursive))
    command = [
        "sh",
        "-c",
        'ulimit -s 1024; exec "$0" -m snakes check "$1"',
        sys.executable,
        tmp_path,
    ]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0


def test_a_dead_process_is_no_longer_measured(tmp_path):
    workspace = Workspace(tmp_path, "file")
    workspace.home.mkdir()
    workspace.journal.touch()
    with contextlib.closing(supervisor._Child(workspace)) as child:
        helper = psutil.Popen([sys.executable, "-c", "pass"])
        child.family.add(helper)
        helper.wait()
        child._measure()
        assert child.family == {child.process}


ENDLESS_DEMOS = [
    "import itertools\nfor _ in itertools.count(): simulate_game(20, 5, False)",
    "from itertools import cycle as c\nboards = c([20])\nfor n in boards: simulate_game(n, 5, 0)",
    "sizes = [20]\nfor n in sizes: sizes.append(n); simulate_game(n, 5, False)",
    "def a(): b()\ndef b():\n    while True: simulate_game(20, 5, False)\na()",
]


@pytest.mark.parametrize("demo", ENDLESS_DEMOS)
def test_an_endless_demo_is_not_merely_long(demo):
    assert mistakes(grade(solution(demo))) == {"module": "runs-on-import"}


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


@pytest.mark.parametrize(
    ("top", "code"),
    [
        ("", "import no_such_library"),
        ("import no_such_library as nsl", "nsl.log(total)"),
        ("from no_such_library import *", "log(total)"),
        ("import no_such_library.logs\nlog = no_such_library.logs.new()", "log(total)"),
    ],
)
def test_a_missing_library_leaves_unchecked_only_what_needs_it(top, code):
    report = grade_what_is_new(f"{top}\n{in_turn(code)}")
    assert parts_with(report, "unchecked") == blamed(report) == {"turn"}
    assert report.points is None
    assert "`no_such_library`" in report.functions["turn"].message
    assert "right if `turn` is" in report.functions["simulate_game"].message


def test_a_function_that_a_missing_library_decorates_is_not_missing():
    report = grade(solution(("def turn", "import no_such_library\n@no_such_library.jit\ndef turn")))
    assert parts_with(report, "unchecked") == blamed(report) == {"turn"}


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
    assert eventually(lambda: not any(tmp_path.glob("snakes-*")))


@pytest.mark.skipif(sys.platform == "win32", reason="a launcher may stand between the processes")
def test_a_child_that_holds_the_gil_ends_after_the_command_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    pids, file = tmp_path / "pids", tmp_path / "novak_du3.py"
    file.write_text(
        "import itertools, os, pathlib\n"
        "pathlib.Path('pid').write_text(str(os.getpid()))\n"
        f"os.rename('pid', {str(pids)!r}) or sum(itertools.count())"
    )
    with subprocess.Popen([sys.executable, "-m", "snakes", "check", file]) as command:
        assert eventually(pids.exists)
        command.kill()
    assert eventually(lambda: are_gone(pids))


def test_time_is_limited_where_psutil_counts_it_in_ticks(monkeypatch):
    """As under Rosetta, where a tick of 125/3 nanoseconds is taken for one."""
    cpu_times = psutil.Process.cpu_times

    def in_ticks(process):
        times = cpu_times(process)
        return SimpleNamespace(user=times.user * 3 / 125, system=times.system * 3 / 125)

    monkeypatch.setattr(psutil.Process, "cpu_times", in_ticks)
    monkeypatch.setattr(supervisor, "_seconds_per_unit", supervisor._seconds_per_unit.__wrapped__)
    two_seconds = "import time; end = time.process_time() + 2\n    while time.process_time() < end:"
    report = grade_anew(in_turn(f"{two_seconds} pass"))
    assert "still running after 0.6 s" in words(report)
