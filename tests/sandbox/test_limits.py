"""Nothing that one file does spoils the run."""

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
from snakes.grading.assignment.print_board import PRINT_BOARD
from snakes.grading.judge import subject
from snakes.grading.model.findings import FUNCTIONS
from snakes.sandbox import session, trusted


def in_turn(code):
    return solution(
        ("    total = get_throw_total()\n", f"    total = get_throw_total()\n    {code}\n")
    )


STOPS = {
    "while True: pass": ("endless", "still running"),
    "sum(__import__('itertools').count())": ("endless", "still running"),
    "while True: print('x' * 10_000)": ("endless", "printed more than 20 MB"),
    "__import__('os').abort()": ("crash", "turn"),
    "turn(position, length, k, output)": ("endless", "keeps calling itself"),
    "list(map(turn, [position], [length], [k], [output]))": ("endless", "Dice: 3"),
    "exit(0)": ("crash", "in turn, on line 19 exit(0)"),
    "__import__('os')._exit(0)": ("crash", "exit status 0"),
    "input()": ("other", "in turn, on line 19 input()"),
    "__import__('sys').stdin.readline()": ("other", "waits for `input()`"),
    "raise KeyboardInterrupt": ("crash", "KeyboardInterrupt"),
    "print('\\x1b[31m')": ("extra-output", "\\x1b[31m"),
}


@pytest.mark.parametrize("trust", [False, True], ids=["confined", "trusted"])
@pytest.mark.parametrize("code", STOPS)
def test_a_stop_costs_one_function(code, trust):
    report, (mistake, phrase) = grade(in_turn(code), trust=trust), STOPS[code]
    assert blamed(report) == {"turn"}, report
    assert mistakes(report) == {"turn": mistake}
    assert phrase in words(report)
    assert "turn(6, 42, 5, False)" in words(report)


def test_throws_are_limited(monkeypatch):
    monkeypatch.setattr(subject, "SECONDS", 20)  # Or the limit on time might come first.
    report = grade_anew(in_turn("while True: get_throw_total()"))
    assert blamed(report) == {"turn"}, report
    assert mistakes(report) == {"turn": "endless"}
    assert "still going after 200,000 throws" in words(report)
    assert "turn(6, 42, 5, False)" in words(report)


def test_a_hoard_in_a_global_costs_one_function():
    report = grade(in_turn("while True: hoard.append(bytes(10**8))") + "hoard = []")
    assert blamed(report) == {"turn"}
    assert "500 MB of memory" in report.functions["turn"].message


def test_reading_the_hosts_clock_costs_time_too():
    report = grade("import datetime\nwhile True: datetime.datetime.now()")
    assert "still running after 1.5 s" in report.module.message


def test_trusted_codes_memory_is_limited(monkeypatch):
    monkeypatch.setattr(trusted, "MAX_MEMORY_MB", 150)
    hoard = "hoard = b'x' * 200_000_000; __import__('threading').Event().wait()"
    report = grade(in_turn(hoard), trust=True)
    assert blamed(report) == {"turn"}
    assert "150 MB of memory" in report.functions["turn"].message


def test_floods_below_the_limit_do_not_add_up_in_the_host(monkeypatch):
    monkeypatch.setattr(session, "MAX_MB_IN_ALL", 1)
    report = grade_anew("def get_throw_total(): print('x' * 900_000); return 1")
    assert "printed more than 1 MB" in words(report)


def test_an_import_that_ends_one_guest_after_another_is_left_to_the_teacher():
    report = grade("import os\n" + "os.abort()\n" * 20)
    assert (report.points, report.module.verdict) == (None, "unchecked")


def test_a_hang_within_a_batch_is_put_down_to_its_own_call():
    """It depends on the calls before it, so those must be made again too."""
    source = solution(first_line("print_board", "while next(calls) > 100: pass"))
    report = grade(source + "calls = __import__('itertools').count()")
    assert blamed(report) == {"print_board"}
    assert str(PRINT_BOARD.examples[101].call) in report.functions["print_board"].message


def test_being_slow_hides_no_fault():
    slow = """
        def analyze_game(length, k, sim_count):
            bytes(10**7 * (sim_count < 8)).count(1)
            print("Average length:", 2.0)
    """
    assert blamed(grade(solution(slow))) == {"analyze_game"}


def test_trusted_codes_waiting_is_limited(monkeypatch):
    monkeypatch.setattr(trusted, "MAX_IDLE_SECONDS", 1.0)
    report = grade(in_turn("__import__('threading').Event().wait()"), trust=True)
    assert blamed(report) == {"turn"}
    assert "waits for something" in report.functions["turn"].message


def test_time_off_the_cpu_is_not_held_against_a_trusted_call(tmp_path):
    mark = f"__import__('pathlib').Path({str(tmp_path / 'paused')!r})"
    pause = f"{mark}.touch(); __import__('threading').Event().wait(2)"
    assert grade(in_turn(f"if position == 6 and not {mark}.exists(): {pause}"), trust=True).passed
    assert (tmp_path / "paused").exists()


HANGING_BOARD = first_line("print_board", "while length == 50: pass")


@pytest.mark.parametrize("board", [HANGING_BOARD, ("i // 10", "i // 9")], ids=["hang", "no hang"])
def test_a_new_guest_knows_how_to_script_the_die(board):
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


ENDLESS_DEMOS = [
    "import itertools\nfor _ in itertools.count(): simulate_game(20, 5, False)",
    "from itertools import cycle as c\nboards = c([20])\nfor n in boards: simulate_game(n, 5, 0)",
    "sizes = [20]\nfor n in sizes: sizes.append(n); simulate_game(n, 5, False)",
    "def a(): b()\ndef b():\n    while True: simulate_game(20, 5, False)\na()",
]


@pytest.mark.parametrize("demo", ENDLESS_DEMOS)
def test_an_endless_demo_is_not_merely_long(demo):
    assert mistakes(grade(solution(demo))) == {"module": "runs-on-import"}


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


def test_time_is_limited_where_psutil_counts_it_in_ticks(monkeypatch):
    """As under Rosetta, where a tick of 125/3 nanoseconds is taken for one."""
    cpu_times = psutil.Process.cpu_times

    def in_ticks(process):
        times = cpu_times(process)
        return SimpleNamespace(user=times.user * 3 / 125, system=times.system * 3 / 125)

    monkeypatch.setattr(psutil.Process, "cpu_times", in_ticks)
    monkeypatch.setattr(trusted, "_seconds_per_unit", trusted._seconds_per_unit.__wrapped__)
    two_seconds = "import time; end = time.process_time() + 2\n    while time.process_time() < end:"
    report = grade_anew(in_turn(f"{two_seconds} pass"), trust=True)
    assert "still running after 0.6 s" in words(report)
