"""The teacher's last word: points and comments, from a TOML file or a dict of the same shape."""

import difflib
import os
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from snakes.common.arguments import shown
from snakes.common.display import printable
from snakes.grading.gradebook.directory import Directory, Row
from snakes.grading.gradebook.points import (
    MAX_POINTS,
    TOTAL,
    checked_points,
    function_called,
    total,
)
from snakes.grading.model.findings import Finding
from snakes.grading.model.symptoms import MISTAKES
from snakes.grading.report import Report
from snakes.submissions.collecting import HandIns, Skipped
from snakes.submissions.submission import Submission, no_hand_in
from snakes.submissions.wrong_path import not_found

MAX_FILE_BYTES = 1_000_000
EVERYONE = "*"

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Mapping[str, float | str]] | None

_HOW_TO_WRITE = 'Lines look like ["novák"], turn = 0.5 and comment = "Text", with straight quotes'


@dataclass(frozen=True)
class Override:
    name: str = ""
    """Of a student, or of a file."""
    place: str = ""
    points: Mapping[str, float] = field(default_factory=dict)
    """By function, or else the total."""
    comment: str = ""
    adjust: float = 0.0
    ignore: bool = False
    trust: bool = False


class Decisions(NamedTuple):
    overrides: Sequence[Override]
    shares: Mapping[str, float]
    """How much of its points a function keeps, by its mistake."""


class Assignment(NamedTuple):
    """Which override is about which row of the class."""

    by_row: Mapping[int, Override]
    unused: Sequence[Override]
    trusted: Set[int]
    distrusted: Mapping[int, str]
    """Why a row stays in the sandbox though its override has `trust`."""


def read_overrides(source: Source, worth: Mapping[str, float]) -> Decisions:
    if isinstance(source, str | os.PathLike):
        origin, tables = printable(os.fspath(source)), _load(Path(os.path.expanduser(source)))
    elif isinstance(source, Mapping | None):
        origin, tables = "overrides", source or {}
    else:
        raise TypeError(f"overrides must be the path of a file or a dict, got {shown(source)}")
    overrides: list[Override] = []
    shares: dict[str, float] = {}
    for name, table in tables.items():
        if not isinstance(name, str) or not isinstance(table, Mapping):
            raise ValueError(
                f"{origin}: {shown(name)} must be a student's name with points under it. "
                f"{_HOW_TO_WRITE}"
            )
        place = f"{origin}: {_heading(name)}"
        if name.strip() == EVERYONE:
            shares |= _shares(place, table)
        else:
            overrides.append(_override(place, name, table, worth))
    return Decisions(overrides, shares)


def set_aside(overrides: Sequence[Override], hand_ins: HandIns) -> list[Override]:
    """Moves the ignored files among the skipped, and gives the overrides that remain."""
    rows, directory = hand_ins.submissions, _directory(hand_ins.submissions)
    ignored = _assigned([each for each in overrides if each.ignore], directory)
    present = {row.author.key for index, row in enumerate(rows) if index not in ignored}
    hand_ins.submissions = []
    for index, row in enumerate(rows):
        if index not in ignored:
            hand_ins.submissions.append(row)
            continue
        reason = " ".join(["ignored in your overrides.", *ignored[index].comment.split()])
        hand_ins.skipped.append(Skipped(row.name or row.author.name, reason.rstrip(".")))
        is_left_without = row.author.roster and row.author.key not in present
        if is_left_without and directory.is_file(ignored[index].name):
            present.add(row.author.key)
            hand_ins.submissions.append(no_hand_in(row.author))
    used = {override.name for override in ignored.values()}
    return [each for each in overrides if each.name not in used]


def assign(overrides: Sequence[Override], submissions: Sequence[Submission]) -> Assignment:
    directory = _directory(submissions)
    by_row = _assigned(overrides, directory)
    files = Counter(each.name for row, each in by_row.items() if not submissions[row].obstacle)
    trusted, distrusted = set(), {}
    for row, override in by_row.items():
        submission = submissions[row]
        if not override.trust or submission.obstacle:
            continue
        # Anyone can give a file the name of the one that the teacher read, but not its path.
        is_doubtful = submission.author.is_doubtful or directory.is_file(override.name)
        if files[override.name] > 1 or (is_doubtful and not directory.is_path(override.name)):
            distrusted[row] = (
                "It may not be the one that you read. If it is, put the trust under "
                f"{_heading(submission.name)}."
            )
        elif submission.has_loose_modules:
            distrusted[row] = (
                f"It imports {', '.join(submission.modules)}, which anyone may have handed in. "
                "Read that too, and move them together into a folder named after the student."
            )
        else:
            trusted.add(row)
    used = {override.name for override in by_row.values()}
    unused = [each for each in overrides if each.name not in used]
    return Assignment(by_row, unused, trusted, distrusted)


def _directory(submissions: Sequence[Submission]) -> Directory:
    return Directory(Row(s.name, s.author.name, s.author.key, s.author.roster) for s in submissions)


def _assigned(overrides: Sequence[Override], directory: Directory) -> dict[int, Override]:
    """A student's name stands for all their files, and a file's name for one."""
    by_row: dict[int, Override] = {}
    for override in overrides:
        rows = directory.find(override.name)
        is_file = directory.is_file(override.name)
        if len(rows if is_file else {directory.rows[row].key for row in rows}) > 1:
            raise ValueError(f"{override.place} {directory.choices(rows)}")
        for row in rows:
            if (other := by_row.setdefault(row, override)) is not override:
                raise ValueError(
                    f"{override.place} is about the same file as {_heading(other.name)}; join them"
                )
    return by_row


def overruled(
    report: Report, override: Override, shares: Mapping[str, float], worth: Mapping[str, float]
) -> Report:
    report = replace(report, comment=override.comment)
    if TOTAL in override.points:
        return replace(report, points=override.points[TOTAL], overrides=override.points)
    earned = {name: worth[name] * finding.passed for name, finding in report.functions.items()}
    kept = {name: _share(finding, shares) for name, finding in report.functions.items()}
    given = {name: total([worth[name] * share]) for name, share in kept.items() if share}
    given |= override.points
    unchecked = {name for name, found in report.functions.items() if found.verdict == "unchecked"}
    # With no file, the override may be for one that was graded in another run.
    unknown = unchecked if report.file else {*report.functions}
    if report.points is None and not (override.points and unknown <= {*override.points}):
        return replace(report, overrides=given if report.file else {})
    points = max(0.0, total([*(earned | given).values(), override.adjust]))
    return replace(report, points=points, overrides=given, adjust=override.adjust)


def _share(finding: Finding, shares: Mapping[str, float]) -> float:
    return min(shares.get(each.mistake or "", 0.0) for each in (finding, *finding.more))


def _load(path: Path) -> Mapping[str, Any]:
    file = printable(str(path))
    if not path.exists():
        raise not_found(path)
    if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{file} must be a text file of at most {MAX_FILE_BYTES:,} bytes")
    try:
        text = path.read_text("utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{file}, line {line} is not UTF-8 text. In Notepad, choose Save As and then UTF-8"
        ) from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{file}: {_slip(text, str(error))}. {_HOW_TO_WRITE}") from None


def _slip(text: str, complaint: str) -> str:
    """The parser's complaint, with the line that it names."""
    # Until Python 3.14, only the message has the line.
    if place := re.search(r"at line (\d+)", complaint):
        line = text.split("\n")[int(place[1]) - 1]
        return f"{complaint}: {printable(line.strip()[:80])}"
    return f"{complaint}: quotes or brackets may have been left open"


def _shares(place: str, table: Mapping[Any, object]) -> dict[str, float]:
    shares = {}
    for key, value in table.items():
        mistake = str(key).lower().replace("_", "-")
        if mistake not in MISTAKES:
            similar = difflib.get_close_matches(mistake, MISTAKES, 1)
            raise ValueError(
                f"{place} takes the names of functions' mistakes, such as "
                f"{next(iter(similar), 'rounded-average')} = 0.5, got {shown(key)}"
            )
        shares[mistake] = checked_points(value, 1, f"{place} {key} is a share of the points, and")
    return shares


def _override(
    place: str, name: str, table: Mapping[Any, object], worth: Mapping[str, float]
) -> Override:
    settings: dict[str, Any] = {}
    points: dict[str, float] = {}
    for key, value in table.items():
        if isinstance(value, Mapping):
            raise ValueError(f'{place}: a name with a dot needs quotes, as in ["novak_du3.py"]')
        match str(key).lower(), value:
            case "comment", str(text):
                settings["comment"] = "\n".join(map(_plain, text.strip().splitlines()))
            case "comment", _:
                raise ValueError(f"{place} comment must be text in quotes, got {shown(value)}")
            case "ignore" | "trust" as switch, bool():
                settings[switch] = value
            case "ignore" | "trust" as switch, _:
                raise ValueError(f"{place} {switch} must be true or false, got {shown(value)}")
            case "points", _:
                points[TOTAL] = checked_points(value, total(worth.values()), f"{place} points")
            case "adjust", _:
                settings["adjust"] = checked_points(
                    value, MAX_POINTS, f"{place} adjust", -MAX_POINTS
                )
            case _:
                keys = "points, adjust, comment, ignore and trust"
                function = function_called(key, f"{place} takes {keys}, or")
                if function in points:
                    raise ValueError(f"{place} sets the points of {function} twice")
                points[function] = checked_points(value, worth[function], f"{place} {key}")
    override = Override(name, place, points, **settings)
    if override.ignore and (points or override.adjust):
        raise ValueError(f"{place} is ignored, so it can have no points; remove one or the other")
    if TOTAL in points and (len(points) > 1 or override.adjust):
        raise ValueError(
            f"{place} sets the total with points, so remove its other points and adjust"
        )
    return override


def _plain(line: str) -> str:
    """Text pasted from Word has no-break spaces and soft hyphens, which need no spelling out."""
    visible = "".join(char for char in line if unicodedata.category(char) != "Cf")
    return printable(re.sub(r"\s", " ", visible))


def _heading(name: str) -> str:
    return f'["{printable(name)}"]'
