"""The student is what tells one hand-in's path from the others.

A folder or zip is first read as if it were a class. If that finds several students in it, it is
nobody's. Otherwise it is one student's own, and all that is in it is theirs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from snakes.submissions import names
from snakes.submissions.names import Certainty, Name


class Role(Enum):
    SOLUTION = auto()
    SIDE = auto()
    """It gets a row too, but is a helper module or cannot be graded."""
    DOCUMENT = auto()
    """It gets a row only if its student has no other."""
    LITTER = auto()


class File(NamedTuple):
    place: int
    """Among all that was found."""
    titles: tuple[str, ...]
    """The folders and zips that lead to it, and its own name without the ending."""
    role: Role

    def surname(self, depth: int) -> Name | None:
        """The surest and nearest name in its path, from `depth` on, if any is more than bare."""
        own, *folders = map(names.name_in, reversed(self.titles[depth:]))
        # `xkral/kral du3.py` has a name beside `du3`, but `eva/du3 hotovo.py` has none.
        is_echoed = any(own.key[:4] in folder.key for folder in folders)
        found = [own, *folders] if own.certainty == Certainty.ASKED or is_echoed else folders
        best = max(found, key=lambda name: name.certainty, default=None)
        return best if best and best.is_likely else None


class Share(NamedTuple):
    """One student's own folder, or a file that is in nobody's."""

    name: Name
    files: Sequence[File]
    depth: int
    is_folder: bool = False
    is_usual: bool = False
    """Whether it is handed in as most others are: in a folder of its own, or under a bare name."""

    def has(self, *roles: Role) -> bool:
        return any(file.role in roles for file in self.files)

    @property
    def has_row(self) -> bool:
        return self.has(Role.SOLUTION, Role.SIDE)


class _Folder(NamedTuple):
    name: Name
    files: Sequence[File]
    depth: int
    inside: Sequence[Share]
    """How it reads as a class."""

    @property
    def has_row(self) -> bool:
        return any(share.has_row for share in self.inside)


def share_out(files: Sequence[File]) -> list[Share]:
    shares = _shares(files, 0, None)
    # A group of one looks like a student's folder, until the other groups show where students are.
    depths = Counter(share.depth for share in shares if share.is_folder and share.is_usual)
    usual = max(depths, key=depths.__getitem__, default=0)
    return _shares(files, 0, usual) if usual else shares


def _shares(files: Sequence[File], depth: int, usual_depth: int | None) -> list[Share]:
    """`files` are all that is in one folder, which `depth` titles lead to."""
    shares = list(_loose_shares([file for file in files if len(file.titles) == depth + 1], depth))
    deeper = defaultdict(list)
    for file in files:
        if len(file.titles) > depth + 1:
            deeper[file.titles[depth]].append(file)
    folders = [
        _Folder(name, inside, depth, _shares(inside, depth + 1, usual_depth))
        for name, inside in zip(names.names_in([*deeper]), deeper.values(), strict=True)
    ]
    loose_rows = sum(share.has_row for share in shares)
    rows = loose_rows + sum(folder.has_row for folder in folders)
    is_usual = depth == usual_depth and not loose_rows

    is_class = _are_classes(folders, rows, may_be_groups=not is_usual)
    singles = [folder for folder, several in zip(folders, is_class, strict=True) if not several]
    peers = sum(any(file.role != Role.LITTER for file in folder.files) for folder in singles)
    is_for_each = is_usual or (peers > 1 and sum(each.has_row for each in singles) > rows / 2)
    for folder, several in zip(folders, is_class, strict=True):
        is_group = not is_for_each and any(
            share.is_folder and share.depth == usual_depth for share in folder.inside
        )
        if several or is_group or not _is_own(folder, is_for_each, is_alone=rows < 2):
            shares += folder.inside
        else:
            shares.append(Share(folder.name, folder.files, depth, True, is_for_each))
    return shares


def _are_classes(folders: Sequence[_Folder], rows: int, *, may_be_groups: bool) -> list[bool]:
    """The students are where the paths differ most. `rows` is into how many they part here."""
    crowds = _crowds(folders)
    are_groups = (
        may_be_groups
        and len(set().union(*crowds)) > rows
        and sum(len(crowd) > 1 for crowd in crowds) >= rows / 2
    )

    def is_class(folder: _Folder, crowd: set[str]) -> bool:
        if are_groups or any(s.is_folder and s.name.is_likely for s in folder.inside):
            most = 0 if are_groups and not folder.name.is_likely else 1
        else:
            most = max(rows, 1)
        return len(crowd) > most or _has_two_surnames(folder)

    return list(map(is_class, folders, crowds))


def _loose_shares(files: Sequence[File], depth: int) -> Iterator[Share]:
    found = names.names_in([file.titles[-1] for file in files])
    rows = [name for name, file in zip(found, files, strict=True) if file.role == Role.SOLUTION]
    are_bare = sum(name.certainty == Certainty.BARE for name in rows) > max(len(rows) / 2, 1)
    for name, file in zip(found, files, strict=True):
        yield Share(name, [file], depth, is_usual=are_bare)


def _crowds(folders: Sequence[_Folder]) -> list[set[str]]:
    """For each folder, the students that it would have if it were a class."""
    uses = Counter(
        key
        for folder in folders
        for key in {
            names.name_in(title).key
            for title in {t for file in folder.files for t in file.titles[folder.depth + 1 :]}
        }
    )
    recurring = {_unnumbered(key) for key, count in uses.items() if count > 1}

    def crowd(folder: _Folder) -> set[str]:
        # Everyone may have a `kostka.py`, or a `Versuch 1` that some follow with a `Versuch 2`.
        keys = (
            share.name.key
            for share in _students(folder)
            if share.is_folder or share.name.is_likely or uses[share.name.key] < 2
        )
        return {_unnumbered(key) if _unnumbered(key) in recurring else key for key in keys}

    return list(map(crowd, folders))


def _students(folder: _Folder) -> Iterator[Share]:
    rows = [share for share in folder.inside if share.has(Role.SOLUTION)]
    others = [s for s in rows if s.name.certainty and s.name.key != folder.name.key]
    yield from others
    # Beside a solution that is the folder's own, a document is an attachment.
    if len(others) == len(rows):
        for share in folder.inside:
            is_named = share.name.is_likely or share.is_usual
            is_document = share.has(Role.DOCUMENT, Role.SIDE) and not share.has(Role.SOLUTION)
            if is_document and is_named and share.name.certainty:
                yield share


def _has_two_surnames(folder: _Folder) -> bool:
    found = set()
    for file in folder.files:
        if file.role in (Role.SOLUTION, Role.SIDE) and (name := file.surname(folder.depth + 1)):
            found.add(name.key)
        elif file.role == Role.SOLUTION and folder.name.certainty == Certainty.ASKED:
            found.add(folder.name.key)
    return len(found) > 1


def _is_own(folder: _Folder, is_for_each: bool, *, is_alone: bool) -> bool:
    """For a folder that does not hold several students' work."""
    certainty = folder.name.certainty
    if folder.name.is_likely or (certainty and is_for_each):
        return True
    if any(_students(folder)):
        return False
    # With no name inside, the folder's is the only one. `1` and `2` serve as well as any.
    solutions = sum(file.role == Role.SOLUTION for file in folder.files)
    return is_for_each or (bool(certainty) and (solutions == 1 or not is_alone))


def _unnumbered(key: str) -> str:
    return key[:-1].rstrip(" _-") if key[-1:].isdigit() and not key[-2:].isdigit() else key
