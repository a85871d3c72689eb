"""One file that was handed in, and the code in it."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Literal, NamedTuple

from snakes.display import printable
from snakes.grading.classroom.names import Author, identify
from snakes.grading.classroom.syntax import parsed
from snakes.grading.wording.language import Language

MAX_CODE_BYTES = 1_000_000
# Most of a notebook is its pictures.
MAX_NOTEBOOK_BYTES = 50_000_000

# Under these, the rest of a cell is still Python.
_PYTHON_CELL = re.compile(r"\s*%%(time|timeit|capture|prun|writefile|file)\b")
_MAGIC = re.compile(
    r"""^(?P<indent>[ \t]*)
        ( (\w+[ ]*=[ ]*)? (%%?[a-z]{2} | ![^=\n]) .*    # %time f(), files = !ls
        | (pip|conda)[ ]install[ ].*                    # IPython adds the % itself
        | \?+[\w.]+ | [\w.]+\?+                         # help
        )$""",
    re.MULTILINE | re.VERBOSE,
)


class Obstacle(NamedTuple):
    """Why a file could not be graded."""

    kind: Literal["not-python", "no-python-inside", "unreadable", "grader-error"]
    cause: str = ""

    def explained(self, language: Language) -> str:
        cause = printable(self.cause)
        match self.kind:
            case "not-python":
                return language.say(
                    "Only a .py file or a notebook can be graded, and this is neither."
                )
            case "no-python-inside":
                return language.say("This zip has no .py file or notebook in it.")
            case "unreadable":
                return language.say("This file could not be read: {cause}.", cause=cause)
            case "grader-error":
                return language.say("The grader itself failed on this file: {cause}.", cause=cause)


@dataclass(frozen=True)
class Submission:
    name: str
    content: bytes
    form: Literal["file", "notebook", "live"] = "file"
    folder: str = ""
    """The folder or zip that `name` is relative to."""
    obstacle: Obstacle | None = None

    @cached_property
    def author(self) -> Author:
        return identify(self.name, self.folder)


def read_source(stream: IO[bytes]) -> bytes:
    return _within(MAX_CODE_BYTES, stream.read(MAX_CODE_BYTES + 1), "a homework file")


def read_notebook(stream: IO[bytes]) -> bytes:
    """The code cells as one source file, without what only IPython understands."""
    content = _within(MAX_NOTEBOOK_BYTES, stream.read(MAX_NOTEBOOK_BYTES + 1), "a notebook")
    try:
        cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
        code = "\n\n".join(_plain_python("".join(cell["source"])) for cell in cells).encode()
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ValueError(f"it is not a notebook as Jupyter saves one ({error})") from error
    return _within(MAX_CODE_BYTES, code + b"\n", "the code of a notebook")


def _plain_python(cell: str) -> str:
    # A line of valid Python may begin with a remainder's % too.
    if parsed(cell):
        return cell
    if cell.lstrip().startswith("%%") and not _PYTHON_CELL.match(cell):
        return ""
    return _MAGIC.sub(r"\g<indent>pass", cell.replace("\r\n", "\n"))


def _within(limit: int, content: bytes, what: str) -> bytes:
    if len(content) > limit:
        raise ValueError(f"{what} may have at most {limit:,} bytes")
    return content
