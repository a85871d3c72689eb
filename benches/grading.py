"""How long `snakes check` takes for a class."""

import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from snakes.grading.gradebook.attention import same_code
from snakes.submissions.submission import Submission
from timing import Table, duration

SAMPLES = Path(__file__).parents[1] / "tests" / "grading" / "submissions"


def hand_ins(size: int) -> dict[str, bytes]:
    """The sample submissions, right and wrong, handed in by `size` students."""
    samples = itertools.cycle(path.read_bytes() for path in sorted(SAMPLES.glob("*.py")))
    return {f"student{number}_du3.py": next(samples) for number in range(size)}


def seconds_for_a_class(size: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in hand_ins(size).items():
            Path(folder, name).write_bytes(content)
        began = time.perf_counter()
        command = [sys.executable, "-m", "snakes", "check", folder]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - began
    if result.returncode != 1 or f"of {size} passed" not in result.stdout:
        raise RuntimeError(f"snakes check did not grade the class: {result.stderr}")
    return seconds


def seconds_to_compare(size: int) -> float:
    """Finding the files that have the same code."""
    submissions = [Submission(name, content) for name, content in hand_ins(size).items()]
    began = time.perf_counter()
    groups = list(same_code(submissions))
    seconds = time.perf_counter() - began
    if not groups:
        raise RuntimeError("no copies were found")
    return seconds


def classes() -> Table:
    """Grading a class, on all cores"""
    yield "", "Ours"
    for size in (60, 600):
        yield f"`snakes check` on {size} files", duration(seconds_for_a_class(size))
    yield "Finding the same code among 1,000 files", duration(seconds_to_compare(1000))
