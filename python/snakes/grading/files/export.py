"""The contents of the report files, and how to know them again: JSON, CSV and feedback texts."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache

from snakes.display import printable
from snakes.grading.facts.findings import FUNCTIONS
from snakes.grading.hand_ins import names
from snakes.grading.hand_ins.submissions import Submission
from snakes.grading.marks.class_report import ClassReport
from snakes.grading.marks.points import written
from snakes.grading.report import Report
from snakes.grading.wording.language import Language, codes, get_language

FORMAT = 1
# How much of a file's beginning shows whether it is a report.
TELLING_BYTES = 10_000
# File systems allow 255 bytes.
_LONGEST_NAME = 60

# The teacher may type anywhere in a report, so no sign of one depends on what stands next to it.
_JSON = re.compile(r'\{\s*"format": ')
_CSV_HEADINGS = {"file", "student", "passed", "points"}
_VERDICT_LINE = re.compile(rf"^  (module|{'|'.join(FUNCTIONS)}) ", re.MULTILINE)


def as_json(marks: ClassReport) -> str:
    document = {
        "format": FORMAT,
        "submissions": [asdict(report) for report in marks],
        "skipped": marks.skipped,
        "attention": marks.attention,
        "mistakes": marks.mistakes,
    }
    return json.dumps(document, indent=2) + "\n"


def as_csv(marks: ClassReport, *, decimal_comma: bool) -> str:
    def cell(value: str | float | None) -> str:
        match value:
            case None:
                return ""
            case bool():
                return "yes" if value else "no"
            case str():
                # A spreadsheet would run a cell that starts like a formula.
                return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
        return written(value).replace(".", "," if decimal_comma else ".")

    columns = marks.columns()
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=";" if decimal_comma else ",")
    writer.writerow(columns)
    writer.writerows(map(cell, row) for row in zip(*columns.values(), strict=True))
    # Excel reads UTF-8 only after a byte order mark.
    return "\N{BOM}" + stream.getvalue()


def as_feedback(report: Report) -> str:
    return _titled(repr(report), get_language(report.language)) + "\n"


def feedback_names(submissions: Sequence[Submission]) -> list[str]:
    """`novak.txt`, or the whole path of the submission where two have the same student."""
    uses = Counter(names.caseless(submission.author.name) for submission in submissions)
    taken: set[str] = set()
    files = []
    for submission in submissions:
        wanted, path = submission.author.name, submission.name.removesuffix(".py")
        if uses[names.caseless(wanted)] > 1:
            half = _LONGEST_NAME // 2
            wanted = path if len(path) <= _LONGEST_NAME else f"{wanted[: half - 1]}_{path[-half:]}"
        # Windows forbids these characters, and a name that ends in .py.txt is homework.
        allowed = re.sub(r'(?i)[<>:"/\\|?*]|\.(?=py$)', "_", printable(wanted))
        stem = name = allowed[:_LONGEST_NAME].lstrip("._") or "_"
        copy = 1
        while names.caseless(name) in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(names.caseless(name))
        files.append(f"{name}.txt")
    return files


def is_report(content: bytes) -> bool:
    text = _beginning(content)
    is_csv = any(_CSV_HEADINGS.issubset(re.findall(r"\w+", line)) for line in text.splitlines())
    return is_csv or bool(_JSON.match(text) or subject_of_feedback(content))


def subject_of_feedback(content: bytes) -> str | None:
    """The file that a feedback text is about."""
    text = _beginning(content)
    title = _title_pattern().search(text)
    return title["file"] if title and _VERDICT_LINE.search(text) else None


def _beginning(content: bytes) -> str:
    return content[:TELLING_BYTES].decode("utf-8-sig", "replace")


def _titled(report: str, language: Language) -> str:
    return language.say("Feedback on {report}", report=report)


@cache
def _title_pattern() -> re.Pattern[str]:
    titles = "|".join(re.escape(_titled("", get_language(code))) for code in codes())
    return re.compile(rf"^(?:{titles})(?P<file>.+?): ", re.MULTILINE)
