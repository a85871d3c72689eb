"""`snakes.check` and its `Report`."""

import importlib.util
import json
import pickle
import types
from dataclasses import asdict
from pathlib import Path

import nbclient
import nbformat
import pytest

import snakes
from grading.homework import blamed, die, solution
from grading.parts import capped

PINNED = Path(__file__).with_name("pinned")


def module_of(source):
    module = types.ModuleType("cells")
    exec(source, vars(module))
    return module


def test_an_imported_module_is_graded_as_its_file(tmp_path):
    path = tmp_path / "novak_du3.py"
    path.write_text(solution(capped(1)))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert snakes.check(module) == snakes.check(path)


@pytest.mark.parametrize(
    "edits",
    [
        die("int(uniform() * 6) + 1", "from random import random as uniform"),
        die("choice(range(1, 7))", "from secrets import choice"),
        die("own.randint(1, 6)", "own = random.SystemRandom()"),
        die("rng.integers(1, 7)", "import numpy; rng = numpy.random.default_rng()"),
        die("rng.randint(1, 7)", "import numpy; rng = numpy.random.RandomState()"),
    ],
)
def test_the_dice_of_a_live_module_can_still_be_scripted(edits):
    assert blamed(snakes.check(module_of(solution(capped(20), *edits)))) == {"get_throw_total"}


def test_a_live_module_says_that_only_its_functions_were_seen():
    report = snakes.check(module_of("def turn(): pass"))
    assert report.module.verdict == "note"
    assert "Only the functions were checked" in report.module.message


def test_our_own_functions_are_not_homework():
    assert snakes.check(snakes).points == 0


def test_functions_in_the_cells_of_a_notebook(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cells = solution(("        position = 1\n", "        pass\n")).split("\n\n")
    # The editor numbers blank lines at the top of a cell, and IPython does not.
    cells = [*(f"\n \n{cell}" for cell in cells), "import snakes, __main__\nsnakes.check(__main__)"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbclient.execute(notebook)
    shown = notebook.cells[-1].outputs[-1].data
    assert "__main__: not passed, 4 of 5 points" in shown["text/plain"]
    assert "turn(3, 42, 5, False)" in shown["text/html"]
    assert "in turn, on line 8 of its cell pass" in " ".join(shown["text/plain"].split())


def test_a_crash_in_a_notebook_names_its_function_and_shows_its_line(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cells = solution(*die("roll()", "\ndef roll():\n    return randint(1, 6)")).split("\n\n")
    cells.append("import snakes, __main__\nsnakes.check(__main__)")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbclient.execute(notebook)
    shown = " ".join(notebook.cells[-1].outputs[-1].data["text/plain"].split())
    assert "in get_throw_total, on line 2 of its cell die = roll()" in shown
    assert "in roll, on line 2 of its cell return randint(1, 6) Error: NameError" in shown


def test_what_cannot_be_checked_is_explained(tmp_path):
    locked = module_of("import threading\nlock = threading.Lock()\ndef turn(): lock.acquire()")
    with pytest.raises(ValueError, match=r"Save them in a \.py file"):
        snakes.check(locked)
    with pytest.raises(TypeError, match="a path or a module, not 3"):
        snakes.check(3)
    with pytest.raises(ValueError, match="`snakes check` takes folders"):
        snakes.check(tmp_path)
    with pytest.raises(FileNotFoundError):
        snakes.check(tmp_path / "nobody_du3.py")


@pytest.fixture
def stored():
    return pickle.loads((PINNED / "report.pickle").read_bytes())


def test_a_stored_pickle_still_opens(stored):
    assert type(stored) is snakes.Report
    assert (stored.student, stored.passed, stored.points) == ("<novák>", False, 4.0)
    assert stored.module.verdict == "pass"
    assert "6, 6, 1" in stored.functions["get_throw_total"].message


def test_a_stored_finding_still_opens():
    functions = pickle.loads((PINNED / "functions.pickle").read_bytes())
    assert functions["print_board"] == snakes.Finding("pass")
    assert (functions["get_throw_total"].verdict, functions["get_throw_total"].mistake) == (
        "fail",
        None,
    )


def test_a_pickle_names_no_private_module(stored):
    assert b"grading" not in pickle.dumps(stored)
    assert pickle.loads(pickle.dumps(stored)) == stored


def test_the_notebook_table_keeps_a_name_as_text(stored):
    assert "&lt;novák&gt;_du3.py" in stored._repr_html_()
    assert "<novák>" not in stored._repr_html_()


def test_a_stored_report_with_examples_still_opens():
    report, both = pickle.loads((PINNED / "0.4.0" / "examples.pickle").read_bytes())
    example = report.functions["get_throw_total"].example
    assert (example.call, example.dice, example.replaced) == ("get_throw_total()", (6, 6, 1), ())
    assert (example.expected.returned, example.got.returned, example.got.error) == (
        "13",
        "12",
        None,
    )
    assert both == example
    stored = json.loads((PINNED / "0.4.0" / "examples.json").read_bytes())
    assert stored["format"] == 1
    today = json.loads(json.dumps(asdict(example)))
    assert stored["submissions"][0]["functions"]["get_throw_total"]["example"] == today
