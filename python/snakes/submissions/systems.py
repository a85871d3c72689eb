"""The course systems that write into a file's path who uploaded it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from snakes.submissions.names import HOMEWORK

# `name` is how the system calls the student, and `number` tells them from a namesake. `file`
# differs between files that were uploaded together. The student's own path follows the match.
_SYSTEMS = {
    "Moodle": r"(?P<name>[^/.~\#][^/]*?)_(?P<number>\d+)_assignsubmission_(file|onlinetext)_?",
    "Teams": r"(Submitted[ ]files|Gesendete[ ]Dateien)/(?P<name>[^/]+)/",
    "Brightspace": r"""(?!20\d\d-\d\d[ ])(?P<number>\d+)-\d+[ ]-[ ](?P<name>[^/]+?)[ ]-[ ]
        (?=[^/]*\d\d)[^/]+?([ ]-[ ]|(?=/))""",
    "Blackboard": r"""[^/.~\#][^/]*?_(?P<name>[^/_]+)_[^\W\d_]+_\d{4}(-\d\d){5}
        (_|(?=\.txt$))""",
    # The file's number is too long to be part of a date. A phone names its pictures in the same
    # way, with a date and a time.
    "Canvas": r"""((?P<name>[^\W_]+)_(LATE_|late_)?(?!20\d\d[01]\d[0-3]\d_[0-2]\d{5}(\d{3})?_)
            (?P<number>[1-9]\d*) | (LATE_)?(?P<anonymous>anon_[^\W_]+))
        _((?P<file>\d{3,}_)(?=[^/]*$|[^/]*\.(?i:zip)/) | (?=(text|link)\.html$))""",
}
_PATTERNS = {system: re.compile(f"(?<![^/]){p}", re.VERBOSE) for system, p in _SYSTEMS.items()}
_CANVAS_VERSION = re.compile(r"-\d+(?=\.)")
_TEAMS_VERSION = re.compile(r"[^\W\d_]+ \d+")

Parts = tuple[str, ...]


class Uploader(NamedTuple):
    system: str
    name: str
    number: str = ""


class Upload(NamedTuple):
    uploader: Uploader
    home: str
    """A path that stands for the uploader's folder, also in a download that has no folders."""
    own: str
    """The file's path from there, as the student named it."""
    prefix: str = ""
    """What the system wrote, and knows the student's feedback by."""


def read(path: str, start: int = 0) -> Upload | None:
    """The first match from `start` counts, since a student can write anything after it."""
    found = [
        (system, match, defaultdict(str, match.groupdict("")))
        for system, pattern in _PATTERNS.items()
        # `du3_2026_540101_novak.py` only looks like a system's.
        if (match := pattern.search(path, start)) and not HOMEWORK.fullmatch(match["name"] or "")
    ]
    if not found:
        return read(path) if start else None
    system, match, said = min(found, key=lambda each: each[1].start())
    own = path[match.end() :].lstrip("/")
    return Upload(
        Uploader(system, said["anonymous"] or said["name"], said["number"]),
        path[: match.end() - len(said["file"])],
        _CANVAS_VERSION.sub("", own) if system == "Canvas" and "/" not in own else own,
        match[0],
    )


def teams_folders(paths: Iterable[Parts]) -> dict[Parts, bool]:
    """Teams' two folders in any language, each with whether its files were submitted.

    They lie side by side, and only in the one does `student/assignment/` go on with `Version 1`.
    """
    kinds, sides = defaultdict(set), defaultdict(set)
    for path in paths:
        for depth in range(1, len(path) - 2):
            is_version = depth + 3 < len(path) and _TEAMS_VERSION.fullmatch(path[depth + 2])
            kinds[path[:depth]].add(bool(is_version))
            # Teams has whole names, where two students' folders would share only `du3/src`.
            if " " in path[depth]:
                sides[path[: depth - 1], path[depth : depth + 2]].add(path[:depth])
    return {
        folder: True in kinds[folder]
        for folders in sides.values()
        if sorted(tuple(kinds[folder]) for folder in folders) == [(False,), (True,)]
        for folder in folders
    }
