"""The contents of the report files: JSON and CSV."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

from snakes.common import spreadsheet

if TYPE_CHECKING:
    from snakes.grading.class_report import ClassReport

FORMAT = 1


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
    return spreadsheet.as_csv(marks.columns(), decimal_comma=decimal_comma)
