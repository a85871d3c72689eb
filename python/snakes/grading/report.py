"""What the grader says about one submission."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from snakes.common.display import encodable
from snakes.grading.model.findings import FUNCTIONS, from_plain

# A pickle of release 0.1.0 names `Finding` in this module.
from snakes.grading.model.findings import Finding as Finding


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `snakes.check` for one submission. It is true if it `passed`.

    Attributes:
        file: The name of the file. It is empty for a student on the roster who handed in nothing.
        student: Whose it is, such as the part of that name before `_du3.py`.
        passed: Whether the module and all five functions are `pass` or `note`.
        points: The points earned, or None if nothing was handed in or not all could be graded.
        module: The `Finding` for the code outside the functions.
        functions: The same for each of the five functions, by name.
        max_points: What the five functions are worth together.
        language: The language of the messages.
        overrides: The points that the teacher set, by function, for this student or for a mistake.
            A total that the teacher set is under `points`.
        comment: What the teacher wrote to the student.
        roster: The cells of the student's row in the roster, by heading, or None.
        adjust: What the teacher added to the total, or took from it if it is negative.
        student_key: The student's name with what tells a namesake apart, such as their number.

    >>> from pathlib import Path
    >>> _ = Path("svoboda_du3.py").write_text("def get_throw_total(): return 4")
    >>> report = snakes.check("svoboda_du3.py")
    >>> report.student, report.passed, report.points
    ('svoboda', False, 0.0)
    >>> report.functions["get_throw_total"].verdict, report.functions["turn"].verdict
    ('fail', 'missing')
    """

    __module__ = "snakes"

    file: str
    student: str
    passed: bool
    points: float | None
    module: Finding
    functions: Mapping[str, Finding]
    max_points: float = float(len(FUNCTIONS))
    language: str = "en"
    overrides: Mapping[str, float] = field(default_factory=dict)
    comment: str = ""
    roster: Mapping[str, str] | None = None
    adjust: float = 0.0
    student_key: str = ""

    # A pickle holds the same plain data as the JSON, so it names no private class.
    def __getstate__(self) -> dict[str, Any]:
        return asdict(self)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        parts = {
            "module": from_plain(state["module"]),
            "functions": {name: from_plain(found) for name, found in state["functions"].items()},
        }
        # Through the constructor, which gives an older pickle the fields that it lacks.
        vars(self).update(vars(Report(**{**state, **parts})))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        from snakes.grading.messages.layout import as_text

        return as_text(self)

    def __str__(self) -> str:
        return encodable(repr(self))

    def _repr_html_(self) -> str:
        from snakes.grading.messages.layout import as_html

        return as_html(self)


def findings(report: Report) -> dict[str, Finding]:
    return {"module": report.module, **report.functions}
