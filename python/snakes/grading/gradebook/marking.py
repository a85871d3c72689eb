"""From submissions to reports."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from snakes.common.display import printable
from snakes.grading.examination import Examination, Program, examine_all
from snakes.grading.gradebook.points import total, worth_of_each
from snakes.grading.messages.language import ENGLISH, Language, get_language
from snakes.grading.model.findings import FUNCTIONS, Finding
from snakes.grading.report import Report
from snakes.submissions.submission import Obstacle, Submission


class Graded(NamedTuple):
    report: Report
    hindrances: Sequence[str]
    """Why it has no points."""


def check_all(
    submissions: Sequence[Submission], points: Mapping[str, float], language: str = "en"
) -> list[Report]:
    return [graded.report for graded in grade_all(submissions, points, language)]


def grade_all(
    submissions: Sequence[Submission], points: Mapping[str, float], language: str
) -> list[Graded]:
    worth, speech = worth_of_each(points), get_language(language)
    programs = [
        Program(each.content, each.form, trust=each.form == "live")
        for each in submissions
        if not each.obstacle
    ]
    examined = iter(examine_all(programs, speech))
    return [_graded(each, each.obstacle or next(examined), worth, speech) for each in submissions]


def _graded(
    submission: Submission,
    result: Examination | Obstacle,
    worth: Mapping[str, float],
    language: Language,
) -> Graded:
    hindrances: Sequence[str]
    if isinstance(result, Examination):
        findings, hindrances = result.findings, result.hindrances
    elif result.kind == "no-hand-in":
        findings, hindrances = dict.fromkeys(FUNCTIONS, Finding("missing")), []
        findings["module"] = Finding("missing", _explained(result, language))
    else:
        findings, hindrances = (
            dict.fromkeys(FUNCTIONS, Finding("unchecked")),
            [_explained(result, get_language(ENGLISH))],
        )
        findings["module"] = Finding("unchecked", _explained(result, language))
    report = _report(submission, findings, worth, language)
    return Graded(replace(report, points=None) if hindrances else report, hindrances)


def _explained(obstacle: Obstacle, language: Language) -> str:
    cause = printable(obstacle.cause)
    match obstacle.kind:
        case "not-python":
            return language.say("Only a .py file or a notebook can be graded, and this is neither.")
        case "no-python-inside":
            return language.say("This zip has no .py file or notebook in it.")
        case "unreadable":
            return language.say("This file could not be read: {cause}.", cause=cause)
        case "working-copy":
            return language.say("This is a working copy, which was never handed in.")
        case "no-hand-in":
            return language.say("No homework of yours was found.")


def _report(
    submission: Submission,
    findings: Mapping[str, Finding],
    worth: Mapping[str, float],
    language: Language,
) -> Report:
    module = findings["module"]
    if remarks := _remarks(submission, language):
        verdict = "note" if module.passed else module.verdict
        text = "\n".join(filter(None, [module.message, *remarks]))
        module = replace(module, verdict=verdict, message=text)
    functions = {name: findings[name] for name in FUNCTIONS}
    return Report(
        file=printable(submission.name),
        student=printable(submission.name if submission.form == "live" else submission.author.name),
        passed=module.passed and all(finding.passed for finding in functions.values()),
        points=total(worth[name] for name in FUNCTIONS if functions[name].passed),
        module=module,
        functions=functions,
        max_points=total(worth.values()),
        language=language.code,
        roster=submission.author.roster,
    )


def _remarks(submission: Submission, language: Language) -> list[str]:
    remarks = []
    if submission.form == "notebook":
        remarks.append(
            language.say(
                "This is a notebook, so its code cells were graded as one file, without commands "
                "such as `%time`. The assignment asks for a .py file."
            )
        )
    if submission.form == "live":
        remarks.append(
            language.say(
                "Only the functions were checked, as they are in memory now. To check the code "
                "around them too, check the saved file."
            )
        )
    is_code_in_a_file = submission.form != "live" and not submission.obstacle
    if is_code_in_a_file and not submission.author.followed_the_pattern:
        remarks.append(
            language.say("The file should be named like novak_du3.py, with your own surname.")
        )
    return remarks
