"""Knows our own reports again, whatever the teacher has typed into them.

Each folder that reports are saved in gets a manifest, which lists them. A file that it does not
list is the user's. It is a stored format:

    {"format": 1,
     "reports": {"marks.csv": null,
                 "novak.txt": {"person": "novak", "folder": "class", "file": "novak_du3.py"}}}
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

NAME = ".snakes-reports.json"
KEPT_FOLDER = "earlier-reports"
FORMAT = 1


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
