"""Finds the rows of a class by any of the names that a teacher may use.

Overrides, `marks[name]` and the page's headings all ask here, and so take the same names.
"""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from snakes.common.display import printable
from snakes.grading.report import Report
from snakes.submissions import names, systems
from snakes.submissions.roster import may_count_rows
from snakes.submissions.search import DEEPEST

_MOST_CHOICES = 6


class Row(NamedTuple):
    file: str
    student: str
    key: str
    roster: Mapping[str, str] | None


class Directory:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list(rows)
        self._by_path, self._by_end, self._by_key, self._by_phrase, self._by_word = (
            defaultdict[str, set[int]](set) for _ in range(5)
        )
        self._by_start: dict[str, set[int]] = defaultdict(set)
        self._typed_surnames: set[str] = set()
        for index, (file, student, key, roster) in enumerate(self.rows):
            # A bare `novak` is a key too, but it may mean a namesake.
            if roster or key.endswith(")"):
                self._by_key[_exact(key)].add(index)
            for word in names.words(key.partition(" (")[0]):
                # A number in a file's name may be a classmate's.
                if not word.isdigit():
                    self._by_word[word].add(index)
            phrases = [student]
            for cell in (roster or {}).values():
                if f"({cell})" in key or not may_count_rows(cell, len(self.rows)):
                    phrases += [cell, cell.partition("@")[0]]
            if upload := systems.read(file):
                system, name, number = upload.uploader
                phrases += [name, f"{name} {number}"]
                if system == "Canvas":
                    self._add_joined(index, names.unaccented(name), names.surname(upload.own))
            for phrase in filter(None, map(_phrase, phrases)):
                self._by_phrase[phrase].add(index)
            if file:
                self._by_path[_exact(file)].add(index)
                parts = _exact(file).split("/")
                ends = ["/".join(parts[start:]) for start in range(len(parts))[-DEEPEST:]]
                for end in ends + ([_exact(upload.own)] if upload else []):
                    self._by_end[end].add(index)

    def _add_joined(self, index: int, name: str, typed: str) -> None:
        for length in range(1, len(name) + 1):
            self._by_start[name[:length]].add(index)
        if typed and name.startswith(surname := "".join(names.words(typed))):
            self._typed_surnames.add(surname)

    def find(self, name: str) -> list[int]:
        """All the rows that it fits."""
        exact = _exact(name)
        if found := self._by_path.get(exact) or self._by_key.get(exact):
            return sorted(found)
        if files := self._by_end.get(exact):
            # One student may have called his file after another.
            named = self._students(names.surname(exact)) if "/" not in exact else set()
            return sorted(files if named & files else files | named)
        return sorted(self._students(name))

    def is_path(self, name: str) -> bool:
        return _exact(name) in self._by_path

    def is_file(self, name: str) -> bool:
        """Whether the name is a file's own, as against its student's."""
        return _exact(name) in self._by_end or self.is_path(name)

    def name_for(self, index: int) -> str:
        """The plainest one that fits only this row."""
        file, student, key, _ = self.rows[index]
        is_unique = len(self._by_phrase.get(_phrase(student), ())) == 1
        plain = [student, key] if is_unique else [key] if _exact(key) in self._by_key else []
        return next((name for name in plain if self.find(name) == [index]), file or key)

    def choices(self, indices: Sequence[int]) -> str:
        """What to say of a name that fits them all."""
        students = len({self.rows[index].key for index in indices})
        several = f"{students} students" if students > 1 else f"{len(indices)} files"
        headings = (f'["{printable(self.name_for(index))}"]' for index in indices[:_MOST_CHOICES])
        more = " or another" if len(indices) > _MOST_CHOICES else ""
        return f"fits {several}. Say which you mean: {' or '.join(headings)}{more}"

    def advice(self, name: str) -> str:
        """What to add about a name that fits nobody."""
        # Whole file names are all alike, because they all end in _du3.py.
        wanted = names.unaccented(names.label(names.title_of(name)))
        students = {
            names.unaccented(text): row.student
            for row in self.rows
            for text in (names.surname(row.file.rpartition("/")[2]), row.student)
        }
        similar = difflib.get_close_matches(wanted, students, 1, 0.8)
        return "".join(f" Did you mean {students[each]}?" for each in similar)

    def _students(self, name: str) -> set[int]:
        """The rows of those who have all its words in their name, or have it as a cell."""
        holders = sorted((self._by_word.get(word, set()) for word in names.words(name)), key=len)
        found = set.intersection(*holders or [set()]) | self._by_phrase.get(_phrase(name), set())
        # Canvas writes a name as one word, so only a file's name shows where the surname ends.
        surname = "".join(names.words(name))
        return found or (self._by_start[surname] if surname in self._typed_surnames else set())


def directory_of(reports: Iterable[Report]) -> Directory:
    return Directory(Row(r.file, r.student, r.student_key or r.student, r.roster) for r in reports)


def _exact(name: str) -> str:
    return names.caseless(printable(name.strip())).replace("\\", "/")


def _phrase(name: str) -> str:
    """The same in any case, accents and order of the words."""
    return " ".join(sorted(names.words(name)))
