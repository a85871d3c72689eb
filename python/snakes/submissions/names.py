"""What the title of one file or folder says. A title is its name without the ending."""

import re
import unicodedata
from functools import lru_cache
from pathlib import PurePosixPath

# Notepad adds ".txt" unasked, and Windows then hides it.
PYTHON_ENDINGS = (".py", ".py.txt")
CODE_ENDINGS = (*PYTHON_ENDINGS, ".ipynb")

HOMEWORK = re.compile(r"(?<![^\W_])(?:d[uú]|hw|homework|[uú]kol)[ _-]?\d\d?(?![^\W_])", re.I)
_AS_ASKED = re.compile(r"(?P<surname>.+?)_d[uú]\d+(?P<rest>[\W_].*)?", re.IGNORECASE | re.DOTALL)
# The number in brackets is a browser's, and no doing of the student's.
_PROPER_REST = re.compile(r"( ?\(\d+\))?\.(py|ipynb)", re.IGNORECASE)
# The teacher's own files, and an assignment's example of a name, left as it was.
_NO_SURNAME = re.compile(
    r"zadani|assignment|reseni|hodnoceni|znamky|grades|marks|x?login0*\b|jmeno|(your|last)?_?name"
    "|(jmeno|vase|tvoje)?_?prijmeni(_jmeno)?|(your)?surname"
)
_VERSION = (
    r"copy|kopie|final|fixed|hotovo|late|new|old|oprava|opraveno|pozde|v\d\d?"
    r"|(verze|version|attempt|pokus)[ ]?\d*"
)
_GROUP = re.compile(r"(group|team|tym|skupina|sem|seminar|cviceni)\d*")
_FILLER = re.compile(
    rf"""(?:{_VERSION}|{_NO_SURNAME.pattern}|{_GROUP.pattern}|du|hw|homework|domaci|ukol|task
    |solution|template|sablona|main|master|test[sy]?|src|code|kod|snakes|ladders|and|hadi|zebriky
    |pig|strategy|strategie|game|hra|python|project|projekt|program|script|untitled|submitted
    |submissions?|attachments?|odevzda(ne|ni)|files|soubory|class|trida|docs?|readme|index|popis
    |notes|requirements|images|materials?|materialy|feedback|downloads?)\d{{0,2}}""",
    re.VERBOSE,
)
_DATE = r"(?<![^\W_])20\d\d([-_.]?[01]\d[-_.]?[0-3]\d([ _T-]?[0-2]\d([-_.:]?[0-5]\d){1,2})?)?(?!\d)"
_MARKER = rf"(?:[ _.-]|(?<![^\W_])(?:{_VERSION})(?![^\W_])|\((\d\d?|s)\)|{_DATE})"
_MARKERS_AT_THE_ENDS = re.compile(rf"^{_MARKER}+|{_MARKER}{{1,12}}$", re.IGNORECASE)


@lru_cache(maxsize=10_000)
def name_in(title: str) -> str:
    """What is left without `du3`, versions and filler words: `novak` of `du3_novak (1)`."""
    first, *others = (_MARKERS_AT_THE_ENDS.sub("", side) for side in HOMEWORK.split(title))
    # A short number after `du3` is a version too.
    sides = [first, *(re.sub(r"(^|[ _-])\d\d?$", "", side) for side in others)]
    return "_".join(s for s in sides if not (is_group(s) or all(map(is_filler, words(s)))))


def is_filler(word: str) -> bool:
    """Whether it is a word that is usual in the names of files, such as `main`."""
    return _FILLER.fullmatch(word) is not None


def is_group(title: str) -> bool:
    """`Team B` is one, but `team_b_novak` has a name beside it."""
    telling = [word for word in words(title) if word.isalpha() and len(word) > 2]
    return any(map(_GROUP.fullmatch, words(title))) and all(map(is_filler, telling))


def is_homework(title: str) -> bool:
    return HOMEWORK.search(title) is not None


def surname(title: str) -> str:
    """That of a title that starts as the assignment asks, like `novak_du3`."""
    asked = _AS_ASKED.fullmatch(title)
    return asked["surname"] if asked and not _NO_SURNAME.fullmatch(unaccented(asked[1])) else ""


def is_as_asked(file: str) -> bool:
    asked = _AS_ASKED.fullmatch(file)
    return bool(asked and surname(file) and _PROPER_REST.fullmatch(asked["rest"] or ""))


def label(title: str) -> str:
    """What the student is called if only this title tells."""
    return name_in(title) or surname(title) or title


def title_of(file: str) -> str:
    return PurePosixPath(re.sub(r"(?i)(?<=\.py)\.(txt|py)$", "", file)).stem


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def without_dates(text: str) -> str:
    return re.sub(_DATE, " ", text)


def composed(name: str) -> str:
    # macOS stores an accent apart from its letter.
    return unicodedata.normalize("NFC", name)


def caseless(name: str) -> str:
    return composed(name).casefold()


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=10_000)
def words(text: str) -> tuple[str, ...]:
    # Course systems leave the apostrophe out of O'Brien.
    return tuple(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", unaccented(text))))
