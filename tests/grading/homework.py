"""Builds homework files from one correct solution and replacements for its parts."""

import ast
import functools
import re
import tempfile
import textwrap
from dataclasses import replace
from pathlib import Path
from unittest import mock

import snakes
from snakes.grading.assignment import SPECS
from snakes.grading.examination import Program, examine
from snakes.grading.gradebook import marking
from snakes.grading.judge.hand_in import _Bench
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.report import findings
from snakes.sandbox.importing import Importer
from snakes.sandbox.stack import on_a_large_stack

CORRECT = """\
import random

def get_throw_total():
    die = random.randint(1, 6)
    total = die
    while die == 6:
        die = random.randint(1, 6)
        total += die
    return total

def print_board(position, length, k):
    squares = range(1, length + 1)
    print("".join("f" if i == position else "." if i % k else "s" for i in squares))
    print("".join(str(i // 10) for i in squares))
    print("".join(str(i % 10) for i in squares))

def turn(position, length, k, output):
    total = get_throw_total()
    if position + total <= length:
        position += total
    if position % k == 0 and position != length:
        position = 1
    if output:
        print("Throw total:", total)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    position, turns = 1, 0
    while position != length:
        position = turn(position, length, k, output)
        turns += 1
    return turns

def analyze_game(length, k, sim_count):
    games = [simulate_game(length, k, False) for _ in range(sim_count)]
    print("Average length:", sum(games) / sim_count)
"""


def solution(*edits):
    """An edit is an (old, new) pair, or code whose functions replace those of the same name."""
    source = CORRECT
    for edit in edits:
        if isinstance(edit, tuple):
            assert edit[0] in source, edit
            source = source.replace(*edit)
            continue
        code = textwrap.dedent(edit)
        new = {node.name for node in ast.parse(code).body if isinstance(node, ast.FunctionDef)}
        old = [node for node in ast.parse(source).body if getattr(node, "name", None) in new]
        for segment in [ast.get_source_segment(source, node) for node in old]:
            source = source.replace(segment, "")
        source += code + "\n"
    return source


def die(expression, setup=""):
    """Edits that throw every die with `expression`."""
    return ("random.randint(1, 6)", expression), ("import random\n", f"import random\n{setup}\n")


def first_line(function, code):
    header = next(line for line in solution().splitlines() if line.startswith(f"def {function}("))
    return header, f"{header}\n    {code}"


def grade_anew(source, language="en", trust=None):
    """Judges in this process, which spares the start of a worker and skips the cache.

    Unless `trust` is given, code is trusted if it names NumPy or SciPy.
    """
    content = source.encode() if isinstance(source, str) else source
    trust = bool(re.search(b"numpy|scipy", content)) if trust is None else trust

    def examine_all(programs, language):
        return [on_a_large_stack(examine, replace(p, trust=trust), language) for p in programs]

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "novak_du3.py")
        path.write_bytes(content)
        with mock.patch.object(marking, "examine_all", examine_all):
            return snakes.check(path, language=language)


@functools.cache
def grade(source, language="en", trust=None):
    """The same, but a trial that would run only `CORRECT`'s own code is made on that file.

    Most cases change one function of it, and trying the other four again is most of their cost.
    """
    same = _functions_as_in_correct(source) if trust is None and isinstance(source, str) else set()

    def try_with(bench, spec, setup):
        if {spec.name, *(helper.name for helper in spec.helpers)} - setup.stubs <= same:
            return _try_correct(spec, setup)
        return _try_with(bench, spec, setup)

    with mock.patch.object(_Bench, "try_with", try_with):
        return grade_anew(source, language, trust)


_try_with = _Bench.try_with


def _functions_as_in_correct(source):
    """None, unless the top level and every function's first line are the same too."""
    try:
        ours, theirs = (ast.parse(code).body for code in (CORRECT, source))
    except SyntaxError:
        return set()
    heads = [
        sorted(ast.unparse(node).partition("\n")[0] for node in body) for body in (ours, theirs)
    ]
    dumps = set(map(ast.dump, theirs)) if heads[0] == heads[1] else set()
    return {node.name for node in ours[1:] if ast.dump(node) in dumps}


@functools.cache
def _try_correct(spec, setup):
    importer = Importer(Program(CORRECT.encode()), FUNCTIONS)
    importer.try_import()
    return _try_with(_Bench(SPECS, importer), spec, setup)


def parts_with(report, *verdicts):
    return {name for name, finding in findings(report).items() if finding.verdict in verdicts}


def blamed(report):
    return parts_with(report, "fail", "missing", "unchecked")


def mistakes(report):
    return {name: found.mistake for name, found in findings(report).items() if found.mistake}


def words(report):
    return " ".join(repr(report).split())
