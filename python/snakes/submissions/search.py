"""Finds every file in folders and zips. Nothing is unpacked to disk."""

import os
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO

from snakes.common import manifest
from snakes.submissions import file_filter, names, systems
from snakes.submissions.archives import Member, ZipReader, checked_encoding
from snakes.submissions.file_filter import Homework, Opener, Reason
from snakes.submissions.imports import reached
from snakes.submissions.notebooks import with_code
from snakes.submissions.submission import Author, Obstacle, Submission
from snakes.submissions.syntax import defined
from snakes.submissions.systems import Parts, Uploader

# Folders below these tell nothing more of whose a file is.
DEEPEST = 40
NOT_NAMED = Reason("a file that only an import leads to", Homework.NO)


@dataclass(eq=False)
class Entry:
    """A file that was found, and what is learnt about it on the way to its row."""

    file: Submission
    skipped_as: Reason | None
    path: Parts
    """From the root of the disk, and through zips. What a course system wrote is one folder."""
    named: int
    """How many parts of it lead to the folder or zip that the teacher named, or named a file in."""
    functions: frozenset[str]
    may_be_garbled: bool
    is_named_itself: bool
    uploader: Uploader | None = None
    home: Parts = ()
    """The path of its account: the uploader's folder, or a folder with only one student's work."""
    author: Author = field(default_factory=lambda: Author("", ""))

    @property
    def homework(self) -> int:
        """How unlikely it is to be homework: 0 if it gets a row, or else a `Homework`."""
        return self.skipped_as.homework if self.skipped_as else 0

    @property
    def is_document(self) -> bool:
        """Whether it is no code and is skipped, but may be all that a student handed in."""
        return self.homework == Homework.PERHAPS and self.file.obstacle is not None

    @cached_property
    def titles(self) -> Parts:
        """One for each part of the path."""
        folders = (names.title_of(part) if names.is_zip(part) else part for part in self.path[:-1])
        return (*folders, names.title_of(self.path[-1]))


class Search:
    def __init__(self, functions: Collection[str], zip_encoding: str | None = None) -> None:
        self.files: set[Path] = set()
        """The real path of every file that was seen on disk."""
        self._functions = functions
        self._zip_encoding = checked_encoding(zip_encoding)
        self._entries: list[Entry] = []
        self._root, self._is_one_file = Path(), False
        self._reports_in = cache(manifest.read)

    def add(self, path: Path) -> None:
        """A file, a folder or a zip."""
        self._is_one_file = not (path.is_dir() or names.is_zip(path.name))
        self._root = path.parent if self._is_one_file else path
        if path.is_dir():
            self._add_folder(path)
        else:
            self._add_from_disk(path, path.name if self._is_one_file else "")

    def add_code(self, path: Path) -> None:
        """A file that is code whatever it is called. It raises if it cannot be read."""
        self._root, self._is_one_file = path.parent, True
        self.files.add(Path(os.path.realpath(path)))
        with path.open("rb") as stream:
            self._enter(with_code(self._file(path.name), stream, self._functions), None)

    def finish(self) -> list[Entry]:
        for entry in [entry for entry in self._entries if entry.is_named_itself]:
            self._root, self._is_one_file = Path(entry.file.folder), False
            reached(entry.file.content, self._add_imported)
        teams = systems.teams_folders(entry.path[:DEEPEST] for entry in self._entries)
        for entry in self._entries if teams else ():
            for depth in range(min(len(entry.path) - 1, DEEPEST)):
                if (is_submitted := teams.get(entry.path[:depth])) is not None:
                    entry.uploader = Uploader("Teams", entry.path[depth])
                    entry.home = entry.path[: depth + 1]
                    if not is_submitted:
                        entry.file = replace(entry.file, obstacle=Obstacle("working-copy"))
                        entry.skipped_as = file_filter.WORKING_COPY
                    break
        return self._entries

    def _add_imported(self, parts: Parts) -> bytes | None:
        before, path = len(self._entries), self._root.joinpath(*parts)
        if os.path.isfile(path):
            self._add_from_disk(path, "/".join(parts))
        for entry in self._entries[before:]:
            entry.skipped_as = NOT_NAMED
            return entry.file.content
        return None

    def _add_folder(self, root: Path) -> None:
        def unreadable(error: OSError) -> None:
            name = Path(error.filename).relative_to(root).as_posix()
            self._skip(name, file_filter.refused(str(error.strerror)))

        entered = set()
        for folder, subfolders, files in os.walk(root, onerror=unreadable, followlinks=True):
            here = Path(folder)
            name = here.relative_to(root)
            if here.resolve() in entered:
                subfolders.clear()
            elif name.parts and file_filter.is_generated(name.name, files):
                self._skip(name.as_posix(), file_filter.GENERATED_FOLDER)
                subfolders.clear()
            else:
                entered.add(here.resolve())
                subfolders.sort()
                for file in sorted(files):
                    self._add_from_disk(here / file, (name / file).as_posix())

    def _add_from_disk(self, path: Path, name: str) -> None:
        real = Path(os.path.realpath(path))
        if real in self.files:
            return
        self.files.add(real)
        is_code = real.name.lower().endswith(names.CODE_ENDINGS)
        if real.name in self._reports_in(real.parent) and not is_code:
            self._skip(name, file_filter.OUR_REPORT)
        else:
            self._add(name, partial(_open_regular, path), ZipReader(self._zip_encoding), 0, False)

    def _add(self, name: str, open_it: Opener, zips: ZipReader, depth: int, garbled: bool) -> None:
        """A zip that the user named has an empty `name`, which keeps it out of its files' names."""
        file = self._file(name)
        reason: Reason | None = None
        try:
            if file_filter.is_litter(file.name):
                file, reason = replace(file, obstacle=Obstacle("not-python")), file_filter.LITTER
            elif not names.is_zip(file.name):
                file, reason = file_filter.read(file, open_it, self._functions)
            else:
                inside = self._add_zip(name, open_it, zips, depth + 1, garbled)
                if any(entry.homework <= Homework.PERHAPS for entry in inside):
                    return
                file = replace(file, obstacle=Obstacle("no-python-inside"))
                reason = file_filter.NO_PYTHON_INSIDE
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            file = replace(file, obstacle=Obstacle("unreadable", cause))
            reason = file_filter.refused(cause) if names.is_zip(file.name) else None
        self._enter(file, reason, garbled)

    def _add_zip(
        self, name: str, open_it: Opener, zips: ZipReader, depth: int, garbled: bool
    ) -> list[Entry]:
        """Gives what was in it."""
        before = len(self._entries)
        with open_it() as stream:
            members = zips.members(stream, depth)
            generated = _generated_folders(members)
            members = [each for each in members if generated.isdisjoint(_path(each).parents)]
            zips.admit([each for each in members if not file_filter.is_litter(each.path.name)])
            for member in members:
                inner = (name / _path(member)).as_posix()
                self._add(inner, member.open, zips, depth, garbled or member.may_be_garbled)
        for folder in sorted(generated):
            if generated.isdisjoint(folder.parents):
                self._skip((name / folder).as_posix(), file_filter.GENERATED_FOLDER)
        return self._entries[before:]

    def _file(self, name: str) -> Submission:
        if name:
            return Submission(name, b"", folder=self._root.as_posix())
        return Submission(self._root.name, b"", folder=self._root.parent.as_posix())

    def _skip(self, name: str, reason: Reason) -> None:
        self._enter(replace(self._file(name), obstacle=Obstacle("not-python")), reason)

    def _enter(self, file: Submission, reason: Reason | None, garbled: bool = False) -> None:
        root = PurePosixPath(names.composed(Path(os.path.abspath(file.folder)).as_posix()))
        path = (root / names.composed(file.name)).parts
        functions = defined(file.content, self._functions)
        entry = Entry(file, reason, path, len(root.parts), functions, garbled, self._is_one_file)
        if upload := systems.read(f"{root}/{names.composed(file.name)}", len(f"{root}/")):
            entry.uploader, entry.home = upload.uploader, PurePosixPath(upload.home).parts
            entry.path = (*entry.home, *upload.own.split("/"))
        self._entries.append(entry)


def _generated_folders(members: Sequence[Member]) -> set[PurePosixPath]:
    files_in = defaultdict(list)
    for path in map(_path, members):
        files_in[path.parent].append(path.name)
    folders = {folder for parent in files_in for folder in (parent, *parent.parents) if folder.name}
    return {folder for folder in folders if file_filter.is_generated(folder.name, files_in[folder])}


def _path(member: Member) -> PurePosixPath:
    return PurePosixPath(*member.path.parts)


def _open_regular(path: Path) -> IO[bytes]:
    if not path.is_file():
        raise ValueError("not a regular file")
    return path.open("rb")
