"""Whose each file is, with a roster.

The roster's `file` cell comes first, and then the file's account. What the student typed counts
only where there is no account, or the account fits nobody. A tie is never guessed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from snakes.submissions import names
from snakes.submissions.accounts import class_depth, folders_of, shared_folders
from snakes.submissions.file_filter import Homework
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
    claims = _without_rivals(_claims(entries, hand_ins, roster))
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


def _claims(
    entries: Sequence[Entry], hand_ins: Sequence[Entry], roster: Roster
) -> dict[Entry, _Claim]:
    top = class_depth(entries)
    accounts = [(e.uploader.name,) if e.uploader else e.titles[e.named : -1] for e in hand_ins]
    matcher = Matcher(roster, accounts, is_account=True)
    fit_folder = cache(matcher.fit)
    paths = (e.titles[len(e.home) if e.uploader else e.named :] for e in hand_ins)
    fit = cache(Matcher(roster, paths, is_account=False).fit)

    def who(title: str) -> frozenset[int | str]:
        stranger = names.unaccented(names.name_in(title)) if names.surname(title) else ""
        return fit(title).rows or frozenset([stranger] if stranger else [])

    work = [e for e in entries if not e.skipped_as or e.skipped_as.homework == Homework.PERHAPS]
    shared = shared_folders(work, top, who, lambda inner, own: bool(inner & own))

    def own_folder(entry: Entry) -> int:
        depths = (
            d for d in folders_of(entry, top) if d > entry.named and entry.path[:d] not in shared
        )
        named = (
            d
            for d in depths
            if fit_folder(entry.titles[d - 1]).rows or entry.path[:d] == entry.home
        )
        return len(entry.home) if entry.uploader else next(named, 0)

    levels = Counter(map(own_folder, hand_ins))

    def claim(entry: Entry) -> _Claim:
        titles, depth = entry.titles, own_folder(entry)
        typed = together(map(fit, titles[depth:][-DEEPEST:] if depth else titles[-1:]))
        if not depth:
            return _Claim(with_other_folders(entry, typed))
        entry.home = entry.path[:depth]
        name = entry.uploader.name if entry.uploader else titles[depth - 1]
        account = matcher.fit_uploader(entry.uploader) if entry.uploader else fit_folder(name)
        if account.rows or (entry.uploader and matcher.is_listed(entry.uploader)):
            differs = typed.rows and typed.rows.isdisjoint(account.rows)
            return _Claim(account, account, names.label(titles[-1]) if differs else "")
        own = matcher.names[typed.row] if typed.row is not None else frozenset()
        return _claim_of_a_stranger(entry, name, typed, own)

    def with_other_folders(entry: Entry, typed: Fit) -> Fit:
        """One that the teacher named, or that lies among students' own, may be an account too."""
        depths = (
            depth
            for depth in folders_of(entry, top)
            if (depth <= entry.named and entry.path[:depth] not in shared)
            or (depth > entry.named and levels[depth] and entry.path[:depth] in shared)
        )
        folders = together(fit_folder(entry.titles[depth - 1]) for depth in depths)
        if entry.home in shared:
            entry.home = ()
        if who(entry.titles[-1]) and not typed.rows:
            return folders._replace(is_doubtful=True)
        return together([folders, typed])

    return {entry: claim(entry) for entry in entries}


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
