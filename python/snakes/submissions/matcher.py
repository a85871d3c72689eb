"""Which students on the roster one title fits: by number or login, or else by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from snakes.submissions import names
from snakes.submissions.roster import Roster, number_in
from snakes.submissions.systems import Uploader

# A shorter number may as well be a version or a day.
_SHORTEST_NUMBER = 4
_MOST_WORDS = 4
# Or an initial.
_DEGREE = re.compile(r"\b([^\W\d]{1,4}\.)+(?=[ ,]|$)")


class Fit(NamedTuple):
    rows: frozenset[int] = frozenset()
    is_doubtful: bool = False
    """Whether something in the title speaks against them."""

    @property
    def row(self) -> int | None:
        return next(iter(self.rows)) if len(self.rows) == 1 and not self.is_doubtful else None


def together(fits: Iterable[Fit]) -> Fit:
    """Those whom all the titles fit that fit anybody. Titles that disagree give a tie."""
    found = [fit for fit in fits if fit.rows]
    if not found:
        return Fit()
    rows = [fit.rows for fit in found]
    agreed = frozenset.intersection(*rows) or frozenset.union(*rows)
    return Fit(agreed, all(fit.is_doubtful for fit in found))


class Matcher:
    def __init__(self, roster: Roster, paths: Iterable[Sequence[str]], *, is_account: bool) -> None:
        """`paths` has the titles of each hand-in. Words that most of them share identify nobody.

        It is for the titles of accounts, or else for those that students type.
        """
        self._roster, self._is_account = roster, is_account
        self._words = [names.words(_DEGREE.sub("", each.name)) for each in roster.students]
        self.names = list(map(frozenset, self._words))
        self._surnames = [frozenset(names.words(each.surname)) for each in roster.students]
        self._by_id, self._by_word, self._by_whole_name = (
            defaultdict[str, set[int]](set) for _ in range(3)
        )
        uses = Counter(word for name in self.names for word in name)
        for row, (student, name) in enumerate(zip(roster.students, self.names, strict=True)):
            for cell in (cell.partition("@")[0] for cell in student.ids):
                for key in filter(None, (number_in(cell), " ".join(names.words(cell)))):
                    self._by_id[key].add(row)
            for word in name:
                self._by_word[word].add(row)
            # A whole name has its rarest word, so no title is tried on every Jan.
            for word in (*sorted(name, key=lambda w: (uses[w], w))[:1], *_joined(self._words[row])):
                self._by_whole_name[word].add(row)
        self._lengths = {len(key) for key in self._by_id if key.isdigit() and len(key) > 4}

        # One student's copies and versions count once.
        distinct = {tuple(filter(None, map(names.name_in, path))): path for path in paths}.values()
        counts = Counter(w for path in distinct for w in set().union(*map(_tokens, path)))
        known = self._by_id.keys() | self._by_word.keys()
        self._common = {
            word for word, n in counts.items() if n > max(len(distinct) / 2, 1 + (word in known))
        }
        self._given = self._given_names(
            set().union(*map(_letters, path)) - self._common for path in distinct
        )

    def _given_names(self, titles: Iterable[set[str]]) -> list[str]:
        """For each row, a word that need not be its surname, where one column has whole names.

        Most hand-ins that have one word of a name have the surname, and so show which end it is.
        """
        is_first = Counter(
            self._words[row][0] == word
            for letters in titles
            for word in letters
            if len(rows := self._by_word.get(word, ())) == 1
            for row in rows
            if self.names[row] & letters == {word} != self.names[row]
        )
        end = -1 if is_first[True] > is_first[False] else 0
        return [
            words[end] if len(words) > 1 and not surname and is_first else ""
            for words, surname in zip(self._words, self._surnames, strict=True)
        ]

    def fit(self, title: str) -> Fit:
        words = names.words(title)
        # A student's number may look like a date, but a year alone is seldom anybody's.
        plain = {n.lstrip("0") for n in re.findall(r"\d+", names.without_dates(title))}
        numbers = (plain | {*re.findall(r"\d{8,}", title)}) - self._common
        ids = {number for number in numbers if len(number) >= _SHORTEST_NUMBER}
        for start in range(len(words)):
            for run in (words[start : start + n] for n in range(1, _MOST_WORDS + 1)):
                # The login `novak` is also part of his namesake's name.
                is_plain = all(w in self._by_word or w.isdigit() or names.is_filler(w) for w in run)
                is_all = run == words and (self._is_account or title.isdigit())
                if (is_all or not is_plain) and not self._common.issuperset(run):
                    ids.add(" ".join(run))
        by_id = frozenset(row for key in ids for row in self._by_id.get(key, ()))

        by_name = self._by_name(title)
        if by_name.row is None and (surname := names.surname(title)):
            by_name = together([by_name, self._by_name(f"{surname}_du3")])
        if by_id:
            # A number that is mistyped may be a classmate's.
            is_confirmed = any(self.names[row] & _letters(title) for row in by_id)
            return Fit(by_id if is_confirmed else by_id | by_name.rows)
        has_strangers_number = any(len(number) in self._lengths for number in numbers & plain)
        return Fit(by_name.rows, by_name.is_doubtful or has_strangers_number)

    def fit_uploader(self, uploader: Uploader) -> Fit:
        """A system's number means something only on its own list, or beside the right name."""
        system, name, number = uploader
        students = self._roster.students
        numbered = self._by_id.get(number, set())
        if self.is_listed(uploader):
            rows = {row for row in numbered if students[row].system_number == number}
            # Moodle writes a group's number in the same place as a student's.
            words = {*names.words(name)}
            return Fit(
                frozenset(
                    row
                    for row in rows
                    if system != "Moodle"
                    or words <= _letters(students[row].ids[0])
                    or frozenset() < self.names[row] <= words
                )
            )
        fit = self.fit(name)
        if system == "Canvas" and len(number) >= _SHORTEST_NUMBER:
            rows = {row for row in numbered if row in fit.rows or not self.names[row]}
            return Fit(frozenset(rows)) if rows else fit
        return fit

    def is_listed(self, uploader: Uploader) -> bool:
        """Whether the roster is their system's own, and so knows everyone by number."""
        return uploader.system == self._roster.system and bool(uploader.number)

    def _by_name(self, title: str) -> Fit:
        letters = _letters(_DEGREE.sub("", title))
        own = letters - self._common
        telling = {word for word in own if len(word) > 1 and not names.is_filler(word)}

        def has_whole(row: int) -> bool:
            name = self.names[row]
            # A roster may have only the surname, where an account has the whole name.
            is_enough = len(name) > 1 or (self._is_account and len(telling) > len(self._words[row]))
            return is_enough and name <= letters and not name.isdisjoint(own)

        whole = {
            row: self.names[row]
            for word in letters
            for row in self._by_whole_name.get(word, ())
            if word in own - self.names[row] or has_whole(row)
        }
        # `Anna Nová Malá` holds `Anna Nová`, and is not her.
        found = set(whole.values())
        widest = {name for name in found if not any(name < other for other in found)}
        if rows := {row for row, name in whole.items() if name in widest}:
            rest = telling.difference(*widest, *(_joined(self._words[row]) for row in rows))
            return Fit(frozenset(rows), bool(rest) and any(len(self._words[r]) > 1 for r in rows))

        asked = {*names.words(names.surname(title))} - self._common
        if not (telling := telling or asked):
            return Fit()
        fewest = min((self._by_word.get(word, set()) for word in telling), key=len)
        rows = {row for row in fewest if telling <= self.names[row]}
        # A given name stands for a student only where no surname fits or was asked for.
        by_surname = {
            row for row in rows if self._surnames[row] & telling or not self._surnames[row]
        }
        rows = by_surname if by_surname or asked else rows
        return Fit(frozenset(rows), bool(rows) and all(telling == {self._given[r]} for r in rows))


def _joined(name: Collection[str]) -> set[str]:
    """The whole name as one word, in every order."""
    return (
        {"".join(order) for order in permutations(name)} if 1 < len(name) <= _MOST_WORDS else set()
    )


def _letters(title: str) -> set[str]:
    """Its words without their digits, and without `du3` even where it is joined to a name."""
    words = " ".join(names.words(names.HOMEWORK.sub(" ", title)))
    return set(re.findall(r"[^\W\d]+", re.sub(r"du\d\d?\b", "", words)))


def _tokens(title: str) -> set[str]:
    numbers = (number.lstrip("0") for number in re.findall(r"\d+", title))
    return {*names.words(title), *_letters(title), *numbers}
