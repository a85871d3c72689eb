"""Habits that harm nobody change no mark, and code that needs more is never failed for it."""

import pytest

import snakes
from grading.hand_ins import lay_out
from grading.homework import (
    blamed,
    die,
    first_line,
    grade,
    grade_anew,
    mistakes,
    parts_with,
    solution,
)
from snakes.grading.model.findings import FUNCTIONS

CHATTER = """
import threading, time
def chatter():
    while True:
        print("tick")
        time.sleep(0.01)
"""
THREADS = {
    "a thread that prints": f"{CHATTER}threading.Thread(target=chatter).start()",
    "timers that print": """
        import threading
        def tick():
            threading.Timer(0.01, tick).start()
            print("tick", flush=True)
        tick()
    """,
}
REDIRECTED = "import sys\nsys.stdout = open('log.txt', 'w')"
TOP_LEVEL = [
    REDIRECTED,
    "import io, sys\nsys.stdout = io.StringIO()",
    "import sys\nsys.stdout = out = open(sys.stdout.fileno(), 'w')",
    "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())",
    "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nsys.stdout.close()",
]
HABITS = """
    import datetime, json, logging, os, pathlib, shutil, sys, tempfile, time, timeit
    assert not {"numpy", "psutil", "snakes"} & set(sys.modules)
    assert "def turn" in open(__file__).read()
    os.makedirs("results/today", exist_ok=True)
    path = pathlib.Path(__file__).with_name("results") / "games.json"
    path.write_text(json.dumps([1]))
    with open(path, "a+") as file:
        print(" ", file=file)
    assert json.loads(path.read_text()) == [1] and os.path.getsize(path) > 3
    os.replace(path, "old.json")
    assert os.listdir("results") == ["today"] and not path.exists()
    os.remove("old.json")
    pathlib.Path("done").touch()
    with tempfile.TemporaryFile() as scratch:
        scratch.write(b"6")
        scratch.seek(0)
        assert scratch.read() == b"6"
    logging.basicConfig(filename="game.log", level=logging.INFO, force=True)
    logging.info("%s", datetime.datetime.now())
    began = time.perf_counter()
    time.sleep(3600)
    assert 0 <= time.perf_counter() - began < 3600 and time.time() > 1e9
    timeit.timeit("turn(1, 9, 5, False)", "from __main__ import turn", number=1)
    assert shutil.get_terminal_size().columns > 0
"""
CLEARING = [
    "os.system('cls' if os.name == 'nt' else 'clear')",
    "subprocess.run(['cls'], check=True)",
    "subprocess.check_call('clear', shell=True)",
    r"print('\033[H\033[2J\033[3J')",
    r"print('\033c', end='')",
    "IPython.display.clear_output(wait=True)",
]
either = pytest.mark.parametrize("trust", [False, True], ids=["confined", "trusted"])


def passes_without_a_remark(report):
    assert len(parts_with(report, "pass")) == 6, report
    return True


@either
@pytest.mark.parametrize("code", [*TOP_LEVEL, HABITS], ids=lambda code: code.strip()[-30:])
def test_the_top_level_cannot_spoil_the_functions(code, trust):
    assert passes_without_a_remark(grade(solution(code), trust=trust))


@pytest.mark.parametrize("name", THREADS)
def test_nor_can_its_threads(name):
    assert passes_without_a_remark(grade(solution(THREADS[name]), trust=True))
    confined = grade(solution(THREADS[name]))
    assert (confined.points, parts_with(confined, "note")) == (5, {"module"})


def test_a_fault_is_seen_through_redirected_output():
    source = solution(REDIRECTED, ("Throw total:", "Total:"))
    assert mistakes(grade(source)) == {"turn": "wrong-text"}


@either
def test_clearing_the_screen_changes_no_mark_on_any_terminal(trust, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    clearing = ("    if output:\n", f"    if output:\n        {'; '.join(CLEARING)}\n")
    source = solution("import os, subprocess, IPython.display", clearing)
    assert passes_without_a_remark(grade_anew(source, trust=trust))


@pytest.mark.parametrize(
    ("top", "code", "library"),
    [
        ("", "import no_such_library", "no_such_library"),
        ("import numpy as np", "np.log(7)", "numpy"),
        ("from turtle import *", "forward(7)", "tkinter"),
        ("", "try: import numpy\n    except Exception as error: print(error)", "numpy"),
        ("from IPython import get_ipython", "get_ipython()", "IPython"),
        ("from tqdm.rich import trange", "trange(1)", "tqdm.rich"),
        ("import numpy.random\nrng = numpy.random.default_rng()", "rng.random()", "numpy"),
        ("import numpy\nlogs = []\nlogs.extend(numpy.log([7]))", "logs[0]", "numpy"),
        ("import threading", "threading.Thread(target=int).start()", "threading"),
        ("import select", "select.select([], [], [], 5)", "select"),
        ("import multiprocessing", "multiprocessing.Pool(2)", "os.pipe"),
        ("import subprocess", "subprocess.run('date')", "subprocess"),
        ("import socket\nlink = socket.socket()", "link.close()", "socket"),
        ("import signal", "signal.alarm(0)", "signal.alarm"),
        ("import os", "os.scandir()", "os"),
        ("", "import tkinter", "tkinter"),
    ],
)
def test_what_the_sandbox_lacks_leaves_unchecked_only_what_needs_it(top, code, library):
    report = grade(f"{top}\n{solution(first_line('turn', code))}", trust=False)
    assert parts_with(report, "unchecked") == blamed(report) == {"turn"}
    assert report.points is None
    assert f"`{library}`" in report.functions["turn"].message
    assert "trust" in report.functions["turn"].message
    assert "right if `turn` is" in report.functions["simulate_game"].message


@pytest.mark.parametrize(
    ("top", "unchecked"),
    [
        ("from numpy import random", {"get_throw_total"}),
        ("from numpy import *", set(FUNCTIONS)),
        (
            "del random\ntry: import colorama, random\nexcept ImportError: exit()",
            {"get_throw_total"},
        ),
    ],
)
def test_code_that_would_run_otherwise_with_the_library_gets_no_verdict(top, unchecked):
    report = grade(solution(("import random\n", f"import random\n{top}\n")), trust=False)
    assert parts_with(report, "unchecked") == blamed(report) == unchecked
    assert report.points is None


@pytest.mark.parametrize(
    ("habit", "module"),
    [
        ("input('Enter')", "fail"),
        ("analyze_game(42, 5, 10**9)", "note"),
        ("import matplotlib.pyplot", "note"),
    ],
)
def test_a_habit_costs_no_more_in_a_helper_file(tmp_path, habit, module):
    lay_out(tmp_path, {"novak/du3.py": "from hra import *", "novak/hra.py": solution(habit)})
    [report] = snakes.check_class(tmp_path)
    assert (report.points, report.module.verdict) == (5, module)
    assert "spelling" not in report.module.message


def test_functions_that_are_all_ours_are_each_told_so():
    report = grade(solution("from snakes import *"))
    assert all("snakes library" in finding.message for finding in report.functions.values())


def test_a_function_that_a_missing_library_decorates_is_not_missing():
    report = grade(solution(("def turn", "import no_such_library\n@no_such_library.jit\ndef turn")))
    assert parts_with(report, "unchecked") == blamed(report) == {"turn"}


def test_our_modules_are_not_libraries_of_trusted_code():
    report = grade(solution(first_line("turn", "import harness")), trust=True)
    assert parts_with(report, "unchecked") == {"turn"}
    assert "`harness`, which this machine does not have" in report.functions["turn"].message


def test_numpy_is_scripted_when_it_is_imported_in_a_call():
    capped = ("while die == 6", "while die == 6 and total < 120")
    source = solution(*die("int(__import__('numpy').random.randint(1, 7))"), capped)
    assert mistakes(grade(source)) == {"get_throw_total": "limited-rerolls"}
