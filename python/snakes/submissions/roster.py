"""The list of a course's students, as a spreadsheet or a course system saves it."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from snakes.common.arguments import shown
from snakes.common.display import printable
from snakes.submissions import names
from snakes.submissions.submission import Author
from snakes.submissions.table import Table, read_table
from snakes.submissions.wrong_path import not_found

# Canvas has a row of maximum points, which it never translates, and a student for trying out.
_CANVAS_EXTRAS = re.compile("Points Possible|Manual Posting.*|Muted|Student, Test|[0-9a-f]{40}")
_PARTICIPANT = re.compile(r"([^\W\d_]\D+?) ?(\d+)")
_NUMBER = re.compile(r"(?:[^\W\d_]+ ?|[#'])?(\d+|\d{1,3}(?:[ ,.]\d{3})+)(?:[.,]0)?")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_LOGIN = re.compile(r"(?=.*\d)[^\W\d_][\w.-]*|\d+[^\W\d_]\w*|[a-z][a-z._-]+")
_NAME = re.compile(r"[^\W\d_]+([ ,.'\u2019-]+[^\W\d_]+)*\.?")


class Kind(Enum):
    """What a column holds."""

    ID = auto()
    """Numbers, logins or email addresses."""
    FILE = auto()
    SURNAME = auto()
    GIVEN_NAME = auto()
    NAME = auto()
    """A whole name, or nobody knows which part."""
    OTHER = auto()


# Without accents and spaces. A column with any other heading is known by its cells.
_HEADINGS = {
    Kind.ID: "(sis|student|user)*id(number|entifier|entifikator)?|uco|(student)?number"
    "|(osobni|studentske|id.*)?cislo|(sis)?login(id)?|.*username|uzivatelskejmeno|konto|e?mail.*",
    Kind.FILE: "file|soubor",
    Kind.SURNAME: "(sur|last|family)name|prijmeni|priezvisko|nachname|nazwisko|nom|apellidos?",
    Kind.GIVEN_NAME: "(first|given)name|(krestni)?jmeno|meno|vorname|imie|prenom|nombre",
    Kind.NAME: "(full|student)?name|student(ka)?|cele(jmeno|nazev)|jmenoa?prijmeni|prijmenia?jmeno",
    Kind.OTHER: ".*(group|skupin|section|seminar|teacher|tutor|cvicici|ucitel|institu|department"
    "|oddeleni|status|stav|grade|mark|points|score|total|body|znamka|note|poznamka|comment).*",
}
_NAME_PARTS = (Kind.SURNAME, Kind.GIVEN_NAME, Kind.NAME)


class Student(NamedTuple):
    author: Author
    row: Sequence[str]
    """Exactly as it was in the file."""
    ids: Sequence[str]
    name: str
    surname: str
    """Empty if the roster does not say which part of the name it is."""
    file: str
    system_number: str


class Roster(NamedTuple):
    students: Sequence[Student]
    headings: Sequence[str]
    """Exactly as they were in the file."""
    kinds: Sequence[Kind]
    delimiter: str
    system: str
    """`Moodle` for its grading worksheet and `Canvas` for its gradebook, or else empty."""
    maxima: Sequence[str]
    """Canvas's row of possible points."""
    left_out: Sequence[tuple[str, str]]
    """Where each row is that gave no student, and why."""


def read_roster(source: object) -> Roster:
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"roster must be the path of a CSV file or a workbook, got {shown(source)}")
    path = Path(os.path.expanduser(source))
    if not path.exists():
        raise not_found(path)
    try:
        return _roster(read_table(path), path.name)
    except ValueError as error:
        raise ValueError(printable(f"{path} cannot be read as a roster: {error}")) from None


def number_in(cell: str) -> str | None:
    """Of `0123`, whose zero Excel may have dropped, or of Moodle's `Participant 123`."""
    match = _NUMBER.fullmatch(cell)
    return re.sub(r"\D", "", match[1]).lstrip("0") if match else None


def may_count_rows(cell: str, rows: int) -> bool:
    """Such a number goes to another student when the list is numbered anew."""
    return re.fullmatch(r"\d{1,4}\.?", cell) is not None and int(cell.rstrip(".")) <= 2 * rows


def _roster(table: Table, file: str) -> Roster:
    tidy = {n: [" ".join(names.composed(c).split()) for c in row] for n, row in table.rows.items()}
    first = _line_of_headings(tidy)
    width, headings = len(tidy[first]), tidy[first]
    is_canvas = headings[0] in ("Student", "LastName") and {"ID", "Section"} <= {*headings}
    left_out = [
        (f"{file}, sheet {name}", "only the first sheet is read") for name in table.other_sheets
    ]

    def leave_out(line: int, why: str) -> None:
        left_out.append((f"{file}, line {line} ({next(filter(None, tidy[line]))})", why))

    def padded(row: Sequence[str]) -> list[str]:
        return [*row, *[""] * width][:width]

    rows = {}
    maxima: list[str] = []
    for line, cells in tidy.items():
        if line > first and any(cells[width:]):
            raise ValueError(f"line {line} has {len(cells)} cells, but there are {width} headings")
        if line < first or (line > first and cells == headings):
            leave_out(line, "a title or heading of the roster")
        elif is_canvas and any(map(_CANVAS_EXTRAS.fullmatch, cells)):
            leave_out(line, "a row that Canvas adds")
            maxima = padded(table.rows[line]) if cells[0] == "Points Possible" else maxima
        elif line > first:
            rows[line] = padded(cells)
    if not rows:
        raise ValueError("it has no student under its headings")

    system = "Canvas" if is_canvas else "Moodle" if _is_worksheet(headings, rows) else ""
    kinds = _kinds(headings, [*{tuple(row): None for row in rows.values()}], system)
    if {*kinds} <= {Kind.OTHER, Kind.FILE}:
        raise ValueError(
            f"no column of {', '.join(headings[:8])} has the students' numbers, logins or names"
        )
    columns = _distinct(headings)
    numbering = [index for index, each in enumerate(headings) if _kind_headed(each) == Kind.ID]
    students: dict[object, Student] = {}
    for line, row in rows.items():
        student = _student(columns, row, padded(table.rows[line]), kinds, system)
        # One who is in two groups may be listed twice, but two of one name are two.
        numbers = [*student.ids, *(row[index] for index in numbering if row[index])]
        identity = (student.name, *numbers) if numbers else line
        if not names.words(student.author.key):
            leave_out(line, "a row with no name, number or login")
        elif students.setdefault(identity, student) is not student:
            leave_out(line, "a student whom the roster has listed before")
    everyone = _told_apart([*students.values()])
    return Roster(everyone, table.rows[first], kinds, table.delimiter, system, maxima, left_out)


def _line_of_headings(rows: Mapping[int, Sequence[str]]) -> int:
    """A title may stand above them."""
    if not rows:
        raise ValueError("it is empty")
    filled = {line: sum(map(bool, cells)) for line, cells in rows.items()}
    usual = sorted(filled.values())[len(filled) // 2]
    full = [line for line, count in filled.items() if count > usual / 2]
    known = (
        n for n in full[:5] if sum(_kind_headed(c) not in (None, Kind.OTHER) for c in rows[n]) > 1
    )
    first = next(known, full[0])

    def looks(row: Sequence[str]) -> list[tuple[bool, ...]]:
        return [(any(map(str.isdigit, c)), c.islower(), " " in c, "@" in c) for c in row]

    cells = rows[first]
    has_id = any(_EMAIL.fullmatch(cell) or re.fullmatch(r"\d{5,}", cell) for cell in cells)
    below = (looks(rows[line]) for line in full if line > first)
    if has_id or (not any(map(_kind_headed, cells)) and looks(cells) in below):
        raise ValueError(
            f"line {first} is a student, or looks like one. Start with headings such as ID and Name"
        )
    return first


def _is_worksheet(headings: Sequence[str], rows: Mapping[int, Sequence[str]]) -> bool:
    """Moodle translates all of it, but a student's row starts with the same word and a number."""
    matches = (_PARTICIPANT.fullmatch(row[0]) for row in rows.values())
    [(word, count)] = Counter(match[1] if match else "" for match in matches).most_common(1)
    has_its_columns = re.search(r"(?i)\b(identif|stat[uo]|stav|estado|max)", " ".join(headings))
    return count > len(rows) / 2 and len(word) > 4 and has_its_columns is not None


def _student(
    columns: Mapping[int, str],
    row: Sequence[str],
    raw: Sequence[str],
    kinds: Sequence[Kind],
    system: str,
) -> Student:
    def cells(*wanted: Kind) -> list[str]:
        return [cell for cell, kind in zip(row, kinds, strict=True) if cell and kind in wanted]

    ids = [cell for cell in cells(Kind.ID) if names.words(cell)]
    for cell in filter(_ROUNDED.fullmatch, ids):
        raise ValueError(f"a spreadsheet has shortened a number to {cell}; format it as text")
    # Some lists have the whole name beside its parts.
    whole = () if cells(Kind.SURNAME) and cells(Kind.GIVEN_NAME) else (Kind.NAME,)
    name = " ".join(cells(Kind.SURNAME, Kind.GIVEN_NAME, *whole))
    key = f"{name} ({ids[0]})" if name and ids else name or "".join(ids[:1])
    by_heading = {heading: printable(row[index]) for index, heading in columns.items()}
    files = (cell.strip() for cell, kind in zip(raw, kinds, strict=True) if kind == Kind.FILE)
    return Student(
        author=Author(name or key, key, by_heading),
        row=raw,
        ids=ids,
        name=name,
        surname=" ".join(cells(Kind.SURNAME)) or name[: max(name.find(","), 0)],
        file=next(files, "").replace("\\", "/"),
        system_number=(number_in(ids[0]) or "") if system and ids else "",
    )


def _told_apart(students: Sequence[Student]) -> list[Student]:
    """No two have the same name or key. Namesakes with no number have only their files to go by."""
    keys = Counter(names.unaccented(student.author.key) for student in students)
    uses = Counter(names.unaccented(student.author.name) for student in students)
    seen: Counter[str] = Counter()
    result = []
    for student in students:
        name, key = student.author.name, student.author.key
        if keys[names.unaccented(key)] > 1:
            key = f"{key} ({student.file or 'no file'})"
            seen[folded := names.unaccented(key)] += 1
            key += f" ({seen[folded]})" if seen[folded] > 1 else ""
        name = key if uses[names.unaccented(name)] > 1 else name
        result.append(student._replace(author=Author(name, key, student.author.roster)))
    return result


def _kinds(headings: Sequence[str], rows: Sequence[Sequence[str]], system: str) -> list[Kind]:
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    kinds = [_kind_headed(heading) for heading in headings]
    for index, cells in enumerate(columns):
        is_full = len(cells) > len(rows) / 2
        if (system == "Moodle" and index == 0) or (
            not kinds[index] and is_full and _are_ids(cells)
        ):
            kinds[index] = Kind.ID
    # A name takes one column or two. Those after it hold such things as a town or a tutor.
    for index, cells in enumerate(columns):
        known = [column for column, kind in zip(columns, kinds, strict=True) if kind in _NAME_PARTS]
        is_whole = len(known) > 1 or any(all(" " in cell for cell in column) for column in known)
        are_names = len(set(cells)) > len(rows) / 3 and all(map(_NAME.fullmatch, cells))
        if not kinds[index] and are_names and not is_whole:
            kinds[index] = Kind.NAME
    for index, cells in enumerate(columns):
        has_others = sum(kind in (Kind.ID, *_NAME_PARTS) for kind in kinds) > 1
        counts_rows = cells and all(may_count_rows(cell, len(rows)) for cell in cells)
        if kinds[index] == Kind.ID and counts_rows and has_others and not system:
            kinds[index] = Kind.OTHER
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
