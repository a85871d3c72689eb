"""A hand-in belongs to the student on the roster whose number, login or name is in its path."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from itertools import permutations
from typing import NamedTuple

from snakes.submissions import names
from snakes.submissions.authors import Author
from snakes.submissions.ownership import Entry, class_depth
from snakes.submissions.roster import Student, number_in
from snakes.submissions.systems import Parts

# A shorter number may as well be a version or a day.
_SHORTEST_NUMBER = 4
_MOST_JOINED_WORDS = 4


class Strength(IntEnum):
    SHORT_NUMBER = auto()
    PART_OF_NAME = auto()
    SURNAME = auto()
    LOGIN_LIKE_A_NAME = auto()
    FULL_NAME = auto()
    NUMBER_OR_LOGIN = auto()


class _Claim(NamedTuple):
    strength: Strength
    words: frozenset[str]


class _Text(NamedTuple):
    """Some parts of a path, in words."""

    parts: Sequence[Sequence[str]]
    """With letters and digits together, as in a login."""
    letters: Sequence[set[str]]
    numbers: set[str]

    @classmethod
    def of(cls, parts: Sequence[str]) -> "_Text":
        # A student's number may look like a date, but a year alone is seldom anybody's.
        dates = {number for part in parts for number in re.findall(r"\d{8,}", part)}
        words = [names.words(names.without_dates(part)) for part in parts]
        letters = [set(re.findall(r"[^\W\d]+?(?=du\d|\d|\b)", " ".join(each))) for each in words]
        numbers = (number for each in words for number in re.findall(r"\d+", " ".join(each)))
        return cls(words, letters, {number.lstrip("0") for number in (*numbers, *dates)})


class _Marks(NamedTuple):
    """What a student is known by."""

    numbers: set[str]
    logins: Sequence[Sequence[str]]
    name: frozenset[str]
    surname: frozenset[str]
    joined: set[str]
    """The whole name as one word, in every order."""

    @classmethod
    def of(cls, student: Student) -> "_Marks":
        ids = [cell.partition("@")[0] for cell in student.ids]
        # Titles and initials end in a dot.
        name = names.words(re.sub(r"\b\w{1,4}\.", "", student.name) or student.name)
        orders = permutations(name) if 1 < len(name) <= _MOST_JOINED_WORDS else [name]
        return cls(
            numbers=set(filter(None, map(number_in, ids))),
            logins=[names.words(each) for each in ids if any(map(str.isalpha, each))],
            name=frozenset(name),
            surname=frozenset(names.words(student.surname)).intersection(name),
            joined={"".join(order) for order in orders if len(order) > 1},
        )


class Matcher:
    def __init__(self, students: Sequence[Student]) -> None:
        self._marks = list(map(_Marks.of, students))
        self._name_words = Counter(word for marks in self._marks for word in marks.name)
        uses = self._name_words + Counter(
            word for marks in self._marks for login in marks.logins for word in login
        )
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for index, marks in enumerate(self._marks):
            # What fits as a whole has its rarest word, so no path is tried on every Jan.
            wholes = filter(None, (marks.name, *marks.logins))
            rarest = (min(words, key=uses.__getitem__) for words in wholes)
            for word in (*marks.numbers, *marks.joined, *marks.surname, *rarest):
                self._by_word[word].add(index)
            for word in marks.name:
                self._by_name[word].add(index)

    def fitting(self, author: Author, parts: Iterable[str]) -> list[int]:
        """The students who fit best. A course system's word goes before the student's own."""
        uploader = author.uploader
        if not uploader:
            return self._best(_Text.of([*parts, author.name]), author.name, author.name)
        # The system's own number for the student may be another's number on the roster.
        number = uploader.number if uploader.number.isdigit() else ""
        account = _Text.of([uploader.account])._replace(numbers=set())
        first = self._best(account if number else _Text.of([uploader.name]), uploader.name, number)
        if uploader.is_in_gradebook:
            first = self._with_number(first or range(len(self._marks)), number) or first
        if len(first) == 1:
            return first
        text = _Text.of([*parts, uploader.name])
        text.numbers.discard(number)
        return self._best(text, uploader.name, "", among=first) or first

    def other_name(self, index: int, author: Author, parts: Sequence[str]) -> str:
        """What in the path speaks against the student who fits it best."""
        marks, uploader = self._marks[index], author.uploader
        own = {*marks.name, *marks.numbers, *marks.joined}.union(*marks.logins)

        def foreign(text: str) -> list[str]:
            words = names.words(names.without_dates(text))
            return [w for w in words if w.lstrip("0") not in own and not names.is_nobody(w)]

        def is_anothers(word: str) -> bool:
            is_number = word.isdigit() and len(word) in map(len, marks.numbers)
            return is_number or word in self._by_word

        if uploader:
            is_named = uploader.is_login or uploader.is_in_gradebook or " " in uploader.name
            # A login such as `xvzor` has the start of a name.
            is_alike = uploader.is_login and any(word[:4] in uploader.name for word in marks.name)
            is_stranger = is_named and not is_alike and index not in self.fitting(author, ())
            return uploader.name if is_stranger else ""
        claims = self._claims(marks, _Text.of([*parts, author.name]), author.name)
        if max(claim.strength for claim in claims) < Strength.FULL_NAME and foreign(author.name):
            return author.name
        return next((word for part in parts for word in foreign(part) if is_anothers(word)), "")

    def _best(self, text: _Text, called: str, hint: str, among: Collection[int] = ()) -> list[int]:
        """`called` is the name that the path alone gives. A number in `hint` ends a tie."""
        words = {word for part in (*text.parts, *text.letters) for word in part} | text.numbers
        claims = {}
        for by_word in (self._by_word, self._by_name):
            candidates = set(among).union(*(by_word.get(w, ()) for w in words if not among))
            for index in candidates:
                if found := list(self._claims(self._marks[index], text, called)):
                    claims[index] = max(found, key=lambda claim: (claim.strength, len(claim.words)))
            strongest = max((claim.strength for claim in claims.values()), default=0)
            if strongest > Strength.PART_OF_NAME:
                break
        rivals = {claim for claim in claims.values() if claim.strength == strongest}
        # `Anna Nová Malá` holds `Anna Nová`, and is not her.
        widest = {own for own in rivals if not any(own.words < other.words for other in rivals)}
        best = sorted(index for index, claim in claims.items() if claim in widest)
        return self._with_number(best, hint) or best

    def _with_number(self, candidates: Iterable[int], hint: str) -> list[int]:
        numbers = _Text.of([hint]).numbers
        return [index for index in candidates if self._marks[index].numbers & numbers]

    def _claims(self, marks: _Marks, text: _Text, called: str) -> Iterator[_Claim]:
        for number in marks.numbers & text.numbers:
            if len(number) >= _SHORTEST_NUMBER:
                yield _Claim(Strength.NUMBER_OR_LOGIN, frozenset([number]))
            elif number == number_in(called):
                yield _Claim(Strength.SHORT_NUMBER, frozenset([number]))
        for login in marks.logins:
            if any(_holds(part, login) for part in text.parts):
                # `novak` is one student's login, and part of his namesake's name.
                if len(login) > 1 or login[0] not in self._name_words:
                    yield _Claim(Strength.NUMBER_OR_LOGIN, frozenset(login))
                elif self._name_words[login[0]] > (login[0] in marks.name):
                    yield _Claim(Strength.LOGIN_LIKE_A_NAME, frozenset(login))

        letters = set().union(*text.letters)
        found = marks.name & letters
        if marks.joined & letters or (found == marks.name and len(found) > 1):
            yield _Claim(Strength.FULL_NAME, marks.name)
        elif found and not self._is_another(called, marks):
            if found & marks.surname:
                yield _Claim(Strength.SURNAME, found)
            elif any(_names_only(part, marks) for part in text.letters):
                yield _Claim(Strength.PART_OF_NAME, found)

    def _is_another(self, called: str, marks: _Marks) -> bool:
        """`Petr Novák` is not Jan Novák, though `novak_hotovo` may be."""
        others = {w for w in names.words(called) if w.isalpha() and not names.is_nobody(w)}
        is_whole_name = " " in called and called.istitle()
        return any(
            is_whole_name or (word in self._name_words and marks.name & others)
            for word in others - marks.name
        )


def with_students(entries: Sequence[Entry], students: Sequence[Student]) -> list[Entry]:
    """A hand-in that fits nobody, or several alike, stays whose it was."""
    matcher, top = Matcher(students), class_depth(entries)

    def fitting(entry: Entry, parts: Sequence[str]) -> list[int]:
        return matcher.fitting(entry.file.author, parts)

    # A folder with several students' work may be named after their tutor.
    seen_in: dict[Parts, set[int]] = defaultdict(set)
    for entry in entries:
        if not entry.skipped_as and len(own := fitting(entry, entry.path[entry.own :])) == 1:
            for length in range(top, len(entry.path)):
                seen_in[entry.path[:length]].update(own)

    authors = authors_of(students)
    listed = {names.caseless(cell): i for i, each in enumerate(students) for cell in each.ids}
    result = []
    for entry in entries:
        path, author = entry.path, entry.file.author
        parts = [path[i] for i in range(top, len(path)) if len(seen_in[path[: i + 1]]) < 2]
        # The teacher may have put the file's name into the roster.
        tails = (names.caseless("/".join(path[start:])) for start in range(len(path)))
        told = [listed[tail] for tail in tails if tail in listed][:1]
        best = told or fitting(entry, parts)
        # The folder that the teacher named may be one late student's.
        if not (best or author.person or seen_in[path[:top]]):
            best = fitting(entry, parts := list(path[:top][-1:]))
        if len(best) == 1:
            known = authors[best[0]]
            other = "" if told else matcher.other_name(best[0], author, parts)
            author = replace(
                author,
                name=known.name,
                account=known.account,
                roster=known.roster,
                other_name=other,
            )
        else:
            author = replace(author, candidates=tuple(authors[index].name for index in best))
        result.append(entry.of(author))
    return result


def authors_of(students: Sequence[Student]) -> list[Author]:
    """No two have the same name or account."""
    uses = Counter(names.unaccented(student.name) for student in students)
    keys = Counter(student.key for student in students)
    authors = []
    for row, student in enumerate(students, start=1):
        key = student.key if keys[student.key] == 1 else f"{student.key} {row}"
        name = student.name if uses[names.unaccented(student.name)] == 1 else ""
        if student.name and student.ids and not name:
            name = f"{student.name} ({key})"
        authors.append(Author(name or key, account=f"roster {key}", roster=student.cells))
    return authors


def _holds(words: Sequence[str], run: Sequence[str]) -> bool:
    return any(words[start : start + len(run)] == run for start in range(len(words)))


def _names_only(words: set[str], marks: _Marks) -> bool:
    """A given name stands for a student only where no other name is beside it."""
    telling = {word for word in words if word in marks.name or not names.is_nobody(word)}
    return bool(telling) and telling <= marks.name
