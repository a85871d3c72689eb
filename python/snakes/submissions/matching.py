"""Whose each file is, with a roster.

The roster's `file` cell comes first, and then the file's account. What the student typed counts
only where there is no account, or the account fits nobody. A tie is never guessed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from snakes.submissions import names
from snakes.submissions.accounts import class_depth, folders_of, shared_folders
from snakes.submissions.matcher import Fit, Matcher, together
from snakes.submissions.roster import Roster
from snakes.submissions.search import DEEPEST, Entry
from snakes.submissions.systems import Parts


class _Claim(NamedTuple):
    fit: Fit
    account: Fit = Fit()
    other_name: str = ""
    is_weak: bool = False
    """Whether it rests on what was typed under an account that fits nobody."""


def match_authors(entries: Sequence[Entry], hand_ins: Sequence[Entry], roster: Roster) -> list[str]:
    """Replaces the authors that the paths gave. Returns the `file` cells that fit several files."""
    paths = _Paths(entries, hand_ins, roster)
    claims = _without_rivals({entry: paths.claim(entry) for entry in entries})
    unclear = []
    listed: dict[Entry, set[int]] = defaultdict(set)
    for row, found in _files_in_cells(entries, roster):
        if len(found) > 1:
            unclear.append(roster.students[row].file)
            continue
        [entry] = found
        listed[entry].add(row)
        # Next time, the only `du3.py` may be somebody else's.
        is_vague = not names.name_in(names.title_of(roster.students[row].file))
        if is_vague and "/" not in roster.students[row].file and "/" in entry.file.name:
            listed[entry] |= claims[entry].account.rows
    claims |= {e: _Claim(Fit(frozenset(rows)), claims[e].account) for e, rows in listed.items()}

    authors = [student.author for student in roster.students]
    for entry, (fit, account, other_name, is_weak) in claims.items():
        if fit.row is None:
            entry.author = replace(
                entry.author,
                key=f"{entry.author.key} (not on the roster)",
                candidates=tuple(authors[row] for row in sorted(fit.rows)),
                other_name="",
                is_doubtful=bool(fit.rows),
                is_uploader=False,
            )
        else:
            entry.author = replace(
                authors[fit.row],
                other_name=other_name,
                is_doubtful=is_weak or bool(other_name),
                is_uploader=bool(entry.uploader) and fit.row in account.rows,
            )
    return unclear


class _Paths:
    """Reads the paths of one class against its roster."""

    def __init__(self, entries: Sequence[Entry], hand_ins: Sequence[Entry], roster: Roster) -> None:
        self._top = class_depth(entries)
        accounts = ((e.uploader.name,) if e.uploader else e.titles[e.named : -1] for e in hand_ins)
        typed = (e.titles[len(e.home) if e.uploader else e.named :] for e in hand_ins)
        self._matcher = Matcher(roster, accounts, is_account=True)
        self._fit_folder = cache(self._matcher.fit)
        self._fit = cache(Matcher(roster, typed, is_account=False).fit)
        work = [*hand_ins, *(entry for entry in entries if entry.is_document)]
        self._shared = shared_folders(work, self._top, self._who, lambda a, b: bool(a & b))
        self._levels = set(map(self._account_depth, hand_ins))

    def claim(self, entry: Entry) -> _Claim:
        """It also corrects the entry's `home`."""
        titles, depth, uploader = entry.titles, self._account_depth(entry), entry.uploader
        if not depth:
            entry.home = () if entry.home in self._shared else entry.home
            return _Claim(self._fit_without_account(entry))
        entry.home = entry.path[:depth]
        name = uploader.name if uploader else titles[depth - 1]
        account = self._matcher.fit_uploader(uploader) if uploader else self._fit_folder(name)
        typed = together(map(self._fit, titles[depth:][-DEEPEST:]))
        if account.rows or (uploader and self._matcher.is_listed(uploader)):
            differs = typed.rows and typed.rows.isdisjoint(account.rows)
            return _Claim(account, account, names.label(titles[-1]) if differs else "")
        own = frozenset() if typed.row is None else self._matcher.names[typed.row]
        return _claim_of_a_stranger(entry, name, typed, own)

    def _who(self, title: str) -> frozenset[int | str]:
        """The rows that it fits, or else the surname of somebody who is not on the roster."""
        stranger = names.unaccented(names.name_in(title)) if names.surname(title) else ""
        return self._fit(title).rows or frozenset([stranger] if stranger else [])

    def _account_depth(self, entry: Entry) -> int:
        if entry.uploader:
            return len(entry.home)
        for depth in folders_of(entry, self._top):
            folder = entry.path[:depth]
            is_own = depth > entry.named and folder not in self._shared
            if is_own and (folder == entry.home or self._fit_folder(entry.titles[depth - 1]).rows):
                return depth
        return 0

    def _fit_without_account(self, entry: Entry) -> Fit:
        """The file's name must agree with any folder that could be a student's all the same.

        That is one which the teacher named, or a shared one that lies among students' own.
        """

        def could_be_own(depth: int) -> bool:
            if entry.path[:depth] in self._shared:
                return depth > entry.named and depth in self._levels
            return depth <= entry.named

        depths = filter(could_be_own, folders_of(entry, self._top))
        folders = together(self._fit_folder(entry.titles[depth - 1]) for depth in depths)
        typed = self._fit(entry.titles[-1])
        if self._who(entry.titles[-1]) and not typed.rows:
            return folders._replace(is_doubtful=True)
        return together([folders, typed])


def _claim_of_a_stranger(entry: Entry, account: str, typed: Fit, name: frozenset[str]) -> _Claim:
    """The account fits nobody. `name` is that of the student whom the typed titles fit."""
    words, system = names.words(account), entry.uploader.system if entry.uploader else ""
    # Ota Král's `kral_du3.py` is not Ivo Král's. Canvas writes a name as one word.
    if name.intersection(words) or (system == "Canvas" and "".join(words).startswith((*name,))):
        return _Claim(typed._replace(is_doubtful=True))
    # A login, or Moodle's `Participant`, says nothing against the student.
    is_login = any(word[:4] in "".join(words) for word in name) or not "".join(words).isalpha()
    is_anonymous = len(words) == 1 if system == "Moodle" else words[:1] == ("anon",)
    return _Claim(typed, other_name="" if is_login or is_anonymous else account, is_weak=True)


def _without_rivals(claims: dict[Entry, _Claim]) -> dict[Entry, _Claim]:
    """Nobody has two accounts in one system, and a weak claim holds only if it is the only one."""
    keys, uploaders = defaultdict(set), defaultdict(set)
    for entry, claim in claims.items():
        if entry.uploader or not entry.skipped_as:
            keys[claim.fit.row].add(entry.author.key)
        if entry.uploader and not claim.is_weak:
            uploaders[claim.fit.row, entry.uploader.system].add(entry.uploader)

    def has_rival(entry: Entry, claim: _Claim) -> bool:
        if claim.is_weak:
            return len(keys[claim.fit.row]) > 1
        return len(uploaders[claim.fit.row, entry.uploader.system if entry.uploader else ""]) > 1

    return {
        entry: claim._replace(fit=Fit(claim.fit.rows, True)) if has_rival(entry, claim) else claim
        for entry, claim in claims.items()
    }


def _files_in_cells(entries: Sequence[Entry], roster: Roster) -> Iterator[tuple[int, list[Entry]]]:
    """Each row whose `file` cell is a whole path or the end of some, with the files it fits."""
    by_path: dict[str, list[Entry]] = defaultdict(list)
    by_end: dict[Parts, list[Entry]] = defaultdict(list)
    for entry in entries if any(student.file for student in roster.students) else ():
        by_path[names.caseless(entry.file.name)].append(entry)
        parts = tuple(names.caseless(f"{entry.file.folder}/{entry.file.name}").split("/"))
        for length in range(1, min(len(parts), DEEPEST) + 1):
            by_end[parts[-length:]].append(entry)
    for row, student in enumerate(roster.students):
        cell = names.caseless(student.file)
        if found := by_path.get(cell) or by_end.get(tuple(cell.split("/"))):
            yield row, found
