"""A student's other `.py` files, which are no hand-ins of their own."""

import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from snakes.submissions import names
from snakes.submissions.file_filter import Homework, Reason
from snakes.submissions.imports import reached
from snakes.submissions.search import NOT_NAMED, Entry
from snakes.submissions.systems import Parts

_BESIDE = Reason("another file beside the student's homework", Homework.NO)
_CONTESTED = Reason("a file that several students' files import", Homework.NO)


class Helpers:
    def __init__(self, entries: Sequence[Entry], functions: Collection[str]) -> None:
        self._functions = functions
        code = [entry for entry in entries if not entry.file.obstacle]
        self._by_path = {entry.path: entry for entry in code if entry.file.form == "file"}
        self._code = [entry for entry in code if not entry.skipped_as]
        self._with_functions = {entry.path[:-1] for entry in code if entry.functions}
        self._imported = {e for main in self._code for e in self._reached(main, lambda *_: True)}

    def may_be_one(self, entry: Entry) -> bool:
        """Whether it looks like one before anybody knows whose it is."""
        if entry.file.obstacle or names.is_homework(entry.titles[-1]):
            return False
        if entry in self._imported:
            return self._is_slight(entry) or not self._functions
        return not entry.functions and entry.path[:-1] in self._with_functions

    def attach(self) -> None:
        """Gives each hand-in its helpers and skips those. The entries must have their authors."""
        solutions = [entry for entry in self._code if not self._is_slight(entry)]
        taken_homes = {entry.home for entry in solutions} - {()}
        # Where hand-ins are called like `kral.py`, an unfinished one looks like a helper.
        bare = {e.path[:-1] for e in solutions if not names.is_homework(e.titles[-1])}

        def is_nobodys(entry: Entry) -> bool:
            author = entry.author
            is_claimed = entry.uploader or author.roster or author.candidates
            # Or one student's `random.py` would be every classmate's.
            is_shadow = entry.titles[-1] in sys.stdlib_module_names
            is_beside_work = entry.home in taken_homes or entry.path[:-1] in bare
            return self._is_slight(entry) and not (is_claimed or is_shadow or is_beside_work)

        def may_use(main: Entry, other: Entry) -> bool:
            return _is_own(main, other) or (other not in contested and is_nobodys(other))

        contested: set[Entry] = set()
        users = defaultdict(set)
        for main in solutions:
            for other in self._reached(main, may_use):
                users[other].add(main.author.key)
        contested = {other for other, keys in users.items() if len(keys) > 1}
        for other in contested:
            _skip(other, _CONTESTED)
        uses = {main: self._reached(main, may_use) for main in self._code}
        self._skip_the_lesser(uses)
        for main, others in uses.items():
            modules = {"/".join(e.path[len(main.path) - 1 :]): e.file.content for e in others}
            is_loose = not all(_is_own(main, other) for other in others)
            main.file = replace(main.file, modules=modules, has_loose_modules=is_loose)

    def _skip_the_lesser(self, uses: dict[Entry, list[Entry]]) -> None:
        def rank(entry: Entry) -> tuple[int, bool, int, int, Parts]:
            """A `main.py` that only runs the homework has no more functions than the homework."""
            others = uses.get(entry, [])
            every = entry.functions.union(*(other.functions for other in others))
            is_named = names.is_homework(entry.titles[-1])
            return len(every), is_named, len(entry.functions), len(others), entry.path

        most: dict[tuple[Parts, Parts], int] = defaultdict(int)
        for main, others in uses.items():
            for other in others:
                if rank(other) < rank(main) or not _is_own(main, other):
                    _skip(other, Reason(f"a file that {main.path[-1]} imports", Homework.NO))
                elif other in uses:
                    _skip(main, _BESIDE)
            for folder in (main.path[:-1], ()):
                most[main.home, folder] = max(most[main.home, folder], rank(main)[0])
        for entry in uses:
            # With some of the functions, a file in another folder may be another attempt.
            best = most[entry.home, entry.path[:-1] if entry.functions else ()]
            if entry.home and self._is_slight(entry) and rank(entry)[0] < best:
                _skip(entry, _BESIDE)

    def _is_slight(self, entry: Entry) -> bool:
        """Whether it has under half of the functions, and is not named as the homework is."""
        is_small = 2 * len(entry.functions) < len(self._functions)
        return is_small and not names.is_homework(entry.titles[-1])

    def _reached(self, main: Entry, may_use: Callable[[Entry, Entry], bool]) -> list[Entry]:
        def read(parts: Parts) -> bytes | None:
            other = self._by_path.get(main.path[:-1] + parts)
            is_usable = other and other is not main and may_use(main, other)
            return other.file.content if other and is_usable else None

        return [self._by_path[main.path[:-1] + parts] for parts in reached(main.file.content, read)]


def _is_own(main: Entry, other: Entry) -> bool:
    is_anothers = other.author.roster and other.author.key != main.author.key
    return bool(main.home) and other.home == main.home and not is_anothers


def _skip(entry: Entry, reason: Reason) -> None:
    if entry.skipped_as is not NOT_NAMED and (not entry.skipped_as or reason is not _BESIDE):
        entry.skipped_as = reason
