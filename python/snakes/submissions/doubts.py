"""Where the paths can be read in two ways, the teacher is told the other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from snakes.submissions import names
from snakes.submissions.file_filter import Homework
from snakes.submissions.ownership import Entry, class_depth
from snakes.submissions.systems import Parts

# More files than these are a group's, and not one student's attempts.
_FEW = 3


def with_other_readings(entries: Sequence[Entry]) -> list[Entry]:
    """For students whom only the paths name. `po/adam/du3.py` is shaped like `adam/hra/du3.py`."""
    top = class_depth(entries)
    rows = [e for e in entries if not (e.skipped_as or e.file.author.uploader)]
    sizes = Counter(entry.path[:end] for entry in rows for end in range(top + 1, len(entry.path)))
    uses = Counter(folder[-1] for folder in sizes)
    by_stem = defaultdict(set)
    for entry in rows:
        by_stem[_stem(entry.file.author.name)].add(entry.file.author.name)

    def other_reading(entry: Entry) -> str:
        author = entry.file.author
        key, stem = names.name_in(author.name).key, _stem(author.name)
        # `novak-2` and `novak_hotovo` may be `novak`.
        alike = (by_stem[start] for start in (stem, stem[:1]) if start)
        few = (name for group in alike if len(group) <= _FEW for name in sorted(group))
        others = [name for name in few if names.name_in(name).key != key]
        if not (author.has_surname or names.name_in(entry.path[entry.own]).is_likely):
            for end in range(top + 1, len(entry.path)):
                title = entry.path[end - 1]
                name = names.name_in(title.removesuffix(".zip"))
                is_small = sizes[entry.path[:end]] <= min(_FEW, len(rows) - 1)
                if is_small and uses[title] == 1 and name.certainty and key not in name.key:
                    others.append(name.text)
        return others[0] if others else ""

    return [
        entry
        if entry.skipped_as or entry.file.author.uploader
        else entry.of(replace(entry.file.author, other_name=other_reading(entry)))
        for entry in entries
    ]


def unclaimed(entries: Sequence[Entry]) -> list[str]:
    """The skipped files that bear a name with no row: `kral.pdf` is shaped like `slides.pdf`."""
    rows = [entry.file.author for entry in entries if not entry.skipped_as]
    present = {author.person for author in rows}
    stems = {_stem(author.name) for author in rows}

    def is_unclaimed(entry: Entry, homework: Homework) -> bool:
        author = entry.file.author
        if author.account and author.person not in present:
            return homework < Homework.NO
        # The only student's folder may be the class's, which is called like `ib113_du3`.
        is_loose = not author.person or author.person not in present or len(present) == 1
        called = map(names.name_in, (author.name, names.without_ending(entry.path[-1])))
        is_new = any(name.certainty and _stem(name.text) not in stems for name in called)
        return homework == Homework.PERHAPS and is_loose and is_new and not author.uploader

    return [
        entry.file.name
        for entry in entries
        if (reason := entry.skipped_as) and not reason.is_refused and entry.file.obstacle
        if is_unclaimed(entry, reason.homework)
    ]


def _stem(name: str) -> Parts:
    """The first two words, which a course system may have put before a student's own."""
    return tuple(word for word in names.words(name) if len(word) > 2 or word.isalpha())[:2]
