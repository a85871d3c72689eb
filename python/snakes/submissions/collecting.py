"""Finds the submissions among files, folders and zips. Nothing is unpacked to disk."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from snakes.common.display import printable
from snakes.submissions import doubts, file_filter, manifest, names
from snakes.submissions.archives import Member, ZipReader, checked_encoding
from snakes.submissions.file_filter import Opener, Reason
from snakes.submissions.matching import authors_of, with_students
from snakes.submissions.ownership import Entry, with_nobody_left_out, with_owners
from snakes.submissions.roster import Student
from snakes.submissions.submission import Obstacle, Submission, no_hand_in
from snakes.submissions.wrong_path import not_found


class Skipped(NamedTuple):
    name: str
    reason: str
    is_refused: bool
    """Whether it may hold homework that has gone ungraded."""


@dataclass
class HandIns:
    """Everything that was handed in."""

    submissions: list[Submission] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    garbled: list[Submission] = field(default_factory=list)
    """Those of the submissions whose names may have lost their accents in a zip."""
    unclaimed: list[str] = field(default_factory=list)
    """Those of the skipped files that may be the homework of somebody with no row."""
    files: set[Path] = field(default_factory=set)
    """The real path of every file that was seen on disk."""
    teachers_files: set[Path] = field(default_factory=set)
    """The real paths of the overrides and the roster, which no report may replace."""


def collect(
    paths: Iterable[Path],
    *,
    functions: Collection[str] = (),
    roster: Sequence[Student] | None = None,
    zip_encoding: str | None = None,
) -> HandIns:
    """Names are relative to the path they were found under, unless two would then be equal."""
    search = _Search(functions, checked_encoding(zip_encoding))
    for path in paths:
        if not path.exists():
            raise not_found(path)
        search.add_path(path)
    found = search.result(roster or ())
    if not found.submissions:
        skipped = sorted(found.skipped, key=lambda item: not item.is_refused)
        causes = [f"{item.name}: {item.reason}" for item in skipped[:3]]
        raise ValueError(printable("; ".join(["found no .py file to grade", *causes])))
    if roster:
        found.submissions = _in_order_of(roster, found.submissions)
    return found


def _in_order_of(roster: Sequence[Student], submissions: Sequence[Submission]) -> list[Submission]:
    """Every student has a row, and hand-ins that are none of theirs come last."""
    by_account = defaultdict(list)
    for submission in submissions:
        by_account[submission.author.account].append(submission)
    rows = [row for a in authors_of(roster) for row in by_account[a.account] or [no_hand_in(a)]]
    return rows + [submission for submission in submissions if not submission.author.roster]


class _Search:
    def __init__(self, functions: Collection[str], zip_encoding: str | None) -> None:
        self._functions = functions
        self._zip_encoding = zip_encoding
        self._entries: list[Entry] = []
        self._files: set[Path] = set()
        self._root = Path()
        self._root_parts: tuple[str, ...] = ()
        self._named = 0
        self._reports_in = cache(manifest.reports_in)

    def add_path(self, path: Path) -> None:
        self._root = path if path.is_dir() or names.is_zip(path.name) else path.parent
        self._root_parts = Path(names.composed(os.path.abspath(self._root))).parts
        # A zip may be one student's, but a folder that was named is the whole class's.
        self._named = len(self._root_parts) - (self._root == path and not path.is_dir())
        if path.is_dir():
            self._add_folder(path)
        else:
            self._add_from_disk(path, "" if self._root == path else path.name)

    def result(self, roster: Sequence[Student]) -> HandIns:
        entries = with_owners(self._entries)
        entries = with_nobody_left_out(with_students(entries, roster) if roster else entries)
        entries = entries if roster else doubts.with_other_readings(entries)
        found = HandIns(files=self._files, unclaimed=doubts.unclaimed(entries))
        uses = Counter(entry.file.name for entry in entries if not entry.skipped_as)
        for entry in entries:
            file = entry.file
            if reason := entry.skipped_as:
                found.skipped.append(Skipped(file.name, reason.text, reason.is_refused))
                continue
            if uses[file.name] > 1:
                file = replace(file, name=PurePosixPath(file.folder, file.name).as_posix())
            found.submissions.append(file)
            if entry.may_be_garbled:
                found.garbled.append(file)
        return found

    def _add_folder(self, root: Path) -> None:
        def unreadable(error: OSError) -> None:
            self._skip(
                Path(error.filename).relative_to(root).as_posix(),
                file_filter.refused(str(error.strerror)),
            )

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
        if real not in self._files:
            self._files.add(real)
            self._add(
                name,
                partial(_open_regular, path),
                ZipReader(self._zip_encoding),
                depth=0,
                is_listed=lambda: real.name in self._reports_in(real.parent),
            )

    def _add(
        self,
        name: str,
        open_it: Opener,
        zips: ZipReader,
        depth: int,
        *,
        garbled: bool = False,
        is_listed: Callable[[], bool] = bool,
    ) -> None:
        """A zip that the user named has an empty `name`, which keeps it out of its files' names."""
        file = self._file(name or self._root.name)
        reason: Reason | None = None
        try:
            if file_filter.is_helper(file.name):
                file, reason = (
                    replace(file, obstacle=Obstacle("not-python")),
                    file_filter.HELPER_FILE,
                )
            elif not names.is_zip(file.name):
                file, reason = file_filter.read(file, open_it, self._functions, is_listed)
            else:
                inside = self._add_zip(name, open_it, zips, depth + 1, garbled)
                # Its files speak for it, unless it is somebody's and they were all skipped.
                person = file.author.person
                if any(
                    not (entry.skipped_as and person)
                    or entry.file.author.person not in (None, person)
                    for entry in inside
                ):
                    return
                file = replace(file, obstacle=Obstacle("no-python-inside"))
                reason = None if file.author.has_surname else file_filter.NO_PYTHON_INSIDE
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            file = replace(file, obstacle=Obstacle("unreadable", cause))
            if names.is_zip(file.name) and not file.author.person:
                reason = file_filter.refused(cause)
        self._enter(name, file, reason, garbled)

    def _add_zip(
        self, name: str, open_it: Opener, zips: ZipReader, depth: int, garbled: bool
    ) -> list[Entry]:
        """Gives what was in it."""
        before = len(self._entries)
        with open_it() as stream:
            members = zips.members(stream, depth)
            generated = _generated_folders(members)
            members = [each for each in members if generated.isdisjoint(_path(each).parents)]
            zips.admit([each for each in members if not file_filter.is_helper(each.path.name)])
            for member in members:
                inner = (name / _path(member)).as_posix()
                self._add(inner, member.open, zips, depth, garbled=garbled or member.may_be_garbled)
        for folder in sorted(generated):
            if generated.isdisjoint(folder.parents):
                self._skip((name / folder).as_posix(), file_filter.GENERATED_FOLDER)
        return self._entries[before:]

    def _file(self, name: str) -> Submission:
        return Submission(name, b"", folder=self._root.as_posix())

    def _skip(self, folder: str, reason: Reason) -> None:
        file = replace(self._file(folder), obstacle=Obstacle("not-python"))
        self._enter(folder, file, reason, False)

    def _enter(self, name: str, file: Submission, reason: Reason | None, garbled: bool) -> None:
        path = (*self._root_parts, *PurePosixPath(names.composed(name)).parts)
        count = file_filter.functions_in(file, self._functions)
        self._entries.append(Entry(file, reason, path, self._named, garbled, count))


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
