"""From students' code to the findings on it."""

import os
import platform
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from types import MappingProxyType
from typing import NamedTuple

from snakes.common.progress import progress_bar
from snakes.grading.journal import Form
from snakes.grading.messages.faults import what_happened
from snakes.grading.messages.findings import word
from snakes.grading.messages.language import ENGLISH, Language, get_language
from snakes.grading.model.findings import FUNCTIONS, Finding
from snakes.grading.model.outcomes import Abandoned, NeedsLibrary, NotReached
from snakes.grading.supervisor import supervise

MAX_WORKERS = 8


class Program(NamedTuple):
    content: bytes
    form: Form = "file"
    modules: Mapping[str, bytes] = MappingProxyType({})
    """The student's other files that it may import, by their paths from its own folder."""
    trust: bool = False
    """Whether it runs outside the sandbox."""


class Examination(NamedTuple):
    findings: dict[str, Finding]
    """For `module` and each function."""
    hindrances: tuple[str, ...] = ()
    """Why something went unchecked through no fault of the student's, in the teacher's words."""
    python: str = ""
    """The version that ran the code."""


def examine_all(programs: Sequence[Program], language: Language) -> list[Examination]:
    """Grades several at a time. A `KeyboardInterrupt` gets a note of how far it had come."""
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS))
    jobs = []
    try:
        for program in programs:
            jobs.append(pool.submit(_examine, program, language, cancelled))
        pending = set(jobs)
        with progress_bar(len(jobs), "file") as advance:
            while pending:
                # Windows cannot interrupt a wait that has no timeout.
                finished, pending = wait(pending, timeout=0.1)
                advance(len(finished))
    except KeyboardInterrupt as interruption:
        done = sum(job.done() for job in jobs)
        interruption.add_note(f"Stopped after {done} of {len(programs)} files.")
        raise
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    return [job.result() for job in jobs]


def _examine(program: Program, language: Language, cancelled: threading.Event) -> Examination:
    try:
        reached = supervise(program.content, program.form, cancelled)
    # Whatever goes wrong with one file, such as a full disk, the others keep their marks.
    except Exception as error:
        reached = {"module": Abandoned(error=f"{type(error).__name__}: {error}")}
    outcomes = {part: reached.get(part, NotReached()) for part in ("module", *FUNCTIONS)}
    notebook = program.content.decode() if program.form == "notebook" else ""
    unfinished = (o for o in outcomes.values() if isinstance(o, NeedsLibrary | Abandoned))
    hindrances = tuple(dict.fromkeys(map(_explained, unfinished)))
    return Examination(word(outcomes, language, notebook), hindrances, platform.python_version())


def _explained(hindrance: NeedsLibrary | Abandoned) -> str:
    if isinstance(hindrance, NeedsLibrary):
        return (
            f"It needs the library `{hindrance.library}`, which this machine does not have. "
            "Unless the name is misspelt or means another of the student's files, install it "
            "and grade again."
        )
    stop, english = hindrance.stop, get_language(ENGLISH)
    cause = what_happened(stop, english) if stop else hindrance.error
    return f"The grader could not finish. {cause or 'The code had to be stopped too often.'}"
