"""From one student's code to the findings on it."""

import threading
from typing import NamedTuple

from snakes.grading.journal import Form
from snakes.grading.messages.findings import word
from snakes.grading.messages.language import Language
from snakes.grading.model.findings import FUNCTIONS, Finding
from snakes.grading.model.outcomes import Abandoned, NeedsLibrary, NotReached
from snakes.grading.supervisor import supervise


class Program(NamedTuple):
    content: bytes
    form: Form


class Examination(NamedTuple):
    findings: dict[str, Finding]
    """For `module` and each function."""
    unfinished: dict[str, NeedsLibrary | Abandoned]
    """What went unchecked through no fault of the student's, and why."""


def examine(program: Program, language: Language, cancelled: threading.Event) -> Examination:
    """Raises `CancelledError` soon after `cancelled` is set, and leaves nothing behind."""
    reached = supervise(program.content, program.form, cancelled)
    outcomes = {part: reached.get(part, NotReached()) for part in ("module", *FUNCTIONS)}
    notebook = program.content.decode() if program.form == "notebook" else ""
    findings = word(outcomes, language, notebook)
    unfinished = {p: o for p, o in outcomes.items() if isinstance(o, NeedsLibrary | Abandoned)}
    return Examination(findings, unfinished)
