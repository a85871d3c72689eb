"""Whose each file is, as far as the paths alone tell.

A file's account is its uploader in a course system, or else its own folder. A folder that holds
several students' work is no account. The account names the student, and only a file that has none
is named by its own title. In doubt, one student becomes two, and two never become one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TypeVar

from snakes.submissions import names
from snakes.submissions.search import DEEPEST, Entry
from snakes.submissions.submission import Author
from snakes.submissions.systems import Parts

Who = TypeVar("Who")


def class_depth(entries: Iterable[Entry]) -> int:
    """How many parts of the paths lead to the whole class's folder, whatever its name."""
    return max(_common_length(entry.path[: entry.named] for entry in entries), 1)


def folders_of(entry: Entry, top: int) -> range:
    """The lengths of the paths of its folders, from the class's own down."""
    return range(top, min(len(entry.path), top + DEEPEST))


def shared_folders(
    entries: Iterable[Entry],
    top: int,
    who: Callable[[str], Who],
    is_same: Callable[[Who, Who], bool],
) -> set[Parts]:
    """The folders that hold several students' work.

    `who` gives the student that a title names, or something false. `is_same` says whether the
    student of something in a folder is the folder's own.
    """
    shared: set[Parts] = set()
    inside: dict[Parts, set[Who]] = defaultdict(set)
    titles: dict[Parts, str] = {}
    for entry in entries:
        if entry.uploader:
            shared.update(entry.home[:depth] for depth in range(len(entry.home)))
        elif depths := folders_of(entry, top):
            titles |= {entry.path[:depth]: entry.titles[depth - 1] for depth in depths}
            # A document that names nobody is no sign of another student.
            if (student := who(entry.titles[-1])) or not entry.skipped_as:
                inside[entry.path[: depths[-1]]].add(student)
    for folder in sorted(titles, key=len, reverse=True):
        own = who(titles[folder])
        students = {own if not each or is_same(each, own) else each for each in inside[folder]}
        if len(students) > 1 or folder in shared or names.is_group(titles[folder]):
            shared |= {folder, folder[:-1]}
        else:
            inside[folder[:-1]] |= {own} if own else students
    return shared


def name_authors(entries: Sequence[Entry], hand_ins: Sequence[Entry]) -> None:
    """Gives every entry its `author` and `home`. Only the `hand_ins` show who the students are."""
    top = class_depth(entries)
    shared = shared_folders(hand_ins, top, _who, lambda inner, own: len(inner) > 3 and inner in own)
    # In the folder that the teacher named, two files that name nobody may be two people's.
    if sum(entry.path[:-1] == entry.path[:top] for entry in hand_ins) > 1:
        shared.add(hand_ins[0].path[:top])
    # What leads to all the students' work tells no two of them apart.
    start = _common_length(entry.path[:-1] for entry in hand_ins)
    start = max(top, start) if hand_ins and hand_ins[0].path[:start] in shared else top
    authors: dict[str, Author] = {}
    for entry in entries:
        author = _uploader(entry) or _by_path(entry, top, start, shared)
        entry.author = authors.setdefault(names.unaccented(author.key), author)

    present = {entry.author for entry in entries if entry.uploader or not entry.skipped_as}
    uses = Counter(names.unaccented(author.name) for author in present)
    words = Counter(word for author in present for word in {*names.words(author.name)})
    for entry in entries:
        author, typed = entry.author, names.surname(entry.titles[-1])
        own = names.unaccented(author.name)
        if uses[own] > 1:
            author = replace(author, name=author.key)
        # A login or `Participant` is unlike any surname, so there it must be a classmate's.
        is_plain_folder = not entry.uploader and own.replace(" ", "").isalpha()
        is_unlike = names.unaccented(typed)[:4] not in own
        if entry.home and is_unlike and (is_plain_folder or words[names.unaccented(typed)]):
            author = replace(author, other_name=typed, is_doubtful=True)
        entry.author = author


def _common_length(paths: Iterable[Parts]) -> int:
    levels = zip(*set(paths), strict=False)
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, levels)))


def _who(title: str) -> str:
    return names.unaccented(names.name_in(title))


def _uploader(entry: Entry) -> Author | None:
    if not entry.uploader:
        return None
    _, name, number = entry.uploader
    key = f"{name} ({number})" if number else name
    return Author(name, key, is_uploader=not names.is_group(name))


def _by_path(entry: Entry, top: int, start: int, shared: set[Parts]) -> Author:
    titles, title = entry.titles, entry.titles[-1]
    depths = folders_of(entry, top)
    own = [d for d in depths if entry.path[:d] not in shared and names.name_in(titles[d - 1])]
    # Folders `1` and `2` may be students, but say less than a surname does.
    own = [d for d in own if not (names.surname(title) and re.fullmatch(r"\d\d?", titles[d - 1]))]
    if inner := [depth for depth in own if depth > entry.named]:
        # Of the folders around the only student, the outer ones may be the class's.
        depth = inner[0] if entry.path[:top] in shared else inner[-1]
    else:
        depth = next((d for d in reversed(own) if _outer_folder_counts(entry, d, top)), 0)
    entry.home = entry.path[:depth]
    name = names.name_in(titles[depth - 1] if depth else title)
    above = titles[start : (depth or len(titles)) - 1][:DEEPEST]
    if name:
        groups = [each for each in above if names.name_in(each) or names.is_group(each)]
        return Author(name, f"{name} ({', '.join(groups)})" if groups else name)
    # Two files that name nobody may be two people's.
    place = ", ".join([*titles[top:-1][:DEEPEST], entry.path[-1]])
    return Author(names.label(title), f"{names.label(title)} ({place})")


def _outer_folder_counts(entry: Entry, depth: int, top: int) -> bool:
    """A folder that the teacher typed may be the class's, so it only fills in for the file."""
    title = entry.titles[-1]
    if names.name_in(title) and names.is_homework(title):
        return False
    is_typed = depth > top or not entry.is_named_itself
    return names.is_homework(entry.titles[depth - 1]) or (is_typed and not names.name_in(title))
