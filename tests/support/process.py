"""Runs Python in a process of its own."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

TESTS = Path(__file__).parents[1]


def python(*arguments, stdin="", **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONPATH": str(TESTS), "PYTHONUTF8": "1", **environment},
        timeout=600,
    )


def output_of(code, **environment):
    finished = python("-c", textwrap.dedent(code), **environment)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout.strip()
