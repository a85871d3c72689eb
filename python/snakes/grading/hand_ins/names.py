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
# The teacher's own files, and the assignment's example of a name, left as it was.
_NO_SURNAME = re.compile(
    "zadani|assignment|reseni|hodnoceni|znamky|grades|marks"
    "|(jmeno|vase|tvoje)?_?prijmeni(_jmeno)?|(your)?surname"
)

# A name on either side of the homework's, as in `kral du3` and `du3_dvorak`.
_WORDS = r"(?P<surname>[^\W\d_]{2,}([ _-][^\W\d_]{2,})*)"
_LIKE_HOMEWORK = [
    re.compile(rf"{start}([\W_].*)?", re.IGNORECASE | re.DOTALL)
    for start in (rf"{_WORDS}[ _.-]+d[uú][ _-]?\d+", rf"d[uú][ _-]?\d+[ _-]+{_WORDS}")
]
# What else is found in that place.
_NO_GUESS = re.compile(f"{_NO_SURNAME.pattern}|copy|kopie|final|main|master|solution|test[sy]?")

# A folder, or the start of a file's name when the download has no folders.
_MOODLE = re.compile(
    r"(?<![^/])(?P<name>[^/.~#][^/]*)_(?P<id>\d+)_assignsubmission_(file|onlinetext)_?"
)
_TEAMS = re.compile(r"Submitted files/(?P<name>[^/]+)/")
# The student's id, then the file's, which is too long to be part of a date. A phone names its
# pictures in the same way, with a date and a time.
_CANVAS = re.compile(
    r"(?P<name>[^\W_]+)_(LATE_|late_)?(?!20\d\d[01]\d[0-3]\d_[0-2]\d{5}(\d{3})?_)(?P<id>\d+)_\d{3,}_"
)
_CANVAS_VERSION = re.compile(r"-\d+(?=\.)")


@dataclass(frozen=True)
class Author:
    name: str
    has_surname: bool
    """Whether the file's own name gives one."""
    followed_the_pattern: bool
    account: str | None = None
    """Who uploaded the file, if a course system says so."""
    is_guess: bool = False
    """Whether the name is that of the file's folder, or only stands near `du3`."""

    @property
    def is_known(self) -> bool:
        return self.has_surname or self.account is not None

    @property
    def person(self) -> str | None:
        """The same for one person's files. Two that are called `du3.py` may be two people's."""
        is_named = self.has_surname or self.is_guess
        return self.account or (unaccented(self.name) if is_named else None)


def identify(name: str, folder: str = "", owner: str = "") -> Author:
    """`name` is the path of a file within `folder`, which may be a zip.

    `owner` is the student whose own folder or zip the file is in.
    """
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
    if guess := owner or likely_surname(file):
        return Author(guess, False, False, is_guess=True)
    return Author(stem(file), False, False)


def surname(file: str) -> str | None:
    """From the name of a file or a folder that starts as the assignment asks."""
    homework = _homework(own_name(unicodedata.normalize("NFC", file)))
    return homework["surname"] if homework else None


def likely_surname(file: str) -> str | None:
    for pattern in _LIKE_HOMEWORK:
        if match := pattern.fullmatch(unicodedata.normalize("NFC", file)):
            words = re.split("[ _-]", unaccented(match["surname"]))
            return None if any(map(_NO_GUESS.fullmatch, words)) else match["surname"]
    return None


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
