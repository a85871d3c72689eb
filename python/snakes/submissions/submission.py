"""One file that was handed in, and whose it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from snakes.submissions import names, systems


class Obstacle(NamedTuple):
    """Why a file could not be graded."""

    kind: Literal["not-python", "no-python-inside", "unreadable", "working-copy", "no-hand-in"]
    cause: str = ""


@dataclass(frozen=True)
class Author:
    name: str
    key: str
    """The name with whatever tells a namesake apart. It does not depend on the other students."""
    roster: Mapping[str, str] | None = field(default=None, hash=False)
    """Their row of it."""
    candidates: tuple["Author", ...] | None = None
    """If there is a roster and it does not settle whose the file is: those whose it may be."""
    other_name: str = ""
    """Whom the path names too."""
    is_doubtful: bool = False
    """Whether the file may be somebody else's."""
    is_uploader: bool = False
    """Whether they are the person whose account in a course system the file came from."""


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
    modules: Mapping[str, bytes] = field(default_factory=dict, hash=False)
    """The student's other files that its imports reach, by their paths from its own folder."""
    has_loose_modules: bool = False
    """Whether one of them lies among other students' files, so that anyone may have written it."""
    skipped_cells: tuple[int, ...] = ()
    """Those of a notebook's cells that are not Python."""
    skipped_line: int | None = None
    """The first line of an exported notebook that is not Python."""

    @cached_property
    def upload(self) -> systems.Upload | None:
        folder = names.composed(f"{self.folder}/")
        return systems.read(folder + names.composed(self.name), len(folder))

    @property
    def own_name(self) -> str:
        """What the student called the file."""
        return (self.upload.own if self.upload else names.composed(self.name)).rpartition("/")[2]

    @property
    def author(self) -> Author:
        if self.owner:
            return self.owner
        name = names.label(names.title_of(self.own_name))
        return Author(name, name)


def no_hand_in(author: Author) -> Submission:
    return Submission("", b"", obstacle=Obstacle("no-hand-in"), owner=author)
