"""What the grader says about one submission."""

import textwrap
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from snakes.display import table

FUNCTIONS = ("get_throw_total", "print_board", "turn", "simulate_game", "analyze_game")

Verdict = Literal["pass", "note", "fail", "missing", "unchecked"]


@dataclass(frozen=True)
class Finding:
    """The verdict on one function, or on the module around them, and why."""

    verdict: Verdict
    message: str = ""

    @property
    def passed(self) -> bool:
        return self.verdict in ("pass", "note")


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `snakes.check` for one submission.

    Attributes:
        file: The name of the file.
        student: The part of that name before `_du3.py`.
        passed: Whether the module and all five functions are `pass` or `note`.
        points: The points earned, or None if this machine could not grade everything.
        module: The `verdict` and `message` for the code outside the functions.
        functions: The same for each of the five functions, by name.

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

    # A pickle holds the same plain data as the JSON, so it names no private class.
    def __getstate__(self) -> dict[str, Any]:
        return asdict(self)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update(
            state,
            module=Finding(**state["module"]),
            functions={name: Finding(**found) for name, found in state["functions"].items()},
        )

    def __repr__(self) -> str:
        lines = [headline(self)]
        for name, finding in findings(self).items():
            lines.append(f"  {name:<16} {finding.verdict}")
            if finding.message:
                lines.append(textwrap.indent(finding.message, " " * 6))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rows = [(name, found.verdict, found.message) for name, found in findings(self).items()]
        return table(rows, caption=headline(self), header=("Part", "Verdict", "Message"))


def findings(report: Report) -> dict[str, Finding]:
    return {"module": report.module, **report.functions}


def headline(report: Report) -> str:
    if report.points is None:
        return f"{report.file}: could not be fully checked on this machine"
    outcome = "passed" if report.passed else "not passed"
    return f"{report.file}: {outcome}, {report.points:g} point{'' if report.points == 1 else 's'}"
