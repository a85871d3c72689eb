"""The roster with the marks in it, for the course system that it came from."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from snakes.common.arguments import shown
from snakes.common.display import printable
from snakes.grading.gradebook.points import TOTAL, written
from snakes.grading.report import Report
from snakes.submissions import names
from snakes.submissions.roster import Kind, Roster
from snakes.submissions.submission import Submission

NEW_COLUMN = "points"
_MAXIMUM = re.compile(r"\b(max|hochst|best)\w*|total pts")
_NUMBER = r"\d+(?:[.,]\d+)?"


def column_of(roster: Roster, column: str | None, max_points: float | None) -> int:
    """Where the marks go, which is after the last column if it is a new one."""
    headings = [" ".join(names.caseless(heading).split()) for heading in roster.headings]
    wanted = " ".join(names.caseless(column or NEW_COLUMN).split())
    found = [index for index, heading in enumerate(headings) if heading == wanted]
    if column is None:
        found = found or [len(headings)]
    found = found or [index for index, each in enumerate(headings) if each.startswith(wanted)]
    if len(found) != 1:
        choices = [roster.headings[index] for index in found] or roster.headings
        raise ValueError(
            "the column must be a heading of the roster, or the start of exactly one, but "
            f"{shown(column)} fits {len(found) or 'none'}. Choose from: "
            + printable(", ".join(choices))
        )
    [index] = found
    if index < len(headings) and roster.kinds[index] != Kind.OTHER:
        raise ValueError(f"the column {shown(roster.headings[index])} says who the students are")
    for stated in _maxima(roster, index):
        if not re.fullmatch(_NUMBER, stated):
            raise ValueError(f"the column {shown(roster.headings[index])} takes no points")
        # The systems show two decimals.
        if max_points is not None and abs(float(stated.replace(",", ".")) - max_points) > 0.005:
            raise ValueError(
                f"the roster gives the maximum as {stated}, but the five functions are worth "
                f"{written(max_points)}. Set what each is worth, as in --points turn=2 (in Python, "
                "points=), or change the maximum in the course system"
            )
    return index


def as_csv(
    roster: Roster,
    index: int,
    reports: Sequence[Report],
    submissions: Sequence[Submission],
    *,
    decimal_comma: bool,
) -> tuple[str, dict[str, list[str]]]:
    """The table, and the names of the students who are left out of it, by the reason."""
    own, tied = defaultdict(list), defaultdict(list)
    for report, submission in zip(reports, submissions, strict=True):
        own[submission.author.key].append(report)
        for candidate in submission.author.candidates or ():
            tied[candidate.key].append(report)

    # Moodle reads only commas, whatever a spreadsheet has made of its worksheet.
    is_moodle = roster.system == "Moodle"
    delimiter = "," if is_moodle else roster.delimiter or (";" if decimal_comma else ",")
    has_comma = delimiter == ";" or (decimal_comma and not roster.system)
    kept = [*range(len(roster.headings))]
    # Canvas would import every assignment's column, and the others may be stale.
    if roster.system == "Canvas":
        kept = kept[: [heading.strip() for heading in roster.headings].index("Section") + 1]
    kept += [] if index in kept else [index]

    def row(cells: Sequence[str], points: float) -> list[str]:
        mark = written(points).replace(".", "," if has_comma else ".")
        return [mark if column == index else cells[column] for column in kept]

    rows = [[[*roster.headings, NEW_COLUMN][column] for column in kept]]
    rows += [row(roster.maxima, reports[0].max_points)] if roster.maxima and reports else []
    left_out = defaultdict(list)
    for student in roster.students:
        mark = _mark(own[student.author.key], tied[student.author.key], is_capped=is_moodle)
        if isinstance(mark, str):
            left_out[mark].append(student.author.name)
        else:
            rows.append(row(student.row, mark))
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    # Excel reads UTF-8 only after a byte order mark.
    return ("" if roster.system else "\N{BOM}") + stream.getvalue(), left_out


def _mark(own: Sequence[Report], tied: Sequence[Report], *, is_capped: bool) -> float | str:
    """A student's points if they are certain, or else why they are not."""
    if not own:
        return "ignored in your overrides"
    is_settled = all(TOTAL in report.overrides for report in own)
    points = {report.points for report in (own if is_settled else [*own, *tied])}
    if own[0].points is None and not own[0].file:
        return "only a file that may be another's" if tied else "no hand-in"
    if len(points) > 1 and None not in points:
        return "several files with different points"
    if None in points or (mark := points.pop()) is None:
        return "a file that was not graded"
    return (
        "over the maximum, which Moodle refuses" if is_capped and mark > own[0].max_points else mark
    )


def _maxima(roster: Roster, index: int) -> Iterator[str]:
    """What the roster says that the column is worth: in a row, its heading, or another column."""
    if index < len(roster.maxima) and roster.maxima[index].strip():
        yield roster.maxima[index].strip()
    for column, heading in enumerate(map(names.unaccented, roster.headings)):
        cells = {student.row[column].strip() for student in roster.students} - {""}
        is_next, says_so = column == index + 1, _MAXIMUM.search(heading)
        if column == index and says_so:
            yield from re.findall(rf"^\W*({_NUMBER})", heading[says_so.end() :])
        # In any language, Moodle's maximum comes right after its grade.
        elif (is_next or says_so) if roster.system == "Moodle" else (is_next and says_so):
            yield from (cell for cell in cells if len(cells) == 1 and re.fullmatch(_NUMBER, cell))
