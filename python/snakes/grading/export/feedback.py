"""Which text in a feedback folder is whose, from one run to the next."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from snakes.common.display import printable
from snakes.grading.report import Report
from snakes.submissions import manifest
from snakes.submissions.manifest import Subject
from snakes.submissions.names import caseless, unaccented
from snakes.submissions.submission import Submission

# File systems allow 255 bytes.
_LONGEST_NAME = 60
# Windows forbids these characters, and a name that ends in .py.txt is homework.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|\.(?=py$)', re.IGNORECASE)
# To Windows these are devices, whatever follows a dot.
_DEVICE = re.compile(r"^(aux|con|conin\$|conout\$|nul|prn|(com|lpt)[\d¹²³])(?= *(\.|$))", re.I)


class Recipient(NamedTuple):
    """A row of the class, as far as its feedback's name depends on it."""

    student: str
    subject: Subject


class Plan(NamedTuple):
    files: dict[int, str]
    """The texts to write, by the index of their row."""
    outdated: list[str]
    left: list[str]
    """Earlier texts that still hold, since this run was not about their students."""


def recipient_of(row: Submission | Report) -> Recipient:
    """A report, which is all that a pickle has, cannot tell namesakes apart but by their files."""
    if isinstance(row, Report):
        return Recipient(row.student, Subject(unaccented(row.student), "", row.file))
    folder, file = printable(PurePosixPath(row.folder).name), printable(row.name)
    person = printable(row.author.person or f"{folder}/{file}")
    return Recipient(printable(row.author.name), Subject(person, folder, file))


def plan(folder: Path, recipients: Sequence[Recipient]) -> Plan:
    listed = manifest.read(folder)
    earlier = _earlier(folder, listed, [recipient.subject for recipient in recipients])
    # A roster gives everyone a row, but only one with a file shows who was graded.
    before = {s.person for file, s in earlier.items() if s.file or file not in listed}
    graded = {subject.person for _, subject in recipients if subject.file}
    # After a few late files, the others' feedback still holds. After the class, it does not.
    is_whole_class = len(before & graded) >= len(before - graded)
    renewed = graded | ({subject.person for _, subject in recipients} - before)
    left = {} if is_whole_class else {f: s for f, s in earlier.items() if s.person not in renewed}
    spared = {subject.person for subject in left.values()}
    files = _files(recipients, _settled(recipients, earlier, listed), left)
    files = {i: file for i, file in files.items() if recipients[i].subject.person not in spared}
    outdated = earlier.keys() - left.keys() - set(files.values())
    return Plan(files, sorted(outdated), sorted(left))


def _earlier(
    folder: Path, listed: manifest.Manifest, subjects: Sequence[Subject]
) -> dict[str, Subject]:
    """The texts in the folder, with their students as this run knows them."""
    persons = {subject.person for subject in subjects}
    by_file = defaultdict(list)
    for subject in subjects:
        by_file[subject.file].append(subject)

    def today(then: Subject) -> Subject:
        # A roster, for one, gives the same file's student another identity.
        same_file = by_file[then.file] if then.file and then.person not in persons else []
        is_same = (
            s for s in same_file if s.folder == then.folder or not (s.folder and then.folder)
        )
        return next(is_same, then)

    texts = {name: subject for name, subject in listed.items() if subject}
    for path in folder.glob("*.txt"):
        if path.name not in listed and manifest.is_feedback(text := manifest.beginning(path)):
            # Before manifests, only the title told the file.
            file = next((file for file in by_file if f" {file}: ".encode() in text), "")
            texts[path.name] = Subject(unaccented(path.stem), "", file)
    return {name: today(subject) for name, subject in texts.items()}


def _settled(
    recipients: Sequence[Recipient], earlier: Mapping[str, Subject], listed: manifest.Manifest
) -> dict[int, str]:
    """A student's only text keeps its name, though a late namesake makes the student's longer."""
    rows = Counter(recipient.subject.person for recipient in recipients)
    texts = defaultdict(list)
    for file, subject in earlier.items():
        texts[subject.person].append(file)

    def still_fits(file: str, recipient: Recipient) -> bool:
        if then := listed.get(file):
            return then.person == recipient.subject.person
        stem = file.removesuffix(".txt")
        return stem == _stem(stem) and unaccented(stem) in unaccented(recipient.student)

    return {
        index: own[0]
        for index, each in enumerate(recipients)
        if rows[each.subject.person] == len(own := texts[each.subject.person]) == 1
        and still_fits(own[0], each)
    }


def _files(
    recipients: Sequence[Recipient], settled: Mapping[int, str], left: Collection[str]
) -> dict[int, str]:
    """`novak.txt`, or the file's whole path where that name is not one row's alone."""
    files = dict(settled)
    others = {index: each for index, each in enumerate(recipients) if index not in settled}
    taken = {caseless(file) for file in (*left, *settled.values())}
    uses = Counter([*taken, *(caseless(f"{_stem(each.student)}.txt") for each in others.values())])
    for index, (student, subject) in others.items():
        stem = _stem(student)
        if uses[caseless(f"{stem}.txt")] > 1:
            stem = _path_stem(student, subject)
        files[index] = next(file for file in _numbered(stem) if caseless(file) not in taken)
        taken.add(caseless(files[index]))
    return dict(sorted(files.items()))


def _path_stem(student: str, subject: Subject) -> str:
    path, half = subject.file.removesuffix(".py") or student, _LONGEST_NAME // 2
    return _stem(path if len(path) <= _LONGEST_NAME else f"{student[: half - 1]}_{path[-half:]}")


def _stem(wanted: str) -> str:
    allowed = _FORBIDDEN.sub("_", wanted[:_LONGEST_NAME]).lstrip("._")
    return _DEVICE.sub(r"\1_", allowed) or "_"


def _numbered(stem: str) -> Iterator[str]:
    yield f"{stem}.txt"
    yield from (f"{stem} ({copy}).txt" for copy in itertools.count(2))
