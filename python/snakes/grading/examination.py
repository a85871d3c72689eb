"""From one student's code to the findings on it."""

import threading
from typing import Literal, NamedTuple

from snakes.grading import supervisor
from snakes.grading.report import Finding
from snakes.grading.wording.language import Language


class Program(NamedTuple):
    content: bytes
    form: Literal["file", "notebook", "live"]
    """A source file, the joined code cells of a notebook, or the packed functions of a module."""


class Examination(NamedTuple):
    findings: dict[str, Finding]
    """For `module` and each function."""
    is_complete: bool
    """If not, something went unchecked through no fault of the student's."""


def examine(program: Program, language: Language, cancelled: threading.Event) -> Examination:
    """Raises `CancelledError` soon after `cancelled` is set, and leaves nothing behind."""
    found = supervisor.examine(program.content, program.form == "live", cancelled)
    failed = any(finding.verdict == "unchecked" and finding.message for finding in found.values())
    return Examination(found, not failed)
