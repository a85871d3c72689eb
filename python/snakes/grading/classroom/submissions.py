"""Finds the submissions among files, folders and zips. Nothing is unpacked to disk."""

import io
import lzma
import os
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from snakes.display import printable

NAME_ENDING = "_du3.py"

MAX_FILE_BYTES = 1_000_000
MAX_ZIP_BYTES = 500_000_000
MAX_ZIP_ENTRIES = 50_000
MAX_ZIP_DEPTH = 3

# Notepad adds ".txt" unasked, and Windows then hides it.
PYTHON_ENDINGS = (".py", ".py.txt")
DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError)


@dataclass(frozen=True)
class Submission:
    name: str
    content: bytes
    pickled: bool = False
    """Whether `content` holds the functions of a live module, and not source code."""

    @property
    def is_well_named(self) -> bool:
        return self.pickled or PurePosixPath(self.name).match(f"?*{NAME_ENDING}")

    @property
    def student(self) -> str:
        # macOS stores an accent apart from its letter.
        file = PurePosixPath(unicodedata.normalize("NFC", self.name))
        return file.name.removesuffix(NAME_ENDING) if self.is_well_named else file.stem


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str
    refused: bool = False
    """Whether it may hold homework that has gone ungraded."""


@dataclass
class Pile:
    """Everything that was handed in."""

    submissions: list[Submission] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)


def collect(paths: Iterable[Path]) -> Pile:
    """Names are relative to the path they were found under, unless two would then be equal."""
    pile = Pile()
    roots: list[Path] = []
    for path in paths:
        if not path.exists():
            raise FileNotFoundError(f"there is no file or folder {printable(str(path))}")
        if path.is_dir():
            _add_folder(pile, path)
        else:
            _add_file(pile, path, "" if _is_zip(path.name) else path.name)
        root = path if path.is_dir() or _is_zip(path.name) else path.parent
        roots += [root] * (len(pile.submissions) - len(roots))
    uses = Counter(submission.name for submission in pile.submissions)
    pile.submissions = [
        replace(found, name=(root / found.name).as_posix()) if uses[found.name] > 1 else found
        for root, found in zip(roots, pile.submissions, strict=True)
    ]
    return pile


def read_source(stream: IO[bytes]) -> bytes:
    content = stream.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"a homework file may have at most {MAX_FILE_BYTES:,} bytes")
    return content


def _add_folder(pile: Pile, root: Path) -> None:
    def unreadable(error: OSError) -> None:
        pile.skipped.append(Skipped(error.filename, str(error.strerror), refused=True))

    entered = set()
    for folder, subfolders, files in os.walk(root, onerror=unreadable, followlinks=True):
        here = Path(folder)
        name = here.relative_to(root)
        if here.resolve() in entered:
            subfolders.clear()
        elif name.parts and (_is_clutter(name.name) or "pyvenv.cfg" in files):
            pile.skipped.append(Skipped(name.as_posix(), "a hidden or generated folder"))
            subfolders.clear()
        else:
            entered.add(here.resolve())
            subfolders.sort()
            for file in sorted(files):
                _add_file(pile, here / file, (name / file).as_posix())


def _add_file(pile: Pile, path: Path, name: str) -> None:
    real = Path(os.path.realpath(path))
    if real in pile.files:
        return
    pile.files.add(real)
    shown = name or path.name
    if reason := _reason_to_skip(shown):
        pile.skipped.append(Skipped(shown, reason))
        return
    try:
        if not path.is_file():
            raise ValueError("not a regular file")
        with path.open("rb") as stream:
            if _is_zip(shown):
                inside = Pile()
                _add_zip(inside, stream, name, _ZipBudget(MAX_ZIP_BYTES, MAX_ZIP_ENTRIES), depth=1)
                pile.submissions += inside.submissions
                pile.skipped += inside.skipped
            else:
                pile.submissions.append(Submission(name, read_source(stream)))
    except (OSError, ValueError) as error:
        pile.skipped.append(Skipped(shown, str(error), refused=True))


@dataclass
class _ZipBudget:
    """Shared by a zip and all the zips inside it."""

    size: int
    entries: int

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        self.size -= sum(member.file_size for member in members)
        self.entries -= len(members)
        if self.size < 0 or self.entries < 0:
            raise ValueError(
                f"the zip is too large: it may unpack to at most {MAX_ZIP_BYTES // 10**6} MB "
                f"in {MAX_ZIP_ENTRIES:,} files"
            )


def _add_zip(pile: Pile, stream: IO[bytes], name: str, budget: _ZipBudget, depth: int) -> None:
    if depth > MAX_ZIP_DEPTH:
        raise ValueError(f"zips may be nested at most {MAX_ZIP_DEPTH} deep")
    try:
        archive = zipfile.ZipFile(stream)
    except DAMAGED_ZIP as error:
        raise ValueError(f"the zip is damaged ({error})") from error
    budget.spend(archive.infolist())
    # Windows paths take both kinds of slash, and know drives.
    members = [(PureWindowsPath(member.filename), member) for member in archive.infolist()]
    for path, member in members:
        if path.anchor or ".." in path.parts:
            raise ValueError(f"the zip has a path that leaves it: {member.filename}")
    for path, member in sorted(members, key=lambda pair: pair[0]):
        if member.filename.endswith(("/", "\\")):
            continue
        inner = PurePosixPath(name, *path.parts).as_posix()
        clutter = any(map(_is_clutter, path.parts[:-1]))
        if reason := "in a hidden or generated folder" if clutter else _reason_to_skip(inner):
            pile.skipped.append(Skipped(inner, reason))
            continue
        try:
            if member.flag_bits & 1:
                raise ValueError("it has a password; unpack the zip first")
            with archive.open(member) as content:
                if _is_zip(inner):
                    _add_zip(pile, io.BytesIO(content.read()), inner, budget, depth + 1)
                else:
                    pile.submissions.append(Submission(inner, read_source(content)))
        except (OSError, ValueError, *DAMAGED_ZIP) as error:
            pile.skipped.append(Skipped(inner, str(error), refused=True))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_clutter(folder: str) -> bool:
    return folder.startswith(".") or folder in ("__MACOSX", "__pycache__", "site-packages")


def _reason_to_skip(name: str) -> str | None:
    if PurePosixPath(name).name.startswith("._"):
        return "macOS metadata"
    if name.lower().endswith(".ipynb"):
        return "a notebook; export it as a .py file"
    if not name.lower().endswith(PYTHON_ENDINGS) and not _is_zip(name):
        return "not a .py file or a zip"
    return None
