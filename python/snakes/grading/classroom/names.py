"""Whose file it is, going by its name and by what course systems add to that."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath

# Notepad adds ".txt" unasked, and Windows then hides it.
PYTHON_ENDINGS = (".py", ".py.txt")
NOTEBOOK_ENDING = ".ipynb"

_HOMEWORK = re.compile(r"(?P<surname>.+?)_d[uú]\d+(?P<rest>[\W_].*)?", re.IGNORECASE | re.DOTALL)
# The number in brackets is a browser's, and no doing of the student's.
_PROPER_REST = re.compile(r"( ?\(\d+\))?\.(py|ipynb)", re.IGNORECASE)
# The assignment's own file, and its example of a name, left as it was.
_NO_SURNAME = re.compile(r"zadani|assignment|(jmeno|vase|tvoje)?_?prijmeni(_jmeno)?|(your)?surname")

# A folder, or the start of a file's name when the download has no folders.
_MOODLE = re.compile(r"(?<![^/])(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_(file|onlinetext)_?")
_TEAMS = re.compile(r"Submitted files/(?P<name>[^/]+)/")
# The student's id, then the file's, which is too long to be part of a date.
_CANVAS = re.compile(r"(?P<name>[^\W_]+)_(LATE_|late_)?(?P<id>\d+)_\d{3,}_")
_CANVAS_VERSION = re.compile(r"-\d+(?=\.)")


@dataclass(frozen=True)
class Author:
    name: str
    has_surname: bool
    """Whether the file's own name gives one."""
    followed_the_pattern: bool
    account: str | None = None
    """Who uploaded the file, if a course system says so."""

    @property
    def is_known(self) -> bool:
        return self.has_surname or self.account is not None


def identify(name: str, folder: str = "") -> Author:
    """`name` is the path of a file within `folder`, which may be a zip."""
    # macOS stores an accent apart from its letter.
    path = unicodedata.normalize("NFC", f"{folder}/{name}")
    *parents, file = path.split("/")
    # The folder that the teacher named is the whole class's, unless a course system made it.
    zips = [part for part in parents[folder.count("/") + 1 :] if is_zip(part)]

    uploader = _MOODLE.search(path) or _TEAMS.search(path)
    for part in (*zips, file):
        uploader = uploader or _CANVAS.match(part)
    account = " ".join(uploader.groupdict().values()) if uploader else None

    file = own_name(file)
    if homework := _homework(file):
        is_proper = _PROPER_REST.fullmatch(homework["rest"] or "") is not None
        return Author(homework["surname"], True, is_proper, account)
    if uploader:
        return Author(uploader["name"], False, False, account)
    if zips and (homework := _homework(zips[-1])):
        return Author(homework["surname"], False, False)
    return Author(stem(file), False, False)


def own_name(file: str) -> str:
    """The name that the student gave the file."""
    if prefix := _MOODLE.match(file):
        return file[prefix.end() :]
    if prefix := _CANVAS.match(file):
        return _CANVAS_VERSION.sub("", file[prefix.end() :])
    return file


def stem(file: str) -> str:
    """Without `.py.txt`, `.py` or the like. A file such as `prijmeni_du3.py` loses `_du3` too."""
    file = PurePosixPath(re.sub(r"(?i)(?<=\.py)\.txt$", "", file)).stem
    homework = _HOMEWORK.fullmatch(file)
    return homework["surname"] if homework else file


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _homework(file: str) -> re.Match[str] | None:
    match = _HOMEWORK.fullmatch(file)
    return None if match and _NO_SURNAME.fullmatch(unaccented(match["surname"])) else match
