"""How long `snakes check` takes for a class, beside the last release that had no sandbox."""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from snakes.grading.gradebook.attention import same_code
from snakes.submissions.submission import Submission
from timing import Table, duration, times

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "grading" / "submissions"
RELEASE, RELEASE_COMMIT = "0.3.0", "e95847f"


def hand_ins(size: int) -> dict[str, bytes]:
    """The sample submissions, right and wrong, handed in by `size` students."""
    samples = itertools.cycle(path.read_bytes() for path in sorted(SAMPLES.glob("*.py")))
    # No two are the same, so that the cache serves none of a first grading.
    return {f"student{n}_du3.py": next(samples) + b"\n# %d\n" % n for n in range(size)}


def earlier_python() -> Path:
    """Of an environment with that release, which is built from the history once."""
    folder = ROOT / "target" / f"release-{RELEASE}"
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run(
            ["git", "archive", "-o", folder / "source.zip", RELEASE_COMMIT], cwd=ROOT, check=True
        )
        shutil.unpack_archive(folder / "source.zip", folder / "source")
        subprocess.run([python, "-m", "pip", "install", "-q", folder / "source"], check=True)
        (folder / "ready").touch()
    return python


def seconds_to_check(python: Path | str, folder: Path, size: int, *options: str) -> float:
    (folder / "class").mkdir(exist_ok=True)
    for name, content in hand_ins(size).items():
        (folder / "class" / name).write_bytes(content)
    began = time.perf_counter()
    result = subprocess.run(
        [python, "-m", "snakes", "check", "class", *options],
        cwd=folder,
        env=os.environ | {"SNAKES_CACHE": str(folder / "cache")},
        capture_output=True,
        text=True,
        check=False,
    )
    seconds = time.perf_counter() - began
    summary = f"of {size} passed" if size > 1 else "of 5 points"
    if summary not in result.stdout or "could not finish" in result.stdout:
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
    yield "", "Ours", RELEASE, "Speed-up"
    with tempfile.TemporaryDirectory() as scratch:
        folder, earlier = Path(scratch), earlier_python()
        (folder / "o.toml").write_text("[student7]\nturn = 0.5\n")

        def forget_results() -> None:
            for entry in (folder / "cache").glob("*/*"):
                if not entry.parent.name.startswith("guest"):
                    entry.unlink()

        def row(what: str, size: int, *options: str) -> tuple[str, ...]:
            ours, theirs = (
                seconds_to_check(python, folder, size, *options)
                for python in (sys.executable, earlier)
            )
            return what, duration(ours), duration(theirs), times(theirs / ours)

        yield row("One file, on the first use ever", 1)
        forget_results()
        yield row("One file", 1)
        forget_results()
        yield row("60 files", 60)
        yield row("The same again, with an override", 60, "--overrides", "o.toml")
        yield row("The same again, with one late file", 61)
    yield "Finding the same code among 1,000 files", duration(seconds_to_compare(1000)), "", ""
