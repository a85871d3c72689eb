"""The contents of the report files: JSON and CSV."""

import json
import re
from dataclasses import asdict
from typing import TYPE_CHECKING

from snakes.grading.gradebook.points import written

if TYPE_CHECKING:
    from snakes.grading.class_report import ClassReport

FORMAT = 1
# What a spreadsheet would run. A gradebook's `-` for no mark, or `-1`, must go back as it came.
_FORMULA = r"([=+@]|-(?![\d.,]*\Z))"
_SPECIAL = re.compile(r'[,;"\t\r\n]')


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
    delimiter, other = ";," if decimal_comma else ",;"
    # A spreadsheet that expects the other separator also starts cells within ours, quotes or not.
    formulas = re.compile(rf'(^(?=\s*{_FORMULA})|(?<=[{other}\t\r\n])(?="*{_FORMULA}))')

    def cell(value: str | float | None) -> str:
        match value:
            case None:
                return ""
            case bool():
                return "yes" if value else "no"
            case str():
                text = formulas.sub("'", value)
                # The csv module would quote only its own separator, and LibreOffice takes them all.
                return '"{}"'.format(text.replace('"', '""')) if _SPECIAL.search(text) else text
        return written(value).replace(".", "," if decimal_comma else ".")

    columns = marks.columns()
    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    # Excel reads UTF-8 only after a byte order mark.
    return "\N{BOM}" + "".join(delimiter.join(map(cell, row)) + "\r\n" for row in rows)
