"""Lays out what a class handed in, and runs `snakes check` on it."""

import io
import json
import os
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

from snakes.grading.examination import Examination
from snakes.grading.gradebook import marking
from snakes.grading.model.findings import FUNCTIONS, Finding
from snakes.submissions import collecting

DOWNLOADS = Path(__file__).with_name("downloads")
COMMAND = [sys.executable, "-m", "snakes", "check"]

collect = partial(collecting.collect, functions=FUNCTIONS)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def notebook(*cells):
    """Its code cells are numbered from 2."""
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "Hadi!"}, *code]})


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def run(folder, *arguments, preexec_fn=None, **environment):
    return subprocess.run(
        [*COMMAND, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "80"} | environment,
        capture_output=True,
        encoding="utf-8",
        preexec_fn=preexec_fn,
    )


def grade_by_comments(monkeypatch):
    """Starts no process: a file fails where a line says so, as in `# turn: overshoot`.

    Gives a list that fills with the programs that were examined.
    """
    examined = []

    def examine(program):
        examined.append(program)
        findings = dict.fromkeys(("module", *FUNCTIONS), Finding("pass"))
        for line in program.content.decode().splitlines():
            name, _, mistake = line.removeprefix("# ").partition(": ")
            if name == "raise":
                unchecked = dict.fromkeys(findings, Finding("unchecked"))
                return Examination(unchecked, (f"The grader could not finish. OSError: {mistake}",))
            if name in findings:
                findings[name] = Finding("fail", f"Mend {name}.", mistake)
        return Examination(findings, python="3.14.0")

    monkeypatch.setattr(marking, "examine_all", lambda programs, _: list(map(examine, programs)))
    return examined
