"""A class at a glance: as text, in a terminal and in a notebook."""

import io
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from rich.box import Box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from snakes.common.display import encodable
from snakes.grading.gradebook.points import SHORT_NAMES, written
from snakes.grading.messages.layout import BADGES, WIDTH
from snakes.grading.model.findings import Verdict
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
_VERDICT_STYLE = "text-align:center;white-space:nowrap;padding-left:.25em;padding-right:.25em"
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
            if item["reason"] == "garbled-name" or item["files"] != [marks[0].file]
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
    """Signs and small headings let the table fit beside JupyterLab's sidebar in half a screen."""

    def row(tag: str, student: str, points: str, *verdicts: str) -> str:
        cells = [
            f'<{tag} style="text-align:left;min-width:6em">{student}</{tag}>',
            f'<{tag} style="text-align:right;white-space:nowrap">{points}</{tag}>',
            *(f'<{tag} style="{_VERDICT_STYLE}">{verdict}</{tag}>' for verdict in verdicts),
        ]
        return f"<tr>{''.join(cells)}</tr>"

    rows = (
        row("td", _html_student(label, report), f"<b>{_starred(report)}</b>", *_signs(report))
        for label, report in zip(students(marks), marks, strict=True)
    )
    small = '<span style="font-size:.8em;font-weight:normal">{}</span>'
    headings = map(small.format, ("student", "points", *HEADINGS))
    legend = "&ensp; ".join(
        f'<span style="white-space:nowrap">{_sign(verdict)} {verdict}</span>' for verdict in BADGES
    )
    parts = [
        '<table style="table-layout:auto;margin-left:0">'
        f"<thead>{row('th', *headings)}</thead>"
        f"<tbody>{''.join(rows)}</tbody></table><p>{legend}</p><p>{tally(marks)}</p>"
    ]
    for title, items in _sections(marks).items():
        entries = (escape("\n".join(item).strip()).replace("\n", "<br>") for item in items)
        parts.append(f"<p><b>{title}</b></p><ul>{''.join(f'<li>{e}</li>' for e in entries)}</ul>")
    # The classes keep MathJax off dollar signs.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-wrap:anywhere">'
        f"{''.join(parts)}</div>"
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
        table.add_row(Text(spell(label)), *_verdicts(report), _starred(report))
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


def _html_student(label: str, report: Report) -> str:
    return f'<span title="{escape(report.file)}">{escape(label)}</span>'


def _signs(report: Report) -> Iterator[str]:
    for name, finding in findings(report).items():
        points = report.overrides.get(name)
        yield _sign(finding.verdict) if points is None else f"<b>{written(points)}*</b>"


def _sign(verdict: Verdict) -> str:
    sign, colour = BADGES[verdict]
    style = "display:inline-block;width:1.6em;text-align:center;border-radius:.3em;color:#fff"
    return f'<span title="{verdict}" style="{style};background:{colour}">{sign}</span>'


def _starred(report: Report) -> str:
    return points_of(report) + ("*" if report.adjust else "")


def points_of(report: Report) -> str:
    return "?" if report.points is None else written(report.points)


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
