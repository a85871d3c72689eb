"""The contents of the report files: JSON, CSV and feedback texts."""

import csv
import io
import json
import re
from dataclasses import asdict
from typing import TYPE_CHECKING

from snakes.grading.gradebook.points import written
from snakes.grading.messages.layout import language_of
from snakes.grading.report import Report

if TYPE_CHECKING:
    from snakes.grading.class_report import ClassReport

FORMAT = 1
# What a spreadsheet would run. A gradebook's `-` for no mark, or `-1`, must go back as it came.
_FORMULA = re.compile(r"\s*([=+@]|-(?![\d.,]*\Z))")


def as_json(marks: "ClassReport") -> str:
    document = {
        "format": FORMAT,
        "submissions": [asdict(report) for report in marks],
        "skipped": marks.skipped,
        "attention": marks.attention,
        "mistakes": marks.mistakes,
    }
    return json.dumps(document, indent=2) + "\n"


def as_csv(marks: "ClassReport", *, decimal_comma: bool) -> str:
    def cell(value: str | float | None) -> str:
        match value:
            case None:
                return ""
            case bool():
                return "yes" if value else "no"
            case str():
                return f"'{value}" if _FORMULA.match(value) else value
        return written(value).replace(".", "," if decimal_comma else ".")

    columns = marks.columns()
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=";" if decimal_comma else ",")
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in zip(*columns.values(), strict=True))
    # Excel reads UTF-8 only after a byte order mark.
    return "\N{BOM}" + stream.getvalue()


def as_feedback(report: Report) -> str:
    if not report.file:
        return f"{report!r}\n"
    return language_of(report).say("Feedback on {report}", report=repr(report)) + "\n"
