"""The teacher's last word: points and comments, from a TOML file or a dict of the same shape."""

import difflib
import os
import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from snakes.common.arguments import shown
from snakes.common.display import printable
from snakes.grading.gradebook.directory import Directory, Row, is_name_of
from snakes.grading.gradebook.points import MAX_POINTS, checked_points, function_called, total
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
    comment: str = ""
    adjust: float = 0.0
    ignore: bool = False


class Decisions(NamedTuple):
    overrides: Sequence[Override]
    shares: Mapping[str, float]
    """How much of its points a function keeps, by its mistake."""


def read_overrides(source: Source, worth: Mapping[str, float]) -> Decisions:
    if isinstance(source, str | os.PathLike):
        origin, tables = printable(os.fspath(source)), _load(Path(source))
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
    rows = hand_ins.submissions
    ignored, unused = assign([each for each in overrides if each.ignore], rows)
    present = {row.author.account for index, row in enumerate(rows) if index not in ignored}
    hand_ins.submissions = []
    for index, row in enumerate(rows):
        if index not in ignored:
            hand_ins.submissions.append(row)
            continue
        reason = " ".join(["ignored in your overrides.", *ignored[index].comment.split()])
        hand_ins.skipped.append(Skipped(row.name or row.author.name, reason.rstrip("."), False))
        hand_ins.garbled = [each for each in hand_ins.garbled if each is not row]
        is_left_without = row.author.roster and row.author.account not in present
        if is_left_without and is_name_of(row.name, ignored[index].name):
            present.add(row.author.account)
            hand_ins.submissions.append(no_hand_in(row.author))
    return [each for each in overrides if not each.ignore or each in unused]


def assign(
    overrides: Sequence[Override], submissions: Sequence[Submission]
) -> tuple[dict[int, Override], list[Override]]:
    """The overrides by the index of their submission, and those that match nobody."""
    directory = Directory(Row(s.name, s.author.name, s.author.roster) for s in submissions)
    assigned: dict[int, Override] = {}
    unused = []
    for override in overrides:
        match directory.find(override.name):
            case []:
                unused.append(override)
            case [index] if index in assigned:
                other = _heading(assigned[index].name)
                raise ValueError(f"{override.place} is about the same file as {other}; join them")
            case [index]:
                assigned[index] = override
            case several:
                raise ValueError(f"{override.place} {directory.choices(several)}")
    return assigned, unused


def overruled(
    report: Report, override: Override, shares: Mapping[str, float], worth: Mapping[str, float]
) -> Report:
    earned = {name: worth[name] * finding.passed for name, finding in report.functions.items()}
    kept = {name: _share(finding, shares) for name, finding in report.functions.items()}
    given = {name: total([worth[name] * share]) for name, share in kept.items() if share}
    given |= override.points
    unchecked = {name for name, found in report.functions.items() if found.verdict == "unchecked"}
    is_settled = report.points is not None or (override.points and unchecked <= {*override.points})
    points = max(0.0, total([*(earned | given).values(), override.adjust])) if is_settled else None
    return replace(
        report, points=points, overrides=given, comment=override.comment, adjust=override.adjust
    )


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
            case "ignore", bool():
                settings["ignore"] = value
            case "ignore", _:
                raise ValueError(f"{place} ignore must be true or false, got {shown(value)}")
            case "adjust", _:
                settings["adjust"] = checked_points(
                    value, MAX_POINTS, f"{place} adjust", -MAX_POINTS
                )
            case _:
                function = function_called(key, f"{place} takes comment, adjust and ignore, or")
                if function in points:
                    raise ValueError(f"{place} sets the points of {function} twice")
                points[function] = checked_points(value, worth[function], f"{place} {key}")
    override = Override(name, place, points, **settings)
    if override.ignore and (points or override.adjust):
        raise ValueError(f"{place} is ignored, so it can have no points; remove one or the other")
    return override


def _plain(line: str) -> str:
    """Text pasted from Word has no-break spaces and soft hyphens, which need no spelling out."""
    visible = "".join(char for char in line if unicodedata.category(char) != "Cf")
    return printable(re.sub(r"\s", " ", visible))


def _heading(name: str) -> str:
    return f'["{printable(name)}"]'
