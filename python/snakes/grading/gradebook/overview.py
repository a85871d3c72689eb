"""A class at a glance: as text, in a terminal and in a notebook."""

import io
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from rich.box import Box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from snakes.common.display import encodable
from snakes.grading.gradebook.points import SHORT_NAMES, TOTAL, written
from snakes.grading.messages.layout import BADGES, WIDTH, templates
from snakes.grading.report import Report, findings
from snakes.submissions.names import caseless

if TYPE_CHECKING:
    from snakes.grading.class_report import ClassReport

COMMONEST_MISTAKES = 8
HEADINGS = ("module", *SHORT_NAMES.values())
# What is left of 80 columns.
_ROOM_FOR_A_NAME = 30
# Of hyphens, which every code page has.
_RULE_UNDER_HEADINGS = Box("    \n" * 2 + " -- \n" + "    \n" * 5, ascii=True)
_COLOURS = {"pass": "green", "note": "cyan", "fail": "red", "missing": "red", "unchecked": "yellow"}


class _Item(NamedTuple):
    subject: str
    details: str = ""


def show(marks: "ClassReport") -> None:
    """Prints the details of a single file, or the table of many."""
    if len(marks) == 1:
        print(encodable(repr(marks[0])))
        # The report has said all there is to say about the file's own state.
        others = [
            item
            for item in marks.attention
            if item["reason"] not in ("cannot-run", "not-graded")
            or item["files"] != [marks[0].file]
        ]
        sections = _sections(replace(marks, _reports=(), attention=others))
    else:
        Console().print(_table(marks))
        print(f"\n{tally(marks)}")
        if not all(report.passed for report in marks):
            print("For the details, check one file or add --feedback FOLDER.")
        sections = _sections(marks)
    for line in _lines(sections):
        print(encodable(line))


def as_text(marks: "ClassReport", spell: Callable[[str], str] = str) -> str:
    table = io.StringIO()
    console = Console(
        file=table, width=WIDTH + 1, color_system=None, force_jupyter=False, legacy_windows=False
    )
    console.print(_table(marks, spell))
    return spell("\n".join([table.getvalue(), tally(marks), *_lines(_sections(marks))]))


def as_html(marks: "ClassReport") -> str:
    labelled = zip(students(marks), marks, strict=True)
    page = templates().get_template("gradebook/overview.html")
    return page.render(
        rows=[(label, report, starred(report), findings(report)) for label, report in labelled],
        headings=HEADINGS,
        badges=BADGES,
        written=written,
        tally=tally(marks),
        sections=_sections(marks),
    )


def _table(marks: "ClassReport", spell: Callable[[str], str] = encodable) -> Table:
    # A course system's paths are long, and the `main.py` of a student's zip names nobody.
    by_student = any(
        len(report.file) > _ROOM_FOR_A_NAME or caseless(report.student) not in caseless(report.file)
        for report in marks
    )
    labels = students(marks) if by_student else [report.file for report in marks]
    table = Table(box=_RULE_UNDER_HEADINGS, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("student" if by_student else "file", overflow="fold")
    for heading in HEADINGS:
        table.add_column(heading, no_wrap=True)
    table.add_column("points", justify="right", no_wrap=True)
    for label, report in zip(labels, marks, strict=True):
        table.add_row(Text(spell(label)), *_verdicts(report), starred(report))
    return table


def students(marks: "ClassReport") -> Iterator[str]:
    """A student's several rows get the parts of their paths that differ: `novak (Version 2)`."""
    paths = defaultdict(list)
    for report in marks:
        paths[report.student].append(set(report.file.split("/")))
    shared = {student: set.intersection(*parts) for student, parts in paths.items()}
    for report in marks:
        own = "/".join(p for p in report.file.split("/") if p not in shared[report.student])
        yield f"{report.student} ({own})" if own else report.student


def _verdicts(report: Report) -> Iterator[Text]:
    for name, finding in findings(report).items():
        if name in report.overrides:
            yield Text(f"{written(report.overrides[name])}*", "bold")
        else:
            word = "?" if finding.verdict == "unchecked" else finding.verdict
            yield Text(word, _COLOURS[finding.verdict])


def starred(report: Report) -> str:
    return points_of(report) + ("*" if report.adjust or TOTAL in report.overrides else "")


def points_of(report: Report) -> str:
    if report.points is None:
        return "?" if report.file else "-"
    return written(report.points)


def tally(marks: "ClassReport") -> str:
    return f"{sum(report.passed for report in marks)} of {len(marks)} passed."


def _sections(marks: "ClassReport") -> dict[str, list[_Item]]:
    """What follows the table. What matters most comes last, where a terminal leaves it in view."""
    overruled = [
        _Item(f"{report.file or report.student}: {decision(report)}", report.comment)
        for report in marks
        if decision(report)
    ]
    commonest = marks.mistakes[:COMMONEST_MISTAKES]
    sections = {
        "Skipped": [_Item(f"{item['file']}: {item['reason']}") for item in marks.skipped],
        "Set by you (*)": overruled,
        "Needs your attention": [
            _Item("\n".join(item["files"]), item["message"]) for item in marks.attention
        ],
        "Commonest mistakes": [
            _Item(f"{item['count']} x {item['function']}: {item['mistake']}") for item in commonest
        ],
    }
    return {title: items for title, items in sections.items() if items}


def decision(report: Report) -> str:
    """What the teacher set, if anything."""
    points = {**report.overrides, **({"adjust": report.adjust} if report.adjust else {})}
    settings = (f"{name} = {written(value)}" for name, value in points.items())
    return ", ".join(settings) or ("a comment" if report.comment else "")


def _lines(sections: dict[str, list[_Item]]) -> Iterator[str]:
    for title, items in sections.items():
        yield f"\n{title}:"
        for subject, details in items:
            yield from (f"  {line}" for line in subject.splitlines())
            first = "    " if subject else "  "
            yield from textwrap.wrap(
                details,
                WIDTH,
                initial_indent=first,
                subsequent_indent="    ",
                break_long_words=False,
                break_on_hyphens=False,
            )
