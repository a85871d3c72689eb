"""Finds the submissions among files, folders and zips. Nothing is unpacked to disk."""

import contextlib
import difflib
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from snakes.display import printable
from snakes.grading.classroom import names
from snakes.grading.classroom.archives import ZipReader, checked_encoding
from snakes.grading.classroom.export import TELLING_BYTES, is_report
from snakes.grading.classroom.saving import KEPT_FOLDER
from snakes.grading.classroom.submissions import Obstacle, Submission, read_notebook, read_source
from snakes.grading.report import FUNCTIONS

_GENERATED_FOLDERS = ("__MACOSX", "__pycache__", "site-packages", KEPT_FOLDER)
_TEST_NAME = re.compile(r"^(test[sy]?|conftest)[_.]|_test[sy]?\.py", re.IGNORECASE)
_DEFINITION = re.compile(rf"\bdef\s+({'|'.join(FUNCTIONS)})\b".encode())

_NOT_PYTHON = "not a .py file, a notebook or a zip"
_OTHER_NOTEBOOK = "a notebook with none of the five functions"
_OUR_REPORT = "a report of an earlier run"
_TEST = "a test file"
# Such a file gets a row after all, if a course system says that its student handed in no other.
_LAST_RESORTS = (_NOT_PYTHON, _OTHER_NOTEBOOK, _TEST)

_Opener = Callable[[], IO[bytes]]


class Skipped(NamedTuple):
    name: str
    reason: str
    is_refused: bool = False
    """Whether it may hold homework that has gone ungraded."""


@dataclass
class HandIns:
    """Everything that was handed in."""

    submissions: list[Submission] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    garbled: list[Submission] = field(default_factory=list)
    """Those of the submissions whose names may have lost their accents in a zip."""
    files: set[Path] = field(default_factory=set)
    """The real path of every file that was seen on disk."""


def collect(paths: Iterable[Path], zip_encoding: str | None = None) -> HandIns:
    """Names are relative to the path they were found under, unless two would then be equal."""
    search = _Search(checked_encoding(zip_encoding))
    for path in paths:
        if not path.exists():
            raise missing(path)
        search.add_path(path)
    found = search.result()
    if not found.submissions:
        skipped = sorted(found.skipped, key=lambda item: not item.is_refused)
        causes = [f"{item.name}: {item.reason}" for item in skipped[:3]]
        raise ValueError(printable("; ".join(["found no .py file to grade", *causes])))
    return found


def missing(path: Path) -> FileNotFoundError:
    where = f"{path.name} in {os.path.abspath(path.parent)}"
    advice = f". Did you mean {similar}?" if (similar := similar_name(path)) else ""
    return FileNotFoundError(printable(f"there is no file or folder {where}{advice}"))


def similar_name(path: Path) -> str | None:
    """The name in the same folder that was probably meant."""
    with contextlib.suppress(OSError, ValueError):
        for name in difflib.get_close_matches(path.name, os.listdir(path.parent), 1, 0.8):
            return name
    return None


class _Entry(NamedTuple):
    """A file, and what became of it."""

    submission: Submission
    skipped: Skipped | None
    may_be_garbled: bool


class _Search:
    def __init__(self, zip_encoding: str | None) -> None:
        self._zip_encoding = zip_encoding
        self._entries: list[_Entry] = []
        self._files: set[Path] = set()
        self._root = Path()

    def add_path(self, path: Path) -> None:
        self._root = path if path.is_dir() or names.is_zip(path.name) else path.parent
        if path.is_dir():
            self._add_folder(path)
        else:
            self._add_from_disk(path, "" if self._root == path else path.name)

    def result(self) -> HandIns:
        found = HandIns(files=self._files)
        graded = [entry.submission for entry in self._entries if not entry.skipped]
        accounts = {submission.author.account for submission in graded} | {None}
        uses = Counter(submission.name for submission in graded)
        for submission, skipped, may_be_garbled in self._entries:
            if skipped:
                if skipped.reason not in _LAST_RESORTS or submission.author.account in accounts:
                    found.skipped.append(skipped)
                    continue
                accounts.add(submission.author.account)
            if uses[submission.name] > 1:
                whole_name = PurePosixPath(submission.folder, submission.name).as_posix()
                submission = replace(submission, name=whole_name)
            found.submissions.append(submission)
            if may_be_garbled:
                found.garbled.append(submission)
        return found

    def _add_folder(self, root: Path) -> None:
        def unreadable(error: OSError) -> None:
            self._skip(Skipped(error.filename, str(error.strerror), is_refused=True))

        entered = set()
        for folder, subfolders, files in os.walk(root, onerror=unreadable, followlinks=True):
            here = Path(folder)
            name = here.relative_to(root)
            if here.resolve() in entered:
                subfolders.clear()
            elif name.parts and (_is_clutter(name.name) or "pyvenv.cfg" in files):
                self._skip(Skipped(name.as_posix(), "a hidden or generated folder"))
                subfolders.clear()
            else:
                entered.add(here.resolve())
                subfolders.sort()
                for file in sorted(files):
                    self._add_from_disk(here / file, (name / file).as_posix())

    def _add_from_disk(self, path: Path, name: str) -> None:
        real = Path(os.path.realpath(path))
        if real not in self._files:
            self._files.add(real)
            self._add(name, partial(_open_regular, path), ZipReader(self._zip_encoding), depth=0)

    def _add(
        self, name: str, open_it: _Opener, zips: ZipReader, depth: int, *, garbled: bool = False
    ) -> None:
        """A zip that the user named has an empty `name`, which keeps it out of its files' names."""
        file = Submission(name or self._root.name, b"", folder=self._root.as_posix())
        reason = None
        try:
            if PurePosixPath(file.name).name.startswith(("._", "~$")):
                reason = "a helper file of macOS or Office"
            elif not names.is_zip(file.name):
                file, reason = _read(file, open_it)
            elif self._add_zip(name, open_it, zips, depth + 1, garbled):
                return
            elif name and file.author.has_surname:
                file = replace(file, obstacle=Obstacle("no-python-inside"))
            else:
                return
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            if names.is_zip(file.name) and not file.author.is_known:
                self._skip(Skipped(file.name, cause, is_refused=True))
                return
            file = replace(file, obstacle=Obstacle("unreadable", cause))
        self._entries.append(_Entry(file, Skipped(file.name, reason) if reason else None, garbled))

    def _add_zip(
        self, name: str, open_it: _Opener, zips: ZipReader, depth: int, garbled: bool
    ) -> bool:
        """Gives whether there was a submission in it."""
        before = len(self._entries)
        with open_it() as stream:
            for member in zips.members(stream, depth):
                inner = PurePosixPath(name, *member.path.parts).as_posix()
                if any(map(_is_clutter, member.path.parts[:-1])):
                    self._skip(Skipped(inner, "in a hidden or generated folder"))
                else:
                    is_garbled = garbled or member.may_be_garbled
                    self._add(inner, member.open, zips, depth, garbled=is_garbled)
        return any(not entry.skipped for entry in self._entries[before:])

    def _skip(self, skipped: Skipped) -> None:
        self._entries.append(_Entry(Submission(skipped.name, b""), skipped, False))


def _read(file: Submission, open_it: _Opener) -> tuple[Submission, str | None]:
    """The file as a submission, and the reason to skip it if there is one."""
    ending = file.name.lower()
    if ending.endswith(names.NOTEBOOK_ENDING):
        with open_it() as stream:
            file = replace(file, content=read_notebook(stream), form="notebook")
        is_homework = file.author.has_surname or bool(_DEFINITION.search(file.content))
        return file, None if is_homework else _OTHER_NOTEBOOK
    if ending.endswith(names.PYTHON_ENDINGS):
        with open_it() as stream:
            file = replace(file, content=read_source(stream))
        # A student may have pasted their feedback into a comment.
        if ending.endswith(".txt") and b"\ndef " not in file.content and is_report(file.content):
            return file, _OUR_REPORT
        return file, _TEST if _is_test(file) and not _DEFINITION.search(file.content) else None
    file = replace(file, obstacle=Obstacle("not-python"))
    if file.author.is_known:
        with open_it() as stream:
            if is_report(stream.read(TELLING_BYTES)):
                return file, _OUR_REPORT
    # The teacher's overrides may well be named after the homework.
    is_homework = file.author.has_surname and not ending.endswith((".toml", ".toml.txt"))
    return file, None if is_homework else _NOT_PYTHON


def _is_test(file: Submission) -> bool:
    path = PurePosixPath(file.name)
    is_among_tests = path.parent.name in ("test", "tests") and not file.author.has_surname
    return is_among_tests or _TEST_NAME.search(names.own_name(path.name)) is not None


def _open_regular(path: Path) -> IO[bytes]:
    if not path.is_file():
        raise ValueError("not a regular file")
    return path.open("rb")


def _is_clutter(folder: str) -> bool:
    return folder.startswith(".") or folder in _GENERATED_FOLDERS
