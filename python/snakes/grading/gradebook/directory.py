"""Finds a row of the class by any of the names that a teacher may use for it."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from snakes.common.display import printable
from snakes.grading.report import Report
from snakes.submissions import names
from snakes.submissions.authors import identify, other_names


class Row(NamedTuple):
    file: str
    student: str
    roster: Mapping[str, str] | None


class Directory:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list(rows)
        self._by_path, self._by_file, self._by_student, self._by_cell, self._by_folder = (
            defaultdict[str, set[int]](set) for _ in range(5)
        )
        for index, (file, student, roster) in enumerate(self.rows):
            self._by_student[_key(student)].add(index)
            for cell in _cells(student, roster) if roster else ():
                self._by_cell[_loose_key(cell)].add(index)
            if file:
                parts = _key(file).split("/")
                self._by_path["/".join(parts)].add(index)
                endings = ("/".join(parts[start:]) for start in range(len(parts)))
                for name in (*endings, _key(identify(file).name)):
                    self._by_file[name].add(index)
                for name in other_names(file):
                    self._by_folder[_key(name)].add(index)

    def find(self, name: str) -> list[int]:
        """All the rows that it fits."""
        key = _key(name)
        files = self._by_file[key]
        found = files | self._by_student[key] | self._by_cell[_loose_key(name) or key]
        # Among one student's files, `novak` is the one called `novak_du3.py`.
        if len(files) == 1 and len({self.rows[index].student for index in found}) == 1:
            found = files
        return sorted(self._by_path[key] or found or self._by_folder[key])

    def name_for(self, index: int) -> str:
        """One that fits only this row."""
        file, student, _ = self.rows[index]
        is_enough = self.find(student) == [index] and len(self._by_student[_key(student)]) == 1
        return student if is_enough or not file else file

    def choices(self, indices: Sequence[int]) -> str:
        """What to say of a name that fits them all."""
        headings = " or ".join(f'["{printable(self.name_for(index))}"]' for index in indices)
        return f"fits {len(indices)} files. Say which you mean: {headings}"

    def advice(self, name: str) -> str:
        """What to add about a name that fits nobody."""
        # Whole file names are all alike, because they all end in _du3.py.
        students = {names.unaccented(row.student): row.student for row in self.rows}
        similar = difflib.get_close_matches(names.unaccented(identify(name).name), students, 1, 0.8)
        return "".join(f" Did you mean {students[each]}?" for each in similar)


def directory_of(reports: Iterable[Report]) -> Directory:
    return Directory(Row(report.file, report.student, report.roster) for report in reports)


def is_name_of(file: str, name: str) -> bool:
    """Whether the name is the file's own, as against its student's."""
    return f"/{_key(file)}".endswith(f"/{_key(name)}")


def _cells(student: str, roster: Mapping[str, str]) -> Iterator[str]:
    yield student
    for cell in roster.values():
        yield from (cell, cell.partition("@")[0], cell.partition(", ")[0])


def _key(name: str) -> str:
    return names.caseless(printable(name.strip())).replace("\\", "/")


def _loose_key(name: str) -> str:
    return " ".join(sorted(names.words(name)))
