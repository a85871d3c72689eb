"""What needs the teacher's eye. None of it changes a mark or reaches a student."""

import platform
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from snakes.common.display import printable
from snakes.grading.gradebook.directory import directory_of
from snakes.grading.gradebook.fingerprint import fingerprint
from snakes.grading.gradebook.marking import Graded
from snakes.grading.gradebook.overrides import Override
from snakes.grading.gradebook.points import written
from snakes.grading.report import Report
from snakes.submissions.collecting import HandIns
from snakes.submissions.names import unaccented
from snakes.submissions.submission import Submission

_CANNOT_RUN = {
    "syntax": "it has a syntax error, or needs a newer Python",
    "encoding": "it is not saved as UTF-8",
}

_SAY_WHOSE = (
    "To say whose it is, put this name in their row of a roster, in a column headed `file`."
)

_Group: TypeAlias = tuple[int, ...]

Reason = Literal[
    "several-files",
    "same-code",
    "cannot-run",
    "not-graded",
    "garbled-name",
    "unused-override",
    "no-hand-in",
    "not-on-roster",
    "override-lowers",
    "unsure-student",
]


class Attention(TypedDict):
    reason: Reason
    files: list[str]
    message: str


class SkippedFile(TypedDict):
    file: str
    reason: str


def needing_attention(
    hand_ins: HandIns,
    graded: Sequence[Graded],
    unused: Sequence[Override],
    worth: Mapping[str, float],
) -> list[Attention]:
    reports = [each.report for each in graded]
    return [
        *_not_on_roster(hand_ins.submissions),
        *_unsure_student(hand_ins),
        *_no_hand_in(hand_ins.submissions),
        *several_files(hand_ins.submissions),
        *same_code(hand_ins.submissions),
        *_cannot_run(reports),
        *_not_graded(hand_ins, graded),
        *_garbled_names(hand_ins.garbled),
        *_unused_overrides(unused, reports),
        *_lowering_overrides(reports, worth),
    ]


def several_files(submissions: Sequence[Submission]) -> Iterator[Attention]:
    by_name = _groups(unaccented(submission.author.name) for submission in submissions)
    by_account = _groups(submission.author.account for submission in submissions)
    for group in sorted({*by_name, *by_account}):
        message = (
            f"{submissions[group[0]].author.name} has {len(group)} files, and each has its row. "
            "Choose which counts, unless they are from different people."
        )
        yield _item("several-files", message, *(submissions[index].name for index in group))


def same_code(submissions: Sequence[Submission]) -> Iterator[Attention]:
    message = "These files have the same code, apart from names, comments and layout."
    for group in _groups(fingerprint(submission.content) for submission in submissions):
        if len({submissions[index].author.person or index for index in group}) > 1:
            yield _item("same-code", message, *(submissions[index].name for index in group))


def _not_on_roster(submissions: Sequence[Submission]) -> Iterator[Attention]:
    for submission in submissions:
        if (candidates := submission.author.candidates) is not None:
            whom = f"{' and '.join(candidates)} alike" if candidates else "nobody on the roster"
            message = f"This file fits {whom}, so it has a row of its own. {_SAY_WHOSE}"
            yield _item("not-on-roster", message, submission.name)


def _unsure_student(hand_ins: HandIns) -> Iterator[Attention]:
    for submission in hand_ins.submissions:
        if (author := submission.author).other_name:
            message = f"This file went to {author.name}, but may be from `{author.other_name}`."
            yield _item("unsure-student", f"{message} {_SAY_WHOSE}", submission.name)
    if hand_ins.unclaimed:
        message = "This was skipped. If it is somebody's homework, they have no row for it."
        yield _item("unsure-student", message, *hand_ins.unclaimed)


def _no_hand_in(submissions: Sequence[Submission]) -> Iterator[Attention]:
    for author in (submission.author for submission in submissions if not submission.name):
        number = next(filter(str.isdigit, (author.roster or {}).values()), "")
        who = author.name if number in author.name else f"{author.name} ({number})"
        yield _item("no-hand-in", f"No file was found for {who}.")


def _cannot_run(reports: Sequence[Report]) -> Iterator[Attention]:
    for report in reports:
        if cause := _CANNOT_RUN.get(report.module.mistake or ""):
            message = (
                f"Python {platform.python_version()} cannot run this file, because {cause}. "
                "It gets no points unless you set them, though its functions may be right."
            )
            yield _item("cannot-run", message, report.file)


def _not_graded(hand_ins: HandIns, graded: Sequence[Graded]) -> Iterator[Attention]:
    for report, hindrances in graded:
        if report.points is None:
            yield _item(
                "not-graded", " ".join(["Its points are left empty.", *hindrances]), report.file
            )
    for skipped in hand_ins.skipped:
        if skipped.is_refused:
            yield _item("not-graded", f"Nothing in it was graded: {skipped.reason}.", skipped.name)


def _garbled_names(garbled: Sequence[Submission]) -> Iterator[Attention]:
    if garbled:
        message = (
            "The zip does not say how its names are encoded, so their accents may be wrong. Grade "
            "it again with --zip-encoding cp852 if it was made on Czech Windows, or "
            '--zip-encoding utf-8 if on a Mac. In Python, that is zip_encoding="cp852".'
        )
        yield _item("garbled-name", message, *(submission.name for submission in garbled))


def _unused_overrides(unused: Sequence[Override], reports: Sequence[Report]) -> Iterator[Attention]:
    directory = directory_of(reports if unused else ())
    for override in unused:
        message = f"{override.place} matches no student or file, so it changed nothing."
        yield _item("unused-override", message + directory.advice(override.name))


def _lowering_overrides(
    reports: Sequence[Report], worth: Mapping[str, float]
) -> Iterator[Attention]:
    for report in reports:
        if lowered := [
            f"{name} to {written(points)} of {written(worth[name])}"
            for name, points in report.overrides.items()
            if report.functions[name].passed and points < worth[name]
        ]:
            message = (
                f"Your override lowers {' and '.join(lowered)}, though the grader finds no fault "
                "there. If you wrote it for an earlier file, remove it."
            )
            yield _item("override-lowers", message, report.file)


def _item(reason: Reason, message: str, *files: str) -> Attention:
    return Attention(reason=reason, files=list(map(printable, files)), message=printable(message))


def _groups(keys: Iterable[Hashable | None]) -> list[_Group]:
    """The indices that share a key, for each key that is shared."""
    indices = defaultdict(list)
    for index, key in enumerate(keys):
        if key is not None:
            indices[key].append(index)
    return [tuple(group) for group in indices.values() if len(group) > 1]
