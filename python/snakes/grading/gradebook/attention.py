"""What needs the teacher's eye. None of it changes a mark or reaches a student."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from snakes.common.display import printable
from snakes.grading.gradebook.directory import directory_of
from snakes.grading.gradebook.fingerprint import fingerprint
from snakes.grading.gradebook.marking import Graded
from snakes.grading.gradebook.overrides import Assignment
from snakes.grading.gradebook.points import written
from snakes.grading.report import Report
from snakes.submissions.cells import cell_and_line
from snakes.submissions.collecting import HandIns
from snakes.submissions.names import unaccented
from snakes.submissions.submission import Submission

_CANNOT_RUN = {
    "syntax": "it has a syntax error",
    "encoding": "it is not saved as UTF-8",
}

_SAY_WHOSE = (
    "To say whose it is, put this name in their row of a roster, in a column headed `file`."
)

_MOST_ADVICE = 20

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
    hand_ins: HandIns, graded: Sequence[Graded], assignment: Assignment, worth: Mapping[str, float]
) -> list[Attention]:
    reports = [each.report for each in graded]
    return [
        *_not_on_roster(hand_ins.submissions),
        *_unsure_student(hand_ins),
        *_no_hand_in(reports),
        *several_files(hand_ins.submissions),
        *same_code(hand_ins.submissions),
        *_cannot_run(hand_ins.submissions, graded),
        *_not_graded(hand_ins, graded),
        *_garbled_names(hand_ins),
        *_unused_overrides(assignment, reports),
        *_lowering_overrides(reports, worth),
    ]


def several_files(submissions: Sequence[Submission]) -> Iterator[Attention]:
    for group in _groups(unaccented(submission.author.key) for submission in submissions):
        message = (
            f"{submissions[group[0]].author.name} has {len(group)} files, and each has its row. "
            "Choose which counts, unless they are from different people."
        )
        yield _item("several-files", message, *(submissions[index].name for index in group))


def same_code(submissions: Sequence[Submission]) -> Iterator[Attention]:
    message = "These files have the same code, apart from names, comments and layout."
    for group in _groups(fingerprint(submission.content) for submission in submissions):
        if len({unaccented(submissions[index].author.key) for index in group}) > 1:
            yield _item("same-code", message, *(submissions[index].name for index in group))


def _not_on_roster(submissions: Sequence[Submission]) -> Iterator[Attention]:
    for submission in submissions:
        if (candidates := submission.author.candidates) is not None:
            whom = " or ".join(each.name for each in candidates[:5]) + "..." * (len(candidates) > 5)
            fits = f"may be from {whom}" if candidates else "fits nobody on the roster"
            message = f"This file {fits}, so it has a row of its own. {_SAY_WHOSE}"
            yield _item("not-on-roster", message, submission.name)


def _unsure_student(hand_ins: HandIns) -> Iterator[Attention]:
    for submission in hand_ins.submissions:
        if submission.name and (author := submission.author).other_name:
            message = f"This file went to {author.name}, but may be from `{author.other_name}`."
            yield _item("unsure-student", f"{message} {_SAY_WHOSE}", submission.name)
    for cell in hand_ins.unclear_cells:
        message = f"The roster's `{cell}` fits several files, so it counts for none."
        yield _item("unsure-student", f"{message} Give the whole path.")
    if hand_ins.unclaimed:
        message = "This was skipped. If it is somebody's homework, they have no row for it."
        yield _item("unsure-student", message, *hand_ins.unclaimed)


def _no_hand_in(reports: Sequence[Report]) -> Iterator[Attention]:
    for report in reports:
        if not report.file and report.points is None:
            yield _item("no-hand-in", f"No file was found for {report.student_key}.")


def _cannot_run(submissions: Sequence[Submission], graded: Sequence[Graded]) -> Iterator[Attention]:
    for submission, (report, examination) in zip(submissions, graded, strict=True):
        if cause := _CANNOT_RUN.get(report.module.mistake or ""):
            for line in report.module.lines[:1]:
                place = f"line {line}"
                if submission.form == "notebook":
                    place = "cell {}, line {}".format(
                        *cell_and_line(submission.content.decode(), line)
                    )
                cause += f" ({place})"
            message = (
                f"Python {examination.python} cannot run this file, because {cause}. "
                "It gets no points unless you set them, though its functions may be right."
            )
            yield _item("cannot-run", message, report.file)


def _not_graded(hand_ins: HandIns, graded: Sequence[Graded]) -> Iterator[Attention]:
    for report, examination in graded:
        if report.points is None and report.file:
            message = " ".join(["Its points are left empty.", *examination.hindrances])
            yield _item("not-graded", message, report.file)
    for skipped in hand_ins.skipped:
        if skipped.is_refused:
            yield _item("not-graded", f"Nothing in it was graded: {skipped.reason}.", skipped.name)


def _garbled_names(hand_ins: HandIns) -> Iterator[Attention]:
    if garbled := [each.name for each in hand_ins.submissions if each.name in hand_ins.garbled]:
        message = (
            "The zip does not say how its names are encoded, so their accents may be wrong. Grade "
            "it again with --zip-encoding cp852 if it was made on Czech Windows, or "
            '--zip-encoding utf-8 if on a Mac. In Python, that is zip_encoding="cp852".'
        )
        yield _item("garbled-name", message, *garbled)


def _unused_overrides(assignment: Assignment, reports: Sequence[Report]) -> Iterator[Attention]:
    directory = directory_of(reports if assignment.unused else ())
    for count, override in enumerate(assignment.unused):
        # Each piece of advice looks at the whole class.
        advice = directory.advice(override.name) if count < _MOST_ADVICE else ""
        message = f"{override.place} matches no student or file, so it changed nothing.{advice}"
        yield _item("unused-override", message)
    for row, override in assignment.by_row.items():
        files = filter(None, [reports[row].file])
        if row in assignment.distrusted:
            message = f"{override.place} did not let this file out of the sandbox."
            yield _item(
                "unused-override", f"{message} {assignment.distrusted[row]}", reports[row].file
            )
        if (override.adjust or override.points) and reports[row].points is None:
            message = f"{override.place} has no total to change. Set one, as in points = 4.5."
            yield _item("unused-override", message, *files)


def _lowering_overrides(
    reports: Sequence[Report], worth: Mapping[str, float]
) -> Iterator[Attention]:
    for report in reports:
        if lowered := [
            f"{name} to {written(points)} of {written(worth[name])}"
            for name, points in report.overrides.items()
            if name in worth and report.functions[name].passed and points < worth[name]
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
