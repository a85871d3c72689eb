"""The course systems that write into a file's path who uploaded it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from snakes.submissions.names import HOMEWORK

# `name` is how the system calls the student, and `login` too. `number` is also in its gradebook,
# while `id` only tells namesakes apart. The student's own name for the file follows the match.
_SYSTEMS = {
    "Moodle": r"(?P<name>[^/.~\#][^/]*)_(?P<id>\d+)_assignsubmission_(file|onlinetext)_?",
    "Teams": r"(Submitted[ ]files|Gesendete[ ]Dateien)/(?P<name>[^/]+)/",
    "Brightspace": r"""(?P<id>\d+)-\d+[ ]-[ ](?P<name>[^/]+?)[ ]-[ ]
        (?=[^/]*\d\d)[^/]+?([ ]-[ ]|(?=/))""",
    "Blackboard": r"""(?P<id>[^/.~\#][^/]*)_(?P<login>[^/_]+)_[^\W\d_]+_\d{4}(-\d\d){5}
        (_|(?=\.txt$))""",
    # The file's number is too long to be part of a date. A phone names its pictures in the same
    # way, with a date and a time.
    "Canvas": r"""(?P<name>[^\W_]+)_(LATE_|late_)?(?!20\d\d[01]\d[0-3]\d_[0-2]\d{5}(\d{3})?_)
        (?P<number>[1-9]\d*)_(\d{3,}_(?=[^/]*$|[^/]*\.(?i:zip)/)|(?=(text|link)\.html$))""",
    "anonymous Canvas": r"(LATE_)?(?P<name>anon_[^\W_]+)_(\d{3,}_|(?=(text|link)\.html$))",
}
_PATTERNS = {system: re.compile(f"(?<![^/]){p}", re.VERBOSE) for system, p in _SYSTEMS.items()}
_CANVAS_VERSION = re.compile(r"-\d+(?=\.)")
_TEAMS_VERSION = re.compile(r"[^\W\d_]+ \d+")

Parts = tuple[str, ...]


class Uploader(NamedTuple):
    name: str
    number: str = ""
    """Which tells them from a namesake."""
    is_login: bool = False
    is_in_gradebook: bool = False
    """Whether the number is."""

    @property
    def account(self) -> str:
        return f"{self.name} {self.number}".strip()


def read(path: str) -> tuple[Uploader | None, str]:
    """Who uploaded the file, and the name that they gave it."""
    file = path.rpartition("/")[2]
    for system, pattern in _PATTERNS.items():
        said = defaultdict(str, match.groupdict() if (match := pattern.search(path)) else {})
        # `du3_2026_540101_novak.py` only looks like a system's.
        if match and not HOMEWORK.fullmatch(said["name"]):
            own = path[match.end() :].rpartition("/")[2]
            if "Canvas" in system and own != file:
                own = _CANVAS_VERSION.sub("", own)
            name, number = said["login"] or said["name"], said["number"] or said["id"]
            return Uploader(name, number, bool(said["login"]), bool(said["number"])), own
    return None, file


def teams_folders(paths: Iterable[Parts]) -> tuple[set[Parts], set[Parts]]:
    """Teams' folders of submitted files and of working copies, whatever their language.

    They lie side by side, and only in the first does `student/assignment/` go on with `Version 1`.
    """
    versioned: dict[Parts, set[Parts]] = defaultdict(set)
    plain: dict[Parts, set[Parts]] = defaultdict(set)
    for path in paths:
        for depth in range(1, len(path) - 2):
            is_version = depth + 3 < len(path) and _TEAMS_VERSION.fullmatch(path[depth + 2])
            (versioned if is_version else plain)[path[:depth]].add(path[depth : depth + 2])
    pairs = [
        (submitted, working)
        for submitted in versioned.keys() - plain.keys()
        for working in plain.keys() - versioned.keys()
        if submitted[:-1] == working[:-1] and _are_alike(versioned[submitted], plain[working])
    ]
    return {submitted for submitted, _ in pairs}, {working for _, working in pairs}


def _are_alike(submitted: set[Parts], working: set[Parts]) -> bool:
    # Teams has whole names, where two students' folders would share only `du3/src`.
    return any(" " in student for student, _ in submitted & working)
