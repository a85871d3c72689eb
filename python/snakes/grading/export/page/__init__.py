"""The teacher's page: one file of HTML that needs nothing else.

Jinja escapes all that goes into `page.html`. Only Pygments' lines pass as markup, and it has
escaped their text.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from snakes.common.display import printable
from snakes.grading.export.feedback import digest
from snakes.grading.export.page.listing import Line, Listing, listing_of
from snakes.grading.gradebook import overview
from snakes.grading.gradebook.directory import directory_of
from snakes.grading.gradebook.points import written
from snakes.grading.messages import layout
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.report import Report, findings
from snakes.submissions.collecting import HandIns

if TYPE_CHECKING:
    from snakes.grading.class_report import ClassReport

_DEFINITION = re.compile(rf"def\s+({'|'.join(FUNCTIONS)})\b")


@dataclass
class Passage:
    """Some lines of code, and the names of the findings that stand beside them."""

    parts: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


class Blame(NamedTuple):
    part: str
    is_likeliest: bool


class Sheet(NamedTuple):
    """All that the page has on one row of the class."""

    id: str
    """The same in every run, so that an old link leads to the same student."""
    label: str
    report: Report
    heading: str
    """That of its table in the overrides."""
    listing: Listing
    passages: list[Passage]
    blamed: Mapping[int, Blame]


def as_html(marks: "ClassReport", hand_ins: HandIns) -> str:
    sheets = _sheets(marks, hand_ins)
    flags = defaultdict(list)
    for item in marks.attention:
        for file in item["files"]:
            flags[file].append(item)
    points = [report.points for report in marks if report.points is not None and report.file]
    sources = dict.fromkeys(submission.folder for submission in hand_ins.submissions)
    folders = (Path(folder).resolve().name for folder in sources if folder)

    page = layout.templates().get_template("export/page/page.html")
    return page.render(
        findings=findings,
        written=written,
        printable=printable,
        overview=overview,
        title=printable(", ".join(folders)),
        marks=marks,
        sheets=sheets,
        by_file={sheet.report.file: sheet for sheet in sheets},
        flags=flags,
        has_code=bool(hand_ins.submissions),
        average=round(fmean(points), 1) if points else None,
        commonest=marks.mistakes[: overview.COMMONEST_MISTAKES],
        signs={verdict: sign for verdict, (sign, _) in layout.BADGES.items()},
    )


def _sheets(marks: "ClassReport", hand_ins: HandIns) -> list[Sheet]:
    names = map(directory_of(marks).name_for, range(len(marks)))
    listings = list(map(listing_of, hand_ins.submissions)) or [Listing()] * len(marks)
    keys = [report.student_key or report.student for report in marks]
    uses = Counter(keys)
    return [
        Sheet(
            id=f"s{digest(key if uses[key] == 1 else key + report.file)}",
            label=label,
            report=report,
            heading=f"[{json.dumps(name, ensure_ascii=False)}]",
            listing=listing,
            passages=_passages(report, listing.lines),
            blamed=_blamed(report),
        )
        for report, key, label, name, listing in zip(
            marks, keys, overview.students(marks), names, listings, strict=True
        )
    ]


def _passages(report: Report, lines: Sequence[Line]) -> list[Passage]:
    """A finding stands beside its function, or else beside its line, or else at the top."""
    starts = {name: found.lines[0] for name, found in findings(report).items() if found.lines}
    # Of two definitions, the later one counts.
    starts |= {match[1]: line.number for line in lines if (match := _DEFINITION.match(line.text))}
    parts_at = defaultdict(list)
    for name in findings(report):
        start = starts.get(name, 1)
        if start > len(lines):
            start = 1
        # The comments above a function are about it, and so is the heading of its cell.
        while start > 1 and lines[start - 2].text.startswith(("#", "@")):
            start -= 1
        parts_at[start].append(name)

    passages = [Passage(parts_at.pop(1, []))]
    for line in lines:
        if line.number in parts_at:
            passages.append(Passage(parts_at[line.number]))
        passages[-1].lines.append(line)
    return passages


def _blamed(report: Report) -> dict[int, Blame]:
    blamed: dict[int, Blame] = {}
    for name, finding in findings(report).items():
        for mistake in (finding, *finding.more):
            for rank, line in enumerate(mistake.lines):
                if rank == 0 or line not in blamed:
                    blamed[line] = Blame(name, is_likeliest=rank == 0)
    return blamed
