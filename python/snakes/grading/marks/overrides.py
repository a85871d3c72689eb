"""The teacher's last word: points and comments, from a TOML file or a dict of the same shape."""

import os
import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from snakes.arguments import shown
from snakes.display import printable
from snakes.grading.hand_ins.names import caseless
from snakes.grading.hand_ins.submissions import Submission
from snakes.grading.hand_ins.wrong_path import not_found
from snakes.grading.marks.points import checked_points, function_called, total
from snakes.grading.report import Report

MAX_FILE_BYTES = 1_000_000

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Mapping[str, float | str]] | None

_HOW_TO_WRITE = 'Lines look like ["novák"], turn = 0.5 and comment = "Text", with straight quotes'


@dataclass(frozen=True)
class Override:
    name: str
    """Of a student, or of a file."""
    place: str
    points: Mapping[str, float]
    comment: str


def read_overrides(source: Source, worth: Mapping[str, float]) -> list[Override]:
    if isinstance(source, str | os.PathLike):
        origin, tables = printable(os.fspath(source)), _load(Path(source))
    elif isinstance(source, Mapping | None):
        origin, tables = "overrides", source or {}
    else:
        raise TypeError(f"overrides must be the path of a file or a dict, got {shown(source)}")
    return [_override(origin, name, table, worth) for name, table in tables.items()]


def assign(
    overrides: Sequence[Override], submissions: Sequence[Submission]
) -> tuple[dict[int, Override], list[Override]]:
    """The overrides by the index of their submission, and those that match nobody."""
    by_whole_name, by_any_name = defaultdict(list), defaultdict(list)
    for index, submission in enumerate(submissions):
        parts = _key(submission.name).split("/")
        endings = {"/".join(parts[start:]) for start in range(len(parts))}
        by_whole_name["/".join(parts)].append(index)
        for name in endings | {_key(submission.author.name)}:
            by_any_name[name].append(index)

    assigned: dict[int, Override] = {}
    unused = []
    for override in overrides:
        match by_whole_name[_key(override.name)] or by_any_name[_key(override.name)]:
            case []:
                unused.append(override)
            case [index] if index in assigned:
                other = _heading(assigned[index].name)
                raise ValueError(f"{override.place} is about the same file as {other}; join them")
            case [index]:
                assigned[index] = override
            case several:
                headings = " or ".join(_heading(submissions[index].name) for index in several)
                raise ValueError(
                    f"{override.place} fits {len(several)} files. Say which you mean: {headings}"
                )
    return assigned, unused


def overruled(report: Report, override: Override, worth: Mapping[str, float]) -> Report:
    earned = {name: worth[name] * finding.passed for name, finding in report.functions.items()}
    unchecked = {name for name, found in report.functions.items() if found.verdict == "unchecked"}
    is_settled = report.points is not None or (override.points and unchecked <= {*override.points})
    points = total({**earned, **override.points}.values()) if is_settled else None
    return replace(report, points=points, overrides=override.points, comment=override.comment)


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


def _override(origin: str, name: object, table: object, worth: Mapping[str, float]) -> Override:
    if not isinstance(name, str) or not isinstance(table, Mapping):
        raise ValueError(
            f"{origin}: {shown(name)} must be a student's name with points under it. "
            f"{_HOW_TO_WRITE}"
        )
    place = f"{origin}: {_heading(name)}"
    points: dict[str, float] = {}
    comment = ""
    for key, value in table.items():
        if isinstance(value, Mapping):
            raise ValueError(f'{place}: a name with a dot needs quotes, as in ["novak_du3.py"]')
        if isinstance(key, str) and key.lower() == "comment":
            if not isinstance(value, str):
                raise ValueError(f"{place} comment must be text in quotes, got {shown(value)}")
            comment = "\n".join(map(_plain, value.strip().splitlines()))
            continue
        function = function_called(key, f"{place} takes a comment, or")
        if function in points:
            raise ValueError(f"{place} sets the points of {function} twice")
        points[function] = checked_points(value, worth[function], f"{place} {key}")
    return Override(name, place, points, comment)


def _plain(line: str) -> str:
    """Text pasted from Word has no-break spaces and soft hyphens, which need no spelling out."""
    visible = "".join(char for char in line if unicodedata.category(char) != "Cf")
    return printable(re.sub(r"\s", " ", visible))


def _heading(name: str) -> str:
    return f'["{printable(name)}"]'


def _key(name: str) -> str:
    return caseless(printable(name.strip())).replace("\\", "/")
