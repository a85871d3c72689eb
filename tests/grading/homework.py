"""Builds homework files from one correct solution and replacements for its parts."""

import ast
import functools
import textwrap

from snakes.grading.gradebook.marking import check_all
from snakes.grading.report import findings
from snakes.submissions.submission import Submission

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


def grade_all(sources, language="en"):
    """Reports by the keys of `sources`, graded side by side."""
    submissions = [
        Submission("novak_du3.py", source.encode() if isinstance(source, str) else source)
        for source in sources.values()
    ]
    return dict(zip(sources, check_all(submissions, points={}, language=language), strict=True))


@functools.cache
def grade(source, language="en"):
    return grade_all({"only": source}, language)["only"]


def grade_anew(source):
    return grade_all({"only": source})["only"]


def parts_with(report, *verdicts):
    return {name for name, finding in findings(report).items() if finding.verdict in verdicts}


def blamed(report):
    return parts_with(report, "fail", "missing", "unchecked")


def mistakes(report):
    return {name: found.mistake for name, found in findings(report).items() if found.mistake}


def words(report):
    return " ".join(repr(report).split())
