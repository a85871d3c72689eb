"""From submissions to reports."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from snakes.common.display import printable
from snakes.grading.examination import Examination, Program, examine_all
from snakes.grading.gradebook.points import total, worth_of_each
from snakes.grading.messages.language import ENGLISH, Language, get_language
from snakes.grading.messages.texts import message, plural
from snakes.grading.model.findings import FUNCTIONS, Finding, Verdict
from snakes.grading.report import Report
from snakes.submissions.names import is_as_asked
from snakes.submissions.submission import Obstacle, Submission

_OBSTACLES = {
    "not-python": message("Only a .py file or a notebook can be graded, and this is neither."),
    "no-python-inside": message("This zip has no .py file or notebook in it."),
    "unreadable": message("This file could not be read: {cause}."),
    "working-copy": message("This is a working copy, which was never handed in."),
    "no-hand-in": message("No homework of yours was found."),
}


class Graded(NamedTuple):
    report: Report
    examination: Examination


def grade_all(
    submissions: Sequence[Submission],
    points: Mapping[str, float],
    language: str,
    trusted: Container[int],
) -> list[Graded]:
    """`trusted` has the indices of those that run outside the sandbox."""
    worth, speech = worth_of_each(points), get_language(language)
    programs = [
        Program(each.content, each.form, each.modules, index in trusted)
        for index, each in enumerate(submissions)
        if not each.obstacle
    ]
    examined = iter(examine_all(programs, speech))
    results = [
        _unexamined(s.obstacle, speech) if s.obstacle else next(examined) for s in submissions
    ]
    return [
        Graded(_report(submission, result, worth, speech), result)
        for submission, result in zip(submissions, results, strict=True)
    ]


def _unexamined(obstacle: Obstacle, language: Language) -> Examination:
    text, cause = _OBSTACLES[obstacle.kind], printable(obstacle.cause)
    verdict: Verdict = "missing" if obstacle.kind == "no-hand-in" else "unchecked"
    module = Finding(verdict, language.say(text, cause=cause))
    findings = {"module": module} | dict.fromkeys(FUNCTIONS, Finding(verdict))
    return Examination(findings, (get_language(ENGLISH).say(text, cause=cause),))


def _report(
    submission: Submission, result: Examination, worth: Mapping[str, float], language: Language
) -> Report:
    module = result.findings["module"]
    if not submission.obstacle and (remarks := list(_remarks(submission, language))):
        verdict = "note" if module.passed else module.verdict
        text = "\n".join(filter(None, [module.message, *remarks]))
        module = replace(module, verdict=verdict, message=text)
    functions = {name: result.findings[name] for name in FUNCTIONS}
    earned = total(worth[name] for name in FUNCTIONS if functions[name].passed)
    return Report(
        file=printable(submission.name),
        student=printable(submission.author.name),
        passed=module.passed and all(finding.passed for finding in functions.values()),
        points=None if result.hindrances else earned,
        module=module,
        functions=functions,
        max_points=total(worth.values()),
        language=language.code,
        roster=submission.author.roster,
        student_key=printable(submission.author.key),
    )


def _remarks(submission: Submission, language: Language) -> Iterator[str]:
    say = language.say
    if submission.form == "live":
        yield say(
            "Only the functions were checked, as they are in memory now. To check the code "
            "around them too, check the saved file."
        )
        return
    if submission.form == "notebook":
        yield say(
            "This is a notebook, so its code cells were graded as one file, without commands "
            "such as `%time`. The assignment asks for a .py file."
        )
    if cells := [str(cell) for cell in submission.skipped_cells]:
        text = plural(
            "Python cannot read cell {cells}, so it was skipped.",
            "Python cannot read cells {cells}, so they were skipped.",
        )
        yield say(text, cells=language.join(cells), count=len(cells))
    if submission.skipped_line:
        yield say(
            "This file has lines that only a notebook understands, such as line {line}, so they "
            "were skipped.",
            line=str(submission.skipped_line),
        )
    if files := [f"`{printable(path)}`" for path in sorted(submission.modules)]:
        yield say(
            "This file was graded together with {files}. The assignment asks for one file.",
            files=language.join(files),
        )
    if not is_as_asked(submission.own_name):
        yield say("The file should be named like novak_du3.py, with your own surname.")
