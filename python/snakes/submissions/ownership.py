"""Whose each file is and who gets a row, which only the whole class's files can show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from snakes.submissions import file_filter, folders, names, systems
from snakes.submissions.authors import Author
from snakes.submissions.file_filter import Homework, Reason
from snakes.submissions.folders import Role
from snakes.submissions.submission import Obstacle, Submission
from snakes.submissions.systems import Parts, Uploader

# Folders below these tell nothing more, and each costs a level of recursion.
_DEEPEST = 40


@dataclass(frozen=True)
class Entry:
    """A file that was found."""

    file: Submission
    skipped_as: Reason | None
    path: Parts
    """From the root of the disk, and through zips."""
    named: int
    """How many parts of it lead to the folder that the teacher named, or named a file in."""
    may_be_garbled: bool
    functions: int = 0
    own: int = -1
    """Where in `path` the student's own folder is, or else the file."""

    def of(self, author: Author) -> "Entry":
        return replace(self, file=replace(self.file, owner=author))


class _Owner(NamedTuple):
    places: Sequence[int]
    names: Sequence[str]
    """What they may be called, the plainest first."""
    account: str | None
    """For one who is surely none of the others."""
    is_guess: bool = False
    own: int = -1


def class_depth(entries: Sequence[Entry]) -> int:
    """How many parts of the paths lead to the whole class's folder, whatever its name."""
    levels = zip(*{entry.path[: entry.named] for entry in entries}, strict=False)
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, levels)))


def with_owners(entries: Sequence[Entry]) -> list[Entry]:
    result = _with_teams(entries)
    owners = list(_owners(result))
    accounts = defaultdict(set)
    for owner in owners:
        for name in owner.names if owner.account else ():
            accounts[names.unaccented(name)].add(owner.account)
    for places, called, account, is_guess, own in owners:
        # The plainest name that is no other's. A placeholder that many keep is nobody's.
        free = (name for name in called if not account or len(accounts[names.unaccented(name)]) < 2)
        name = next(free, called[-1])
        for place in places:
            author = replace(
                result[place].file.author, name=name, account=account, is_guess=is_guess
            )
            result[place] = replace(result[place].of(author), own=own)
    return result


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
        is_enough = homework < Homework.NO if author.uploader else homework == Homework.PERHAPS
        if (author.account or author.is_guess) and is_enough and author.person not in present:
            present.add(author.person)
            result[index] = replace(entries[index], skipped_as=None)
    return result


def _owners(entries: Sequence[Entry]) -> Iterator[_Owner]:
    """Those whom a course system names, and those whom the paths tell apart."""
    roles = _roles(entries)
    top = class_depth(entries) + _is_one_download(entries)
    by_uploader, others = defaultdict(list), []
    for place, entry in enumerate(entries):
        if uploader := entry.file.author.uploader:
            by_uploader[uploader].append(place)
        elif not (entry.skipped_as and entry.skipped_as.homework == Homework.NO):
            others.append(folders.File(place, _titles(entry.path[top:]), roles[place]))

    def agreed(surnames: Mapping[int, str | None]) -> list[str]:
        """The one that the files that matter most all bear."""
        best = min(roles[place].value for place in surnames)
        found = [name or "" for place, name in surnames.items() if roles[place].value == best]
        return found[:1] if found[0] and len(set(map(names.unaccented, found))) == 1 else []

    for uploader, places in by_uploader.items():
        authors = {place: entries[place].file.author for place in places}
        surname = agreed({p: a.name if a.has_surname else None for p, a in authors.items()})
        longer = [f"{uploader.name} ({uploader.number})"] if uploader.number else []
        called = [*([] if uploader.is_login else surname), uploader.name, *longer]
        yield _Owner(places, called, uploader.account)
    for share in folders.share_out(others):
        found = {file.place: file.surname(share.depth) for file in share.files}
        surname = agreed({place: name.text if name else None for place, name in found.items()})
        is_usual_folder = share.is_folder and share.is_usual
        if share.name.certainty or (is_usual_folder and share.has_row):
            account = share.name.key if is_usual_folder else None
            is_guess = share.is_usual or share.name.is_likely or (share.is_folder and share.has_row)
            called = [*surname, share.name.text] if share.is_folder else [share.name.text]
            yield _Owner(list(found), called, account, is_guess, top + share.depth)


def _is_one_download(entries: Sequence[Entry]) -> bool:
    """Whether the teacher named just one zip, which is not called like a student's."""
    return len({entry.file.folder for entry in entries}) == 1 and all(
        names.is_zip(entry.file.folder)
        and len(entry.path) > entry.named + 1
        and not names.name_in(names.without_ending(entry.path[entry.named])).is_likely
        for entry in entries
    )


def _with_teams(entries: Sequence[Entry]) -> list[Entry]:
    submitted, working = systems.teams_folders(entry.path[:_DEEPEST] for entry in entries)
    result = list(entries)
    for folder in submitted | working:
        for place, entry in enumerate(entries):
            if entry.path[: len(folder)] == folder and len(entry.path) > len(folder) + 1:
                student = Uploader(entry.path[len(folder)])
                if folder in working:
                    file = replace(entry.file, obstacle=Obstacle("working-copy"))
                    entry = replace(entry, file=file, skipped_as=file_filter.WORKING_COPY)
                author = replace(entry.file.author, uploader=student, account=student.account)
                result[place] = entry.of(author)
    return result


def _roles(entries: Sequence[Entry]) -> list[Role]:
    """A file with few of the five functions is a helper of one beside it that has more."""
    counts = [entry.functions for entry in entries]
    most: dict[Parts, int] = defaultdict(int)
    for entry, count in zip(entries, counts, strict=True):
        most[entry.path[:-1]] = max(most[entry.path[:-1]], count)

    def role(entry: Entry, count: int) -> Role:
        if entry.skipped_as:
            return Role.DOCUMENT if entry.skipped_as.homework == Homework.PERHAPS else Role.LITTER
        is_helper = count < min(most[entry.path[:-1]], 3) and not entry.file.author.has_surname
        return Role.SIDE if entry.file.obstacle or is_helper else Role.SOLUTION

    return list(map(role, entries, counts))


def _titles(path: Parts) -> Parts:
    *parents, file = path
    plain = (names.without_ending(part) if names.is_zip(part) else part for part in parents)
    return (*[*plain][:_DEEPEST], names.without_ending(file))
