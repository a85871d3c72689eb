"""How long `snakes check` takes for a class."""

import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CLASS_SIZE = 60
SAMPLES = Path(__file__).parents[1] / "tests" / "grading" / "submissions"


def seconds_for_a_class() -> float:
    """The sample submissions, right and wrong, handed in by 60 students."""
    samples = itertools.cycle(sorted(SAMPLES.glob("*.py")))
    with tempfile.TemporaryDirectory() as folder:
        for number in range(CLASS_SIZE):
            Path(folder, f"student{number}_du3.py").write_bytes(next(samples).read_bytes())
        began = time.perf_counter()
        command = [sys.executable, "-m", "snakes", "check", folder]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - began
    if result.returncode != 1 or f"of {CLASS_SIZE} passed" not in result.stdout:
        raise RuntimeError(f"snakes check did not grade the class: {result.stderr}")
    return seconds
