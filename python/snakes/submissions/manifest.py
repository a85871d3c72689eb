"""Knows the grader's own reports again, whatever the teacher has typed into them.

Each folder that reports are saved in gets a manifest, which lists them. It is a stored format:

    {"format": 1,
     "reports": {"marks.csv": null,
                 "novak.txt": {"person": "novak", "folder": "class", "file": "novak_du3.py"}}}
"""

import contextlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

NAME = ".snakes-reports.json"
KEPT_FOLDER = "earlier-reports"
FORMAT = 1

# A report that was copied elsewhere, or saved before 0.3.0, is in no manifest. These are the parts
# of it that are the same in every language: a line of verdicts, the CSV's headings, the JSON's key.
_FEEDBACK = re.compile(rb"^  (module +|get_throw_total ) \S", re.MULTILINE)
_TABLE = re.compile(rb'file\W+student\W+passed\W+points\b|\A\W*"format": ')
_CODE = re.compile(rb"^def ", re.MULTILINE)
_TELLING_BYTES = 10_000


class Subject(NamedTuple):
    """What a feedback text is about."""

    person: str
    """The same for one student in every run, and another for their namesake."""
    folder: str
    """The name of the folder or zip that was graded."""
    file: str


Manifest: TypeAlias = dict[str, Subject | None]


def read(folder: Path) -> Manifest:
    """The listed reports that are still there. A damaged manifest lists none."""
    try:
        present = os.listdir(folder)
        listed = json.loads((folder / NAME).read_bytes())["reports"] if NAME in present else {}
        return {
            name: listed[name] and Subject(*(str(listed[name][key]) for key in Subject._fields))
            for name in sorted(present)
            if name in listed
        }
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}


def as_json(manifest: Mapping[str, Subject | None]) -> str:
    reports = {name: subject and subject._asdict() for name, subject in sorted(manifest.items())}
    return json.dumps({"format": FORMAT, "reports": reports}, indent=1) + "\n"


def reports_in(folder: Path) -> set[str]:
    """The names of those that need no look inside.

    Where most files are feedback, the other texts are too, though rewritten from top to bottom.
    """
    listed = set(read(folder))
    files = [path for path in folder.glob("[!.]*") if os.path.isfile(path)]
    texts = [path for path in files if path.suffix == ".txt"]
    if len(texts) == len(files):
        known = sum(path.name in listed or is_feedback(beginning(path)) for path in texts)
        if known > len(texts) / 2:
            return listed | {path.name for path in texts}
    return listed


def is_report(content: bytes) -> bool:
    return is_feedback(content) or _TABLE.search(content) is not None


def is_feedback(content: bytes) -> bool:
    # A student may have pasted their feedback into a comment.
    return _FEEDBACK.search(content) is not None and not _CODE.search(content)


def beginning(file: Path | IO[bytes]) -> bytes:
    """Enough of it to tell a report by."""
    if not isinstance(file, Path):
        return file.read(_TELLING_BYTES)
    with contextlib.suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                return beginning(stream)
    return b""
