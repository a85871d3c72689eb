"""`snakes.check` and `snakes.check_class`."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from snakes.common.arguments import shown
from snakes.common.display import printable
from snakes.grading.class_report import ClassReport
from snakes.grading.gradebook.attention import SkippedFile, needing_attention
from snakes.grading.gradebook.marking import Graded, check_all, grade_all
from snakes.grading.gradebook.overrides import (
    Decisions,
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
from snakes.submissions.collecting import HandIns, collect
from snakes.submissions.roster import read_roster
from snakes.submissions.submission import Submission, read_notebook, read_source
from snakes.submissions.wrong_path import not_found


def check(path_or_module: str | os.PathLike[str] | ModuleType, *, language: str = "en") -> Report:
    """Grade one solution of the homework. In a script, `print` the report to see it.

    The code runs in a child process with your own rights: this is no security sandbox.

    Args:
        path_or_module: The path of a `.py` file or of a notebook, or a module. In a notebook,
            `import __main__` and pass that to grade the functions defined in the cells. For
            folders and zips, use `check_class`.
        language: The language of the messages: `"en"` for English or `"cs"` for Czech.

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
    return check_all([_as_submission(path_or_module, language)], {}, language)[0]


def check_class(
    *paths: str | os.PathLike[str],
    points: Mapping[str, float] | None = None,
    overrides: Source = None,
    language: str = "en",
    zip_encoding: str | None = None,
    roster: str | os.PathLike[str] | None = None,
) -> ClassReport:
    """Grade a class, as the command `snakes check` does, and `save` the result for its files.

    The code runs in child processes with your own rights: this is no security sandbox.

    Args:
        *paths: Homework files, folders and zips.
        points: What a function is worth, if not 1, such as `{"turn": 2}`. The table's short names,
            such as `"throw"`, will do too.
        overrides: The points and comments that you set yourself: the path of a TOML file, or a
            dict of the same shape, such as `{"novak": {"turn": 0.5, "comment": "Just a typo."}}`.
            A student may also have `adjust` or `ignore`, and `"*"` gives mistakes their shares.
        language: The language of what students read: `"en"` for English or `"cs"` for Czech.
        zip_encoding: How the names in a zip are encoded, where it does not say so itself:
            `"cp852"` for Czech Windows, or `"utf-8"` for a Mac.
        roster: The path of a CSV file with headings and a row for each student, such as a course
            system's gradebook. A file is then theirs whose number, login or name is in its path.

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
    return mark(
        prepare(
            paths,
            points=points,
            overrides=overrides,
            language=language,
            zip_encoding=zip_encoding,
            roster=roster,
        )
    )


class Plan(NamedTuple):
    """All that can be known, and can go wrong, before any grading."""

    hand_ins: HandIns
    worth: Mapping[str, float]
    decisions: Decisions
    language: str


def prepare(
    paths: Iterable[str | os.PathLike[str]],
    *,
    points: Mapping[str, float] | None,
    overrides: Source,
    language: str,
    zip_encoding: str | None,
    roster: str | os.PathLike[str] | None,
) -> Plan:
    worth, language = worth_of_each(points), get_language(language).code
    decisions = read_overrides(overrides, worth)
    students = () if roster is None else read_roster(roster)
    found = list(map(Path, paths))
    for path in found:
        if not path.exists():
            raise not_found(path, get_language(language).say)
    hand_ins = collect(found, functions=FUNCTIONS, roster=students, zip_encoding=zip_encoding)
    for file in (overrides, roster):
        if isinstance(file, str | os.PathLike):
            hand_ins.teachers_files.add(Path(file).resolve())
    decisions = decisions._replace(overrides=set_aside(decisions.overrides, hand_ins))
    return Plan(hand_ins, worth, decisions, language)


def mark(plan: Plan) -> ClassReport:
    hand_ins, worth, (overrides, shares), language = plan
    assigned, unused = assign(overrides, hand_ins.submissions)
    graded = [
        Graded(overruled(report, assigned.get(index, Override()), shares, worth), hindrances)
        for index, (report, hindrances) in enumerate(
            grade_all(hand_ins.submissions, worth, language)
        )
    ]
    skipped = [
        SkippedFile(file=printable(item.name), reason=printable(item.reason))
        for item in hand_ins.skipped
    ]
    attention = needing_attention(hand_ins, graded, unused, worth)
    return ClassReport(tuple(each.report for each in graded), attention, skipped, hand_ins)


def _as_submission(target: str | os.PathLike[str] | ModuleType, language: str) -> Submission:
    if isinstance(target, ModuleType):
        file = getattr(target, "__file__", None) or ""
        if target.__name__ == "__main__" or target.__package__ or not file.endswith(".py"):
            from snakes.sandbox.live import pack

            return Submission(target.__name__, pack(target, FUNCTIONS), "live")
        target = file
    if not isinstance(target, str | os.PathLike):
        raise TypeError(f"path_or_module must be a path or a module, not {shown(target)}")
    path = Path(target)
    if path.is_dir() or names.is_zip(path.name):
        raise ValueError(
            f"path_or_module must be one file, not {str(path)!r}. "
            "`snakes check` takes folders and zips, and so does snakes.check_class."
        )
    if not path.exists():
        raise not_found(path, get_language(language).say)
    if not path.is_file():
        raise ValueError(f"path_or_module must be a regular file, not {str(path)!r}")
    with path.open("rb") as stream:
        if path.suffix.lower() == names.NOTEBOOK_ENDING:
            return Submission(path.name, read_notebook(stream), "notebook", path.parent.as_posix())
        return Submission(path.name, read_source(stream), "file", path.parent.as_posix())
