"""Reports as files: JSON, CSV and one feedback text for each student."""

import csv
import json
import os
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from snakes.display import printable
from snakes.grading.classroom.submissions import Pile, Skipped, Submission
from snakes.grading.report import FUNCTIONS, Report, findings

FORMAT = 1
COLUMNS = ("file", "student", "passed", "points", "module", *FUNCTIONS, "messages")
FEEDBACK_TITLE = "Feedback on "

# How each of the three kinds begins.
OUR_REPORT = re.compile(rf'{{\s*"format": |file[,;]student[,;]passed|{FEEDBACK_TITLE}')


def write_json(path: Path, reports: Sequence[Report], skipped: Sequence[Skipped]) -> None:
    document = {
        "format": FORMAT,
        "submissions": [asdict(report) for report in reports],
        "skipped": [{"file": printable(s.name), "reason": printable(s.reason)} for s in skipped],
    }
    path.write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8")


def write_csv(path: Path, reports: Sequence[Report], *, decimal_comma: bool) -> None:
    # Excel reads UTF-8 only after a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.writer(stream, delimiter=";" if decimal_comma else ",")
        writer.writerow(COLUMNS)
        for report in reports:
            parts = findings(report)
            points = "" if report.points is None else f"{report.points:.15g}"
            messages = [f"{name}:\n{part.message}" for name, part in parts.items() if part.message]
            writer.writerow(
                [
                    _as_text(report.file),
                    _as_text(report.student),
                    "yes" if report.passed else "no",
                    points.replace(".", ",") if decimal_comma else points,
                    *(part.verdict for part in parts.values()),
                    "\n".join(messages),
                ]
            )


def write_feedback(paths: Sequence[Path], reports: Sequence[Report]) -> None:
    for path, report in zip(paths, reports, strict=True):
        path.write_text(f"{FEEDBACK_TITLE}{report}\n", encoding="utf-8")


def feedback_paths(folder: Path, submissions: Sequence[Submission]) -> list[Path]:
    """`novak.txt`, or the whole path of the submission where two students share a name."""
    uses = Counter(submission.student.casefold() for submission in submissions)
    taken: set[str] = set()
    paths = []
    for submission in submissions:
        is_unique = uses[submission.student.casefold()] == 1
        wanted = submission.student if is_unique else submission.name.removesuffix(".py")
        # File systems allow 255 bytes, and Windows forbids these characters.
        stem = name = re.sub(r'[<>:"/\\|?*]', "_", printable(wanted))[-60:].lstrip("._") or "_"
        copy = 1
        while name.casefold() in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(name.casefold())
        paths.append(folder / f"{name}.txt")
    return paths


def prepare(paths: Sequence[Path], pile: Pile) -> None:
    """Makes sure, before any grading, that each report can be written and destroys nothing."""
    real_paths = [Path(os.path.realpath(path)) for path in paths]
    uses = Counter(real_paths)
    for path, real in zip(paths, real_paths, strict=True):
        shown = printable(str(path))
        if uses[real] > 1:
            raise ValueError(f"two reports would both be written to {shown}")
        if real.suffix.lower() in (".py", ".zip"):
            raise ValueError(f"{shown} is named like a submission; give the report another name")
        if real in pile.files and not _is_replaceable(real):
            raise ValueError(f"{shown} was handed in; give the report another name or folder")
    for path in paths:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") if path.exists() else tempfile.TemporaryFile(dir=path.parent):
                pass
        except OSError as error:
            raise OSError(f"cannot write {printable(str(path))}: {error.strerror}") from error


def _is_replaceable(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        beginning = stream.read(100)
    return not beginning or OUR_REPORT.match(beginning) is not None


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
