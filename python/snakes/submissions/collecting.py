"""From paths to submissions. Every file and every row of the roster ends up in the result."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from snakes.common.display import printable
from snakes.submissions import names
from snakes.submissions.accounts import name_authors
from snakes.submissions.file_filter import Homework
from snakes.submissions.helpers import Helpers
from snakes.submissions.matching import match_authors
from snakes.submissions.roster import Roster
from snakes.submissions.search import NOT_NAMED, Entry, Search
from snakes.submissions.submission import Submission, no_hand_in
from snakes.submissions.wrong_path import not_found


class Skipped(NamedTuple):
    name: str
    reason: str
    is_refused: bool = False
    """Whether it may hold homework that has gone ungraded."""


@dataclass
class HandIns:
    """Everything that was handed in."""

    submissions: list[Submission] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    roster: Roster | None = None
    garbled: set[str] = field(default_factory=set)
    """The submissions whose names may have lost their accents in a zip."""
    unclaimed: list[str] = field(default_factory=list)
    """Those of the skipped files that may be the homework of somebody with no row."""
    unclear_cells: list[str] = field(default_factory=list)
    """Those of the roster's `file` cells that fit several files."""
    files: set[Path] = field(default_factory=set)
    """The real path of every file that was seen on disk."""
    teachers_files: set[Path] = field(default_factory=set)
    """The real paths of what the teacher named, which no report may replace."""


def collect(
    paths: Iterable[Path],
    *,
    functions: Collection[str] = (),
    roster: Roster | None = None,
    zip_encoding: str | None = None,
) -> HandIns:
    """Names are relative to the path they were found under, unless two would then be equal."""
    search = Search(functions, zip_encoding)
    for path in paths:
        if not path.exists():
            raise not_found(path)
        search.add(path)
    found = _hand_ins(search, functions, roster)
    if not found.submissions:
        skipped = sorted(found.skipped, key=lambda item: not item.is_refused)
        causes = [f"{item.name}: {item.reason}" for item in skipped[:3]]
        raise ValueError(printable("; ".join(["found no .py file to grade", *causes])))
    if roster:
        found.submissions = _in_order_of(roster, found.submissions)
        found.skipped += [Skipped(*row) for row in roster.left_out]
    return found


def read_file(path: Path, functions: Collection[str] = ()) -> Submission:
    """One file as code, whatever it is called, with the helpers that lie beside it."""
    search = Search(functions)
    search.add_code(path)
    return _hand_ins(search, functions, None).submissions[0]


def _hand_ins(search: Search, functions: Collection[str], roster: Roster | None) -> HandIns:
    entries = search.finish()
    found = HandIns(roster=roster, files=search.files)
    helpers = Helpers(entries, functions)
    hand_ins = [
        entry
        for entry in entries
        if (entry.skipped_as in (None, NOT_NAMED) and not helpers.may_be_one(entry))
        or (entry.is_document and names.is_homework(entry.titles[-1]))
    ]
    name_authors(entries, hand_ins)
    if roster:
        found.unclear_cells = match_authors(entries, hand_ins, roster)
    helpers.attach()
    found.unclaimed = _leave_nobody_out(entries)

    uses = Counter(entry.file.name for entry in entries if not entry.skipped_as)
    for entry in entries:
        file = entry.file
        if not entry.skipped_as:
            name = PurePosixPath(file.folder, file.name) if uses[file.name] > 1 else file.name
            found.submissions.append(replace(file, name=str(name), owner=entry.author))
            found.garbled.update([str(name)] if entry.may_be_garbled else [])
        elif (reason := entry.skipped_as) is not NOT_NAMED:
            found.skipped.append(Skipped(file.name, reason.text, reason.is_refused))
    return found


def _leave_nobody_out(entries: Sequence[Entry]) -> list[str]:
    """Of a student whose files were all skipped, the likeliest one gets a row after all.

    Returns the documents that bear a name, though too little shows that it is a student's.
    """
    rows = [entry for entry in entries if not entry.skipped_as]
    present = {entry.author.key for entry in rows}
    homes = {entry.home for entry in rows} - {()}
    levels = Counter(len(entry.home) for entry in rows)
    usual = {level for level in levels if level and levels[level] >= levels[0]}
    unclaimed = []
    for entry in sorted(entries, key=lambda entry: entry.homework):
        if not entry.skipped_as or entry.author.key in present or entry.home in homes:
            continue
        title = entry.titles[len(entry.home) - 1]
        name = names.name_in(title)
        is_signed = name and names.is_homework(title)
        is_likely = entry.author.roster or is_signed or len(entry.home) in usual
        # Only a course system knows for sure that there is such a student.
        limit = Homework.HARDLY if entry.uploader else Homework.PERHAPS if is_likely else 0
        if entry.homework <= limit:
            present.add(entry.author.key)
            homes |= {entry.home} - {()}
            entry.skipped_as = None
        elif entry.is_document and name and not entry.skipped_as.is_refused:
            unclaimed.append(entry.file.name)
    return unclaimed


def _in_order_of(roster: Roster, submissions: Sequence[Submission]) -> list[Submission]:
    """Every student has a row, and hand-ins that are none of theirs come last."""
    by_key = defaultdict(list)
    for submission in submissions:
        by_key[submission.author.key if submission.author.roster else None].append(submission)
    authors = (student.author for student in roster.students)
    return [row for a in authors for row in by_key[a.key] or [no_hand_in(a)]] + by_key[None]
