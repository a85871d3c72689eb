"""One text for each student, in a folder or in a zip that a course system takes back."""

import hashlib
import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pathvalidate import sanitize_filename

from snakes.common import manifest
from snakes.common.display import printable
from snakes.common.manifest import Subject
from snakes.grading.messages.layout import language_of
from snakes.grading.report import Report
from snakes.submissions import names
from snakes.submissions.submission import Submission

# File systems allow 255, and Windows little more for a whole path.
_MOST_BYTES_IN_A_NAME = 100


class Text(NamedTuple):
    content: str
    subjects: list[Subject]
    """One for each of the student's files."""
    return_path: str
    """Where in a zip their course system looks for it, if one does."""


def file_name(key: str) -> str:
    """It follows from the student alone. A digest keeps apart names that had to be changed."""
    safe = sanitize_filename(key, "_", max_len=_MOST_BYTES_IN_A_NAME).lstrip(".~")
    # A name that ends in .py.txt is homework.
    is_changed = safe != key or not key or key.lower().endswith(".py")
    return f"{safe}_{digest(key)}.txt" if is_changed else f"{key}.txt"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def texts(reports: Sequence[Report], submissions: Sequence[Submission]) -> dict[str, Text]:
    """By the names of their files. Marks from a pickle have no `submissions`."""
    uses = Counter(names.unaccented(report.student) for report in reports)
    rows = defaultdict(list)
    for index, report in enumerate(reports):
        # Before 0.4.0, a report did not tell namesakes apart.
        is_unique = uses[names.unaccented(report.student)] == 1
        old_key = report.student if is_unique else f"{report.student} ({report.file})"
        # With no file there is nothing to say, and theirs may have been graded in another run.
        if report.file or report.overrides or report.comment:
            rows[report.student_key or old_key].append(index)

    def text(key: str, indices: list[int]) -> Text:
        own = [submissions[index] for index in indices if submissions]
        content = "\n".join(as_feedback(reports[index]) for index in indices)
        subjects = [Subject(key, folder(index), reports[index].file) for index in indices]
        return Text(content, subjects, next(filter(None, map(_return_path, own)), ""))

    def folder(index: int) -> str:
        return printable(PurePosixPath(submissions[index].folder).name) if submissions else ""

    return {file_name(key): text(key, indices) for key, indices in rows.items()}


def as_feedback(report: Report) -> str:
    if not report.file:
        return f"{report!r}\n"
    return language_of(report).say("Feedback on {report}", report=repr(report)) + "\n"


def as_zip(texts: Mapping[str, Text]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in texts.items():
            # With no date, the same texts give the same zip.
            member = zipfile.ZipInfo(text.return_path or name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, text.content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def earlier_texts(folder: Path, texts: Mapping[str, Text]) -> tuple[list[str], list[str]]:
    """Of the listed texts that this run has no file for: those it outdates, and those that hold."""
    graded = {name: text.subjects for name, text in texts.items() if text.subjects[0].file}
    students = {names.words(subjects[0].person) for subjects in graded.values()}
    folders_of = defaultdict(set)
    for subject in (subject for subjects in graded.values() for subject in subjects):
        folders_of[subject.file].add(subject.folder)

    def is_outdated(then: Subject) -> bool:
        now = folders_of[then.file]
        # A bare `du3.py` in another folder is another file.
        is_same_file = now and ("/" in then.file or not then.folder or now & {then.folder, ""})
        return bool(is_same_file) or not then.file or names.words(then.person) in students

    listed = {name: s for name, s in manifest.read(folder).items() if s and name not in graded}
    outdated = {name for name, subject in listed.items() if is_outdated(subject)}
    return sorted(outdated - texts.keys()), sorted(listed.keys() - outdated)


def _return_path(submission: Submission) -> str:
    """A system gives a file to whoever has the number in its path, even if that was a group's."""
    upload = submission.upload
    if not (upload and submission.author.is_uploader):
        return ""
    if upload.uploader.system == "Moodle":
        return f"{upload.prefix}/feedback.txt"
    # Canvas needs the number of a file that the student uploaded, which a typed text lacks.
    has_file = upload.own not in ("text.html", "link.html")
    return f"{upload.prefix}feedback.txt" if upload.uploader.system == "Canvas" and has_file else ""
