"""The child's diary, one JSON object a line, and its only way to speak to the supervisor.

Work is done in named steps. The child announces each call into the submission before making it,
and records each step's result. If it dies or has to be killed, the supervisor records that for
the open step and starts another child, which reads the journal and carries on after it.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

Entry = dict[str, Any]

FINDINGS = "findings"
"""The last step, whose result is the verdicts."""
OUT_OF_TIME = "was still running"
"""How the cause begins when a step was stopped for its CPU time."""


class Workspace(NamedTuple):
    """The files of one submission's scratch folder."""

    root: Path

    @property
    def journal(self) -> Path:
        return self.root / "journal"

    @property
    def output(self) -> Path:
        return self.root / "output"

    @property
    def home(self) -> Path:
        """The submission's working directory."""
        return self.root / "home"

    @property
    def source(self) -> Path:
        return self.root / "submission.py"

    @property
    def pickle(self) -> Path:
        return self.root / "submission.pickle"


def encode(**entry: Any) -> bytes:
    # The first line break cuts off whatever a killed child left half written.
    return f"\n{json.dumps(entry)}\n".encode()


def decode(line: bytes) -> Entry | None:
    """None for a line that is blank, which is a mere sign of life, or cut short."""
    try:
        entry: Entry = json.loads(line)
    except ValueError:
        return None
    return entry


def last_entry(text: bytes) -> Entry | None:
    return next(filter(None, map(decode, reversed(text.splitlines()))), None)
