"""The list of a course's students, as a spreadsheet or a course system saves it."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import charset_normalizer

from snakes.common.arguments import shown
from snakes.common.display import printable
from snakes.submissions import names
from snakes.submissions.wrong_path import not_found

MAX_FILE_BYTES = 20_000_000

# What Excel and course systems write. The Western code page cannot be told from the Czech one.
_ENCODINGS = ["utf_8", "utf_16", "cp1250"]
_DELIMITERS = ";\t,|:"
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_SUMS = re.compile("(grand )?total|average|celkem|soucet|prumer|max(imum)?")
# Canvas has a row of maximum points, which it never translates, and a student for trying out.
_CANVAS_EXTRAS = re.compile("Points Possible|Student, Test|[0-9a-f]{40}")
_NUMBER = re.compile(r"(?:[^\W\d_]+ |[#'])?(\d+|\d{1,3}(?:[ ,.]\d{3})+)(?:[.,]0)?")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_LOGIN = re.compile(r"(?=.*\d)[^\W\d_][\w.-]*|\d+[^\W\d_]\w*|[a-z][a-z._-]+")
_NAME = re.compile(r"[^\W\d_]+([ ,.'\u2019-]+[^\W\d_]+)*\.?")


class Kind(Enum):
    """What a column holds."""

    ID = auto()
    """Numbers, logins, email addresses or names of files."""
    SURNAME = auto()
    GIVEN_NAME = auto()
    NAME = auto()
    """A whole name, or nobody knows which part."""
    OTHER = auto()


# Without accents and spaces. A column with any other heading is known by its cells.
_HEADINGS = {
    Kind.ID: "(sis|student|user)*id(number|entifier|entifikator)?|uco|(student)?number|file|soubor"
    "|(osobni|studentske|id.*)?cislo|(sis)?login(id)?|.*username|uzivatelskejmeno|konto|e?mail.*",
    Kind.SURNAME: "(sur|last|family)name|prijmeni|priezvisko|nachname|nazwisko|nom|apellidos?",
    Kind.GIVEN_NAME: "(first|given)name|(krestni)?jmeno|meno|vorname|imie|prenom|nombre",
    Kind.NAME: "(full|student)?name|student(ka)?|cele(jmeno|nazev)|jmenoa?prijmeni|prijmenia?jmeno",
    Kind.OTHER: ".*(group|skupin|section|seminar|teacher|tutor|cvicici|ucitel|institu|department"
    "|oddeleni|status|stav|grade|mark|points|score|total|body|znamka|note|poznamka|comment).*",
}


@dataclass(frozen=True)
class Student:
    cells: Mapping[str, str]
    """By heading."""
    ids: Sequence[str]
    name: str
    surname: str
    """Empty if the roster does not say which part of the name it is."""

    @property
    def key(self) -> str:
        return self.ids[0] if self.ids else self.name


def read_roster(source: object) -> list[Student]:
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"roster must be the path of a CSV file, got {shown(source)}")
    path = Path(source)
    if not path.exists():
        raise not_found(path)
    try:
        return _students(*_table(_text(path)))
    except ValueError as error:
        raise ValueError(printable(f"{path} cannot be read as a roster: {error}")) from None


def number_in(cell: str) -> str | None:
    """Of `0123`, whose zero Excel may have dropped, or of Moodle's `Participant 123`."""
    match = _NUMBER.fullmatch(cell)
    return re.sub(r"\D", "", match[1]).lstrip("0") if match else None


def _text(path: Path) -> str:
    if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"it must be a CSV file of at most {MAX_FILE_BYTES // 10**6} MB")
    content = path.read_bytes()
    if content.startswith(_WORKBOOKS):
        raise ValueError("it is a workbook or a zip. In your spreadsheet, choose Save As and CSV")
    readings = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1)
    text = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if text is None or "\0" in str(text):
        raise ValueError("it is not text. In your spreadsheet, choose Save As and CSV UTF-8")
    return str(text)


def _table(text: str) -> tuple[list[str], list[list[str]]]:
    """The headings, and rows of their length. A title above them is left out."""
    delimiter = max(_DELIMITERS, key=lambda delimiter: _evenness(text, delimiter))
    lines = dict(_lines(text, delimiter, strict=True))
    if not lines:
        raise ValueError("it is empty")
    filled = {number: sum(map(bool, cells)) for number, cells in lines.items()}
    usual = sorted(filled.values())[len(filled) // 2]
    full = [number for number, count in filled.items() if count > usual / 2]
    first = next((number for number in full[:5] if _known_headings(lines[number]) > 1), full[0])
    headings = lines[first]
    if _is_a_students_row(headings, [lines[number] for number in full if number > first]):
        raise ValueError(
            f"line {first} is a student, or looks like one. Start with headings such as ID and Name"
        )
    rows = []
    for number, cells in lines.items():
        if any(cells[len(headings) :]) and number > first:
            raise ValueError(
                f"line {number} has {len(cells)} cells, but there are {len(headings)} headings"
            )
        if number > first and cells != headings:
            rows.append((cells + [""] * len(headings))[: len(headings)])
    return headings, rows


def _known_headings(cells: Sequence[str]) -> int:
    return sum(_kind_headed(cell) not in (None, Kind.OTHER) for cell in cells)


def _is_a_students_row(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """It has a student's number or address, or no known heading and the looks of a row below."""

    def looks(row: Sequence[str]) -> list[tuple[bool, ...]]:
        return [(any(map(str.isdigit, c)), c.islower(), " " in c, "@" in c) for c in row]

    if any(_EMAIL.fullmatch(cell) or re.fullmatch(r"\d{5,}", cell) for cell in cells):
        return True
    return not any(map(_kind_headed, cells)) and looks(cells) in map(looks, below)


def _lines(text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the number of its first line."""
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for row in reader:
            if any(cells := [" ".join(names.composed(cell).split()) for cell in row]):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise ValueError(f"line {number} has a quote out of place ({error})") from None


def _evenness(text: str, delimiter: str) -> tuple[float, int]:
    """What share of the rows it cuts into the same number of cells, and into how many."""
    widths = Counter(len(cells) for _, cells in _lines(text, delimiter, strict=False))
    shares = ((rows / widths.total(), width) for width, rows in widths.items() if width > 1)
    best = max(shares, default=(0, 0))
    # One column of `Novák, Jan` has a heading with no comma.
    is_one_column = best[1] == 2 and widths[1] == 1 and ", " in text and delimiter == ","
    return (0, 0) if is_one_column else best


def _students(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Student]:
    rows = [row for row in rows if _is_student(row, headings)]
    if not rows:
        raise ValueError("it has no student under its headings")
    kinds = _kinds(headings, [*{tuple(row): None for row in rows}])
    if set(kinds) == {Kind.OTHER}:
        raise ValueError(
            f"no column of {', '.join(headings[:8])} has the students' numbers, logins or names"
        )
    columns = _distinct(headings)
    students: dict[object, Student] = {}
    for index, row in enumerate(rows):
        student = _student(columns, row, kinds)
        for cell in filter(_ROUNDED.fullmatch, student.ids):
            raise ValueError(f"a spreadsheet has shortened a number to {cell}; format it as text")
        if names.words(student.key):
            # One who is in two groups may be listed twice, but two of one name are two.
            students.setdefault((student.name, *student.ids) if student.ids else index, student)
    return list(students.values())


def _is_student(row: Sequence[str], headings: Sequence[str]) -> bool:
    is_canvas = not {"sis login id", "sis user id", "section"}.isdisjoint(map(str.lower, headings))
    if is_canvas and any(map(_CANVAS_EXTRAS.fullmatch, row)):
        return False
    return not _SUMS.fullmatch(" ".join(names.words(next(filter(None, row)))))


def _student(columns: Mapping[int, str], row: Sequence[str], kinds: Sequence[Kind]) -> Student:
    def cells(*wanted: Kind) -> list[str]:
        return [cell for cell, kind in zip(row, kinds, strict=True) if cell and kind in wanted]

    # Some lists have the whole name beside its parts.
    whole = () if cells(Kind.SURNAME) and cells(Kind.GIVEN_NAME) else (Kind.NAME,)
    name = " ".join(cells(Kind.SURNAME, Kind.GIVEN_NAME, *whole))
    return Student(
        cells={heading: printable(row[index]) for index, heading in columns.items()},
        ids=[cell for cell in cells(Kind.ID) if names.words(cell)],
        name=name,
        surname=" ".join(cells(Kind.SURNAME)) or name[: max(name.find(","), 0)],
    )


def _kinds(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Kind]:
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    kinds = [_kind_headed(heading) for heading in headings]
    for index, cells in enumerate(columns):
        if not kinds[index] and len(cells) > len(rows) / 2 and _are_ids(cells):
            kinds[index] = Kind.ID
    # A name takes one column or two. Those after it hold such things as a town or a tutor.
    parts = (Kind.SURNAME, Kind.GIVEN_NAME, Kind.NAME)
    for index, cells in enumerate(columns):
        known = [column for column, kind in zip(columns, kinds, strict=True) if kind in parts]
        is_whole = len(known) > 1 or any(all(" " in cell for cell in column) for column in known)
        are_names = len(set(cells)) > len(rows) / 3 and all(map(_NAME.fullmatch, cells))
        if not kinds[index] and are_names and not is_whole:
            kinds[index] = Kind.NAME
    return [kind or Kind.OTHER for kind in kinds]


def _kind_headed(heading: str) -> Kind | None:
    word = "".join(names.words(heading))
    return next((kind for kind, known in _HEADINGS.items() if re.fullmatch(known, word)), None)


def _are_ids(cells: Sequence[str]) -> bool:
    """Marks and groups are short numbers, or shared."""
    is_id = (
        _EMAIL.fullmatch(cell) or _LOGIN.fullmatch(cell) or len(number_in(cell) or "") > 3
        for cell in cells
    )
    return len(set(cells)) == len(cells) and all(is_id)


def _distinct(headings: Sequence[str]) -> dict[int, str]:
    """By column. A heading that is there twice is numbered, and a column with none is left out."""
    uses: Counter[str] = Counter()
    columns = {}
    for index, heading in enumerate(map(printable, headings)):
        uses[heading] += 1
        if heading:
            columns[index] = heading if uses[heading] == 1 else f"{heading} ({uses[heading]})"
    return columns
