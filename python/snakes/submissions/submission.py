"""One file that was handed in, and the code in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import IO, Literal, NamedTuple

from snakes.submissions.authors import Author, identify
from snakes.submissions.cells import heading
from snakes.submissions.notebooks import code_cells, plain_python

MAX_CODE_BYTES = 1_000_000
# Most of a notebook is its pictures.
MAX_NOTEBOOK_BYTES = 50_000_000


class Obstacle(NamedTuple):
    """Why a file could not be graded."""

    kind: Literal["not-python", "no-python-inside", "unreadable", "working-copy", "no-hand-in"]
    cause: str = ""


@dataclass(frozen=True)
class Submission:
    name: str
    content: bytes
    form: Literal["file", "notebook", "live"] = "file"
    folder: str = ""
    """The folder or zip that `name` is relative to."""
    obstacle: Obstacle | None = None
    owner: Author | None = None
    """Whose it is, once the other files or the roster have shown that."""

    @cached_property
    def author(self) -> Author:
        return self.owner or identify(self.name, self.folder)


def no_hand_in(author: Author) -> Submission:
    return Submission("", b"", obstacle=Obstacle("no-hand-in"), owner=author)


def read_source(stream: IO[bytes]) -> bytes:
    return _within(MAX_CODE_BYTES, stream.read(MAX_CODE_BYTES + 1), "a homework file")


def read_notebook(stream: IO[bytes]) -> bytes:
    """The code cells as one source file, without what only IPython understands."""
    content = _within(MAX_NOTEBOOK_BYTES, stream.read(MAX_NOTEBOOK_BYTES + 1), "a notebook")
    cells = code_cells(content)
    _within(MAX_CODE_BYTES, "\n\n".join(cells.values()).encode(), "the code of a notebook")
    return "\n".join(f"{heading(n)}\n{plain_python(cell)}\n" for n, cell in cells.items()).encode()


def _within(limit: int, content: bytes, what: str) -> bytes:
    if len(content) > limit:
        raise ValueError(f"{what} may have at most {limit:,} bytes")
    return content
