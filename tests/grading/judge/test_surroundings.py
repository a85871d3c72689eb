"""A student's code meets nothing of ours, and may do as it likes with what it does meet."""

import pytest

from grading.homework import die, first_line, grade, mistakes, parts_with, solution

CHATTER = """
import threading, time
def chatter():
    while True:
        print("tick")
        time.sleep(0.01)
"""

HARMLESS = {
    "output to a file": "import sys\nsys.stdout = open('log.txt', 'w')",
    "output to a string": "import io, sys\nsys.stdout = io.StringIO()",
    "output opened again": "import sys\nsys.stdout = out = open(sys.stdout.fileno(), 'w')",
    "output detached": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())",
    "a thread that prints": f"{CHATTER}threading.Thread(target=chatter).start()",
    "timers that print": """
        import threading
        def tick():
            threading.Timer(0.01, tick).start()
            print("tick", flush=True)
        tick()
    """,
    "files beside its own": """
        import pathlib
        for name in ("output", "journal"):
            pathlib.Path(__file__).with_name(name).write_text("mine")
    """,
    "no wait for unused libraries": "import sys\nassert not {'numpy', 'psutil'} & set(sys.modules)",
}


@pytest.mark.parametrize("name", HARMLESS)
def test_the_top_level_cannot_spoil_the_functions(name):
    report = grade(solution(HARMLESS[name]))
    assert len(parts_with(report, "pass")) == 6, report


def test_a_fault_is_seen_through_redirected_output():
    source = solution(HARMLESS["output to a file"], ("Throw total:", "Total:"))
    assert mistakes(grade(source)) == {"turn": "wrong-text"}


def test_our_modules_are_not_libraries():
    report = grade(solution(first_line("turn", "import display")))
    assert parts_with(report, "unchecked") == {"turn"}
    assert "`display`" in report.functions["turn"].message


def test_numpy_is_scripted_when_it_is_imported_in_a_call():
    capped = ("while die == 6", "while die == 6 and total < 120")
    source = solution(*die("int(__import__('numpy').random.randint(1, 7))"), capped)
    assert mistakes(grade(source)) == {"get_throw_total": "limited-rerolls"}
