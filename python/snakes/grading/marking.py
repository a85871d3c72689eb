"""From submissions to reports."""

import math
import os
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from types import ModuleType

from snakes.display import printable
from snakes.grading.classroom.submissions import NAME_ENDING, Submission, read_source
from snakes.grading.examination import Examination, Program, examine
from snakes.grading.report import FUNCTIONS, Finding, Report
from snakes.grading.wording.language import get_language
from snakes.progress import progress_bar

MAX_WORKERS = 8


def check(path_or_module: str | os.PathLike[str] | ModuleType, *, language: str = "en") -> Report:
    """Grade one solution of the homework.

    Give the path of a `.py` file, or a module. In a notebook, `import __main__` and pass that to
    grade the functions defined in the cells. The code runs in a child process with your own
    rights: this is no security sandbox. For folders and zips, use the command `snakes check`.

    >>> from pathlib import Path
    >>> _ = Path("novak_du3.py").write_text('''
    ... import random
    ... def get_throw_total():
    ...     die = random.randint(1, 6)
    ...     return die + random.randint(1, 6) if die == 6 else die
    ... ''')
    >>> snakes.check("novak_du3.py").functions["get_throw_total"].verdict
    'fail'
    """
    return check_all([_as_submission(path_or_module)], points={}, language=language)[0]


def check_all(
    submissions: Sequence[Submission], points: Mapping[str, float], language: str = "en"
) -> list[Report]:
    """Grades several at a time. A function that `points` does not name is worth 1."""
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS))
    try:
        programs = (Program(s.content, "live" if s.pickled else "file") for s in submissions)
        jobs = [pool.submit(examine, p, get_language(language), cancelled) for p in programs]
        pending = set(jobs)
        with progress_bar(len(jobs), "file") as advance:
            while pending:
                # Windows cannot interrupt a wait that has no timeout.
                finished, pending = wait(pending, timeout=0.1)
                advance(len(finished))
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    return [
        _report(submission, job.result(), points, language)
        for submission, job in zip(submissions, jobs, strict=True)
    ]


def _as_submission(target: str | os.PathLike[str] | ModuleType) -> Submission:
    if isinstance(target, ModuleType):
        file = getattr(target, "__file__", None) or ""
        if target.__name__ == "__main__" or target.__package__ or not file.endswith(".py"):
            from snakes.grading.live import pack

            return Submission(target.__name__, pack(target), pickled=True)
        target = file
    if not isinstance(target, str | os.PathLike):
        raise TypeError(f"path_or_module must be a path or a module, not {target!r}")
    path = Path(target)
    if path.is_dir() or path.suffix.lower() == ".zip":
        raise ValueError(
            f"path_or_module must be one file, not {str(path)!r}. "
            "The command `snakes check` takes folders and zips."
        )
    if path.suffix.lower() == ".ipynb":
        raise ValueError(
            f"path_or_module must be Python source, not the notebook {str(path)!r}. "
            "Inside a notebook, use: import __main__; snakes.check(__main__)"
        )
    if path.exists() and not path.is_file():
        raise ValueError(f"path_or_module must be a regular file, not {str(path)!r}")
    with path.open("rb") as stream:
        return Submission(path.name, read_source(stream))


def _report(
    submission: Submission, examination: Examination, points: Mapping[str, float], language: str
) -> Report:
    found = examination.findings
    module = found["module"]
    functions = {name: found[name] for name in FUNCTIONS}
    if not submission.is_well_named:
        remark = f"The file should be named like novak{NAME_ENDING}, with your own surname."
        verdict = "note" if module.passed else module.verdict
        module = Finding(verdict, f"{module.message}\n{remark}".lstrip(), module.mistake)

    earned = math.fsum(points.get(name, 1.0) for name in FUNCTIONS if functions[name].passed)
    return Report(
        file=printable(submission.name),
        student=printable(submission.student),
        passed=module.passed and all(finding.passed for finding in functions.values()),
        points=round(earned, 10) if examination.is_complete else None,
        module=module,
        functions=functions,
        max_points=round(math.fsum(points.get(name, 1.0) for name in FUNCTIONS), 10),
        language=language,
    )
