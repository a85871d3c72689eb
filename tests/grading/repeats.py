"""Spares a child the trials that an earlier one has passed with the very same code.

Most cases change one function of a solution, and trying the other four again is most of their cost.
A child skips the steps that its journal has finished, so those trials are written there first.
"""

import ast
import functools
from binascii import a2b_base64
from typing import NamedTuple
from unittest import mock

from grading.homework import grade_anew
from snakes.grading import supervisor
from snakes.grading.journal import decode, encode
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.model.outcomes import Passed

passed = {}
"""For each trial, its entry in the journal by the code that it ran."""


class Part(NamedTuple):
    code: str
    names: set
    parameters: str = ""


@functools.lru_cache(maxsize=1)
def parts_of(source):
    """Each graded function by its name, and the rest of the top level under None."""

    def part(node, parameters=""):
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        return Part(ast.dump(node), names, parameters)

    statements = ast.parse(source).body
    graded = {s.name: s for s in statements if getattr(s, "name", None) in FUNCTIONS}
    rest = ast.Module([s for s in statements if s not in graded.values()], [])
    return {None: part(rest)} | {name: part(s, ast.dump(s.args)) for name, s in graded.items()}


def code_run_by(trial, source):
    """The top level, and the graded functions that the trial can reach."""
    parts, reached = parts_of(source), [trial.function]
    if parts[None].names & parts.keys():
        return source
    code = [parts[None].code, *(part.parameters for part in parts.values())]
    for name in reached:
        if name in parts and name not in trial.setup.stand_ins:
            code.append(parts[name].code)
            reached += sorted(parts[name].names.difference(reached))
    return tuple(code)


class Child(supervisor._Child):
    def __init__(self, workspace):
        self.source = workspace.code.read_text("utf-8")
        with workspace.journal.open("ab") as journal:
            for trial, entries in passed.items():
                journal.write(entries.get(code_run_by(trial, self.source), b""))
        super().__init__(workspace)

    def close(self):
        super().close()
        lines = self.workspace.journal.read_bytes().split()
        for entry in (decode(line) for line in lines if b"Finished" in a2b_base64(line + b"==")):
            if entry and isinstance(entry.found, Passed):
                entries = passed.setdefault(entry.step, {})
                entries[code_run_by(entry.step, self.source)] = encode(entry)


@functools.cache
def grade_what_is_new(source):
    with mock.patch.object(supervisor, "_Child", Child):
        return grade_anew(source)
