"""What the name of one file or folder says about whose it is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

# Notepad adds ".txt" unasked, and Windows then hides it.
PYTHON_ENDINGS = (".py", ".py.txt")
NOTEBOOK_ENDING = ".ipynb"

_AS_ASKED = re.compile(r"(?P<surname>.+?)_d[uú]\d+(?P<rest>[\W_].*)?", re.IGNORECASE | re.DOTALL)
# The number in brackets is a browser's, and no doing of the student's.
_PROPER_REST = re.compile(r"( ?\(\d+\))?\.(py|ipynb)", re.IGNORECASE)
HOMEWORK = re.compile(r"(?<![^\W_])(?:d[uú]|hw|homework|[uú]kol)[ _-]?\d\d?(?![^\W_])", re.I)
# The teacher's own files, and an assignment's example of a name, left as it was.
_NO_SURNAME = re.compile(
    r"zadani|assignment|reseni|hodnoceni|znamky|grades|marks|x?login0*\b|jmeno|(your|last)?_?name"
    "|(jmeno|vase|tvoje)?_?prijmeni(_jmeno)?|(your)?surname"
)
_VERSION = (
    r"copy|kopie|final|fixed|late|new|old|oprava|opraveno|pozde|v\d\d?"
    r"|(verze|version|attempt|pokus)[ ]?\d*"
)
# Where the other paths cannot show that a word is nobody's name, these are known not to be.
_NOBODY = re.compile(
    rf"""(?:{_VERSION}|{_NO_SURNAME.pattern}|[^\W\d_](?!\d)
    |du|hw|homework|domaci|ukol|task|solution|template|sablona|main|master|test[sy]?|src|code|kod
    |snakes|ladders|and|hadi|zebriky|game|hra|python|project|projekt|program|script|untitled
    |submitted|submissions?|odevzdane|files|soubory|class|trida|group|skupina|sem|seminar|cviceni
    |docs?|readme|index|popis|notes|requirements|images|materials?|materialy|feedback|)\d{{0,2}}""",
    re.VERBOSE,
)
_DATE = r"(?<![^\W_])20\d\d([-_.]?[01]\d[-_.]?[0-3]\d([ _T-]?[0-2]\d([-_.:]?[0-5]\d){1,2})?)?(?!\d)"
_MARKER = rf"(?:(?<![^\W_])(?:{_VERSION})(?![^\W_])|\(\d+\)|{_DATE})"
_AT_THE_START = re.compile(rf"(?:[ _.-]|{_MARKER})*", re.IGNORECASE)
_AT_THE_END = re.compile(rf"(?:[ _.-]|{_MARKER}){{1,12}}$", re.IGNORECASE)


class Certainty(IntEnum):
    """How sure it is that a name is a student's."""

    NONE = 0
    """`du3`, `Version 2`"""
    BARE = 1
    """`novak`"""
    BESIDE = 2
    """`du3-novak`"""
    ASKED = 3
    """`novak_du3`"""


class Name(NamedTuple):
    text: str
    certainty: Certainty

    @property
    def is_likely(self) -> bool:
        return self.certainty >= Certainty.BESIDE

    @property
    def key(self) -> str:
        """The same for all spellings of it."""
        return unaccented(trimmed(self.text) or self.text)


@lru_cache(maxsize=10_000)
def name_in(title: str) -> Name:
    """`title` is the name of a folder, or that of a file without its ending."""
    if (asked := surname(title)) and (len(asked) == 1 or not is_nobody(asked)):
        return Name(asked, Certainty.ASKED)
    before, *after = HOMEWORK.split(title, maxsplit=1)
    for side in (before, *(re.sub(r"[ _-]\d$", "", text) for text in after)):
        if not is_nobody(side):
            return Name(trimmed(side), Certainty.BESIDE if after else Certainty.BARE)
    return Name(title, Certainty.NONE)


def names_in(titles: Sequence[str]) -> list[Name]:
    """For what lies side by side. A word that most of them have, such as `ib113`, tells nothing."""
    pieces = [re.split(r"( ?[_-] ?)", title) for title in titles]
    uses = Counter(word for each in pieces for word in {*map(caseless, each[::2])})

    def is_shared(word: str) -> bool:
        # Two students may well have one surname.
        is_enough = uses[caseless(word)] > (1 if re.search(r"\d", word) else 2)
        return is_enough and uses[caseless(word)] > len(titles) / 2

    def without_shared(title: str, each: list[str]) -> Name:
        own = [i for i in range(0, len(each), 2) if not is_shared(each[i])]
        rest = "".join(each[own[0] : own[-1] + 1]) if own else ""
        name, whole = name_in(rest), name_in(title)
        is_proper = (asked := _asked(title)) and not asked["rest"]
        if rest == title or is_proper or not name.certainty:
            return whole
        return Name(name.text, max(name.certainty, Certainty.BESIDE))

    return list(map(without_shared, titles, pieces))


def surname(file: str) -> str | None:
    """From the name of a file or a folder that starts as the assignment asks."""
    asked = _asked(file)
    return asked["surname"] if asked else None


def is_as_asked(file: str) -> bool:
    asked = _asked(file)
    return bool(asked and _PROPER_REST.fullmatch(asked["rest"] or ""))


def is_nobody(text: str) -> bool:
    return all(map(_NOBODY.fullmatch, words(without_dates(text))))


def trimmed(text: str) -> str:
    """Without what marks a version, such as `(1)`, `final` or a date."""
    return _AT_THE_END.sub("", _AT_THE_START.sub("", text, count=1))


def without_dates(text: str) -> str:
    return re.sub(_DATE, " ", text)


def without_ending(file: str) -> str:
    return PurePosixPath(re.sub(r"(?i)(?<=\.py)\.(txt|py)$", "", file)).stem


def stem(file: str) -> str:
    """What a file that names nobody is called. `prijmeni_du3.py` loses its `_du3` too."""
    asked = _AS_ASKED.fullmatch(title := without_ending(file))
    return asked["surname"] if asked else title


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def composed(name: str) -> str:
    # macOS stores an accent apart from its letter.
    return unicodedata.normalize("NFC", name)


def caseless(name: str) -> str:
    return composed(name).casefold()


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unaccented(text))


def _asked(file: str) -> re.Match[str] | None:
    match = _AS_ASKED.fullmatch(file)
    return None if match and _NO_SURNAME.fullmatch(unaccented(match["surname"])) else match
