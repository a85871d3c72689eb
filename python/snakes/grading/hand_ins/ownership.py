"""Whose each file is and who gets a row, which only the whole class's files can show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from snakes.grading.hand_ins import folders, names, sifting, systems
from snakes.grading.hand_ins.authors import Author
from snakes.grading.hand_ins.folders import Role, Share
from snakes.grading.hand_ins.sifting import Homework, Reason
from snakes.grading.hand_ins.submissions import Obstacle, Submission
from snakes.grading.hand_ins.systems import Parts, Uploader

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
    own: int = -1
    """Where in `path` the student's own folder is, or else the file."""

    def of(self, author: Author) -> "Entry":
        return replace(self, file=replace(self.file, owner=author))


class _Account(NamedTuple):
    """A student who is surely none of the others."""

    key: str
    names: Sequence[str]
    """What they may be called, the plainest first."""
    places: Sequence[int]


def class_depth(entries: Sequence[Entry]) -> int:
    """How many parts of the paths lead to the whole class's folder, whatever its name."""
    levels = zip(*{entry.path[: entry.named] for entry in entries}, strict=False)
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, levels)))


def with_owners(entries: Sequence[Entry]) -> list[Entry]:
    result = _with_teams(entries)
    roles = _roles(result)
    top = class_depth(result) + _is_one_download(result)
    by_uploader, others = defaultdict(list), []
    for place, entry in enumerate(result):
        if uploader := entry.file.author.uploader:
            by_uploader[uploader].append(place)
        elif not (entry.skipped_as and entry.skipped_as.homework == Homework.NO):
            others.append(folders.File(place, _titles(entry.path[top:]), roles[place]))

    accounts = []
    for uploader, places in by_uploader.items():
        authors = [result[place].file.author for place in places]
        surnames = [author.name if author.has_surname else None for author in authors]
        surname = None if uploader.is_login else _agreed(surnames, [roles[p] for p in places])
        longest = f"{uploader.name} ({uploader.number})" if uploader.number else None
        called = list(filter(None, [surname, uploader.name, longest]))
        accounts.append(_Account(uploader.account, called, places))
    for share in folders.share_out(others):
        called = _called(share)
        places = [file.place for file in share.files]
        if share.is_folder and share.is_usual and (share.has_row or share.name.certainty):
            accounts.append(_Account(share.name.key, called, places))
        for place in places:
            author = result[place].file.author
            is_somebody = share.is_usual or share.name.is_likely
            if share.name.certainty:
                is_guess = is_somebody or (share.is_folder and share.has_row)
                author = replace(author, name=called[0], is_guess=is_guess)
            result[place] = replace(result[place].of(author), own=top + share.depth)

    for account, name in _told_apart(accounts):
        for place in account.places:
            author = replace(result[place].file.author, name=name, account=account.key)
            result[place] = result[place].of(author)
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


def _is_one_download(entries: Sequence[Entry]) -> bool:
    """Whether the teacher named a single zip, which is not called like a student's."""
    starts = {entry.path[: entry.named + 1] for entry in entries}
    if len(starts) != 1 or any(len(entry.path) == entry.named + 1 for entry in entries):
        return False
    [(*_, name)] = starts
    is_named = names.is_zip(entries[0].file.folder)
    return is_named and not names.name_in(names.without_ending(name)).is_likely


def _with_teams(entries: Sequence[Entry]) -> list[Entry]:
    submitted, working = systems.teams_folders(entry.path[:_DEEPEST] for entry in entries)
    result = list(entries)
    for folder in submitted | working:
        for place, entry in enumerate(entries):
            if entry.path[: len(folder)] == folder and len(entry.path) > len(folder) + 1:
                student = Uploader(entry.path[len(folder)])
                if folder in working:
                    file = replace(entry.file, obstacle=Obstacle("working-copy"))
                    entry = replace(entry, file=file, skipped_as=sifting.WORKING_COPY)
                author = replace(entry.file.author, uploader=student, account=student.account)
                result[place] = entry.of(author)
    return result


def _roles(entries: Sequence[Entry]) -> list[Role]:
    """A file with few of the five functions is a helper of one beside it that has more."""
    counts = [sifting.functions_in(entry.file) for entry in entries]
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


def _called(share: Share) -> list[str]:
    if not share.is_folder:
        return [share.name.text]
    found = (file.surname(share.depth) for file in share.files)
    surnames = [name.text if name else None for name in found]
    surname = _agreed(surnames, [file.role for file in share.files])
    return list(filter(None, [surname, share.name.text]))


def _agreed(surnames: Sequence[str | None], roles: Sequence[Role]) -> str | None:
    """The one that the files that matter most all bear."""
    best = min(roles, key=lambda role: role.value)
    found = [surname for surname, role in zip(surnames, roles, strict=True) if role == best]
    return found[0] if len({name and names.unaccented(name) for name in found}) == 1 else None


def _told_apart(accounts: Sequence[_Account]) -> Iterator[tuple[_Account, str]]:
    """Each by the plainest name that is no other's. A placeholder that many keep is nobody's."""
    keys = defaultdict(set)
    for account in accounts:
        for name in account.names:
            keys[names.unaccented(name)].add(account.key)
    for account in accounts:
        own = (name for name in account.names if len(keys[names.unaccented(name)]) == 1)
        yield account, next(own, account.names[-1])
