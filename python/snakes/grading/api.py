"""`snakes.check` and `snakes.check_class`."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from snakes.common.arguments import flag, shown
from snakes.common.display import printable
from snakes.grading.class_report import ClassReport
from snakes.grading.gradebook.attention import SkippedFile, needing_attention
from snakes.grading.gradebook.marking import Graded, grade_all
from snakes.grading.gradebook.overrides import (
    Assignment,
    Override,
    Source,
    assign,
    overruled,
    read_overrides,
    set_aside,
)
from snakes.grading.gradebook.points import worth_of_each
from snakes.grading.messages.language import get_language
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.report import Report
from snakes.submissions import names
from snakes.submissions.collecting import HandIns, collect, read_file
from snakes.submissions.roster import read_roster
from snakes.submissions.submission import Author, Submission
from snakes.submissions.wrong_path import not_found


def check(
    path_or_module: str | os.PathLike[str] | ModuleType,
    *,
    language: str = "en",
    trust: bool = False,
) -> Report:
    """Grade one solution of the homework. In a script, `print` the report to see it.

    A file runs in a sandbox with Python 3.14, where it cannot reach your files or the network.
    What needs NumPy or threads is left unchecked there. A module is your own code, and is trusted.

    Args:
        path_or_module: The path of a `.py` file or of a notebook, or a module. In a notebook,
            `import __main__` and pass that to grade the functions defined in the cells. For
            folders and zips, use `check_class`.
        language: The language of the messages: `"en"` for English or `"cs"` for Czech.
        trust: Whether the file runs outside the sandbox, in your Python and with your rights.
            Read it first.

    >>> from pathlib import Path
    >>> _ = Path("novak_du3.py").write_text('''
    ... import random
    ... def get_throw_total():
    ...     die = random.randint(1, 6)
    ...     return die + random.randint(1, 6) if die == 6 else die
    ... ''')
    >>> snakes.check("novak_du3.py").functions["get_throw_total"].verdict
    'fail'
    """
    trust = flag("trust", trust) or isinstance(path_or_module, ModuleType)
    try:
        submission = _as_submission(path_or_module, language)
        return grade_all([submission], {}, language, trusted=[0] if trust else [])[0].report
    except KeyboardInterrupt as interruption:
        # A notebook would show every frame of the grader.
        raise interruption.with_traceback(None) from None


def check_class(
    *paths: str | os.PathLike[str],
    points: Mapping[str, float] | None = None,
    overrides: Source = None,
    language: str = "en",
    zip_encoding: str | None = None,
    roster: str | os.PathLike[str] | None = None,
    trust: bool = False,
) -> ClassReport:
    """Grade a class, as the command `snakes check` does, and `save` the result for its files.

    The files run in a sandbox with Python 3.14, where they cannot reach your files or the network.
    One that needs NumPy or threads is left unchecked: read it, and give it `trust` in an override.
    Results are cached, so grading again is quick.

    Args:
        *paths: Homework files, folders and zips.
        points: What a function is worth, if not 1, such as `{"turn": 2}`. The table's short names,
            such as `"throw"`, will do too.
        overrides: The points and comments that you set yourself: the path of a TOML file, or a
            dict of the same shape, such as `{"novak": {"turn": 0.5, "comment": "Just a typo."}}`.
            A student may also have `points` for the total, `adjust`, `ignore` or `trust`, and
            `"*"` gives mistakes their shares.
        language: The language of what students read: `"en"` for English or `"cs"` for Czech.
        zip_encoding: How the names in a zip are encoded, where it does not say so itself:
            `"cp852"` for Czech Windows, or `"utf-8"` for a Mac.
        roster: The path of a CSV file or a workbook with headings and a row for each student, such
            as a course system's gradebook. A file is then theirs who uploaded it, or whose number,
            login or name its folder or it has.
        trust: Whether every file runs outside the sandbox, in your Python and with your rights.

    >>> from pathlib import Path
    >>> Path("class").mkdir()
    >>> _ = Path("class/novak_du3.py").write_text("def turn(position, length, k, output): pass")
    >>> marks = snakes.check_class("class", points={"turn": 2}, overrides={"Novak": {"turn": 0.5}})
    >>> marks[0].student, marks[0].points, marks[0].max_points
    ('novak', 0.5, 6.0)
    """
    if not paths:
        raise TypeError("check_class needs the path of a folder, a zip or a file")
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(
                f"paths must be files, folders and zips, got {shown(path)}. "
                "For a list of them, write check_class(*paths)"
            )
    try:
        plan = prepare(paths, points, overrides, language, zip_encoding, roster)
        return mark(plan, trust=flag("trust", trust))
    except KeyboardInterrupt as interruption:
        raise interruption.with_traceback(None) from None


class Plan(NamedTuple):
    """All that can be known, and can go wrong, before any grading."""

    hand_ins: HandIns
    worth: Mapping[str, float]
    shares: Mapping[str, float]
    assignment: Assignment
    language: str


def prepare(
    paths: Iterable[str | os.PathLike[str]],
    points: Mapping[str, float] | None,
    overrides: Source,
    language: str,
    zip_encoding: str | None,
    roster: str | os.PathLike[str] | None,
) -> Plan:
    worth, language = worth_of_each(points), get_language(language).code
    decided, shares = read_overrides(overrides, worth)
    students = None if roster is None else read_roster(roster)
    found = [_existing(path, language) for path in paths]
    hand_ins = collect(found, functions=FUNCTIONS, roster=students, zip_encoding=zip_encoding)
    for file in (overrides, roster):
        if isinstance(file, str | os.PathLike):
            hand_ins.teachers_files.add(_existing(file, language).resolve())
    remaining = set_aside(decided, hand_ins)
    return Plan(hand_ins, worth, shares, assign(remaining, hand_ins.submissions), language)


def mark(plan: Plan, *, trust: bool) -> ClassReport:
    hand_ins, worth, shares, assignment, language = plan
    if trust:
        assignment = assignment._replace(trusted={*range(len(hand_ins.submissions))}, distrusted={})
    graded = [
        Graded(overruled(report, assignment.by_row.get(row, Override()), shares, worth), result)
        for row, (report, result) in enumerate(
            grade_all(hand_ins.submissions, worth, language, assignment.trusted)
        )
    ]
    skipped = [
        SkippedFile(file=printable(item.name), reason=printable(item.reason))
        for item in hand_ins.skipped
    ]
    attention = needing_attention(hand_ins, graded, assignment, worth)
    return ClassReport(tuple(each.report for each in graded), attention, skipped, hand_ins)


def _existing(given: str | os.PathLike[str], language: str) -> Path:
    path = Path(os.path.expanduser(given))
    if not path.exists():
        raise not_found(path, get_language(language).say)
    return path


def _as_submission(target: str | os.PathLike[str] | ModuleType, language: str) -> Submission:
    if isinstance(target, ModuleType):
        file = getattr(target, "__file__", None) or ""
        if target.__name__ == "__main__" or target.__package__ or not file.endswith(".py"):
            from snakes.sandbox.live import pack

            name = target.__name__
            return Submission(name, pack(target, FUNCTIONS), "live", owner=Author(name, name))
        target = file
    if not isinstance(target, str | os.PathLike):
        raise TypeError(f"path_or_module must be a path or a module, not {shown(target)}")
    path = _existing(target, language)
    if path.is_dir() or names.is_zip(path.name):
        raise ValueError(
            f"path_or_module must be one file, not {str(path)!r}. "
            "`snakes check` takes folders and zips, and so does snakes.check_class."
        )
    if not path.is_file():
        raise ValueError(f"path_or_module must be a regular file, not {str(path)!r}")
    return read_file(path, FUNCTIONS)
