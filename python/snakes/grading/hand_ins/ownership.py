"""Who gets a row, which only the whole class's files can show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from snakes.grading.hand_ins import names
from snakes.grading.hand_ins.sifting import Homework, Reason
from snakes.grading.hand_ins.submissions import Submission


@dataclass(frozen=True)
class Entry:
    """A file that was found."""

    file: Submission
    skipped_as: Reason | None
    folders: Sequence[Path]
    """The folders and zips that it was found in, the nearest first."""
    may_be_garbled: bool


def with_owners(entries: Sequence[Entry]) -> list[Entry]:
    """The files in `novak_du3/` are Novak's, unless others' work shows it to be a class's."""
    owners = [_owner(entry.folders) for entry in entries]
    students_in = defaultdict(set)
    for entry, (_, owner) in zip(entries, owners, strict=True):
        student = replace(entry.file, owner=owner).author.name
        for folder in () if entry.skipped_as else entry.folders:
            students_in[folder].add(names.unaccented(student))
    return [
        replace(entry, file=replace(entry.file, owner=owner))
        if folder and students_in[folder] <= {names.unaccented(owner)}
        else entry
        for entry, (folder, owner) in zip(entries, owners, strict=True)
    ]


def with_nobody_left_out(entries: Sequence[Entry]) -> list[Entry]:
    """Of a student whose files were all skipped, the likeliest one gets a row after all."""
    authors = [entry.file.author for entry in entries if not entry.skipped_as]
    present = {author.account for author in authors} | {names.unaccented(a.name) for a in authors}
    skipped = [
        (entry.skipped_as.homework, i) for i, entry in enumerate(entries) if entry.skipped_as
    ]
    result = list(entries)
    for homework, index in sorted(skipped):
        author = entries[index].file.author
        # Only a course system knows for sure that there is such a student.
        is_enough = Homework.HARDLY if author.account else Homework.PERHAPS
        is_somebody = author.account or author.is_guess
        if is_somebody and homework <= is_enough and author.person not in present:
            present.add(author.person)
            result[index] = replace(entries[index], skipped_as=None)
    return result


def _owner(folders: Sequence[Path]) -> tuple[Path | None, str]:
    """The folder that says best whose it is, and that name."""
    for find in (names.surname, names.likely_surname):
        for folder in folders:
            if owner := find(folder.name):
                return folder, owner
    return None, ""
