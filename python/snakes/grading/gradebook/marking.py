"""From submissions to reports."""

import os
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from snakes.common.display import printable
from snakes.common.progress import progress_bar
from snakes.grading.examination import Examination, Program, examine
from snakes.grading.gradebook.points import total, worth_of_each
from snakes.grading.messages.language import Language, get_language
from snakes.grading.model.findings import FUNCTIONS, Finding
from snakes.grading.model.outcomes import Abandoned, NeedsLibrary
from snakes.grading.report import Report
from snakes.submissions.submission import Obstacle, Submission

MAX_WORKERS = 8

Hindrance: TypeAlias = Obstacle | NeedsLibrary | Abandoned


class Graded(NamedTuple):
    report: Report
    hindrances: Sequence[Hindrance]
    """Why it has no points."""


def check_all(
    submissions: Sequence[Submission], points: Mapping[str, float], language: str = "en"
) -> list[Report]:
    return [graded.report for graded in grade_all(submissions, points, language)]


def grade_all(
    submissions: Sequence[Submission], points: Mapping[str, float], language: str
) -> list[Graded]:
    """Grades several at a time. A `KeyboardInterrupt` gets a note of how far it had come."""
    worth, speech = worth_of_each(points), get_language(language)
    cancelled = threading.Event()
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_WORKERS))
    jobs = []
    try:
        for submission in submissions:
            jobs.append(pool.submit(_examined, submission, speech, cancelled))
        pending = set(jobs)
        with progress_bar(len(jobs), "file") as advance:
            while pending:
                # Windows cannot interrupt a wait that has no timeout.
                finished, pending = wait(pending, timeout=0.1)
                advance(len(finished))
    except KeyboardInterrupt as interruption:
        done = sum(job.done() for job in jobs)
        interruption.add_note(f"Stopped after {done} of {len(submissions)} files.")
        raise
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    return [
        _graded(submission, job.result(), worth, speech)
        for submission, job in zip(submissions, jobs, strict=True)
    ]


def _examined(
    submission: Submission, language: Language, cancelled: threading.Event
) -> Examination | Obstacle:
    if submission.obstacle:
        return submission.obstacle
    try:
        return examine(Program(submission.content, submission.form), language, cancelled)
    # Whatever goes wrong with one file, such as a full disk, the others keep their marks.
    except Exception as error:
        return Obstacle("grader-error", f"{type(error).__name__}: {error}")


def _graded(
    submission: Submission,
    result: Examination | Obstacle,
    worth: Mapping[str, float],
    language: Language,
) -> Graded:
    hindrances: Sequence[Hindrance]
    if isinstance(result, Examination):
        findings, hindrances = result.findings, list(result.unfinished.values())
    elif result.kind == "no-hand-in":
        findings, hindrances = dict.fromkeys(FUNCTIONS, Finding("missing")), []
        findings["module"] = Finding("missing", result.explained(language))
    else:
        findings, hindrances = dict.fromkeys(FUNCTIONS, Finding("unchecked")), [result]
        findings["module"] = Finding("unchecked", result.explained(language))
    report = _report(submission, findings, worth, language)
    return Graded(replace(report, points=None) if hindrances else report, hindrances)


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
