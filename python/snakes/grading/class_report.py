"""What the grader says about a class."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict, overload

from snakes.common.arguments import flag
from snakes.common.display import encodable
from snakes.grading.export.saving import Destinations
from snakes.grading.gradebook import overview
from snakes.grading.gradebook.attention import Attention, SkippedFile
from snakes.grading.gradebook.directory import Directory, directory_of
from snakes.grading.gradebook.points import written
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.report import Report, findings
from snakes.submissions.collecting import HandIns


class MistakeCount(TypedDict):
    function: str
    mistake: str
    count: int


@dataclass(frozen=True, repr=False)
class ClassReport(Sequence[Report]):
    """The result of `snakes.check_class`: a sequence with a `Report` for each file.

    It prints as a table, shows as one in a notebook, and can be pickled. `marks["novak"]` finds a
    report by any name that an override takes.

    Attributes:
        attention: What needs the teacher's eye. Each item is a dict of the `reason`, the `files`
            and a `message`. The reasons are `several-files`, `same-code`, `cannot-run`,
            `not-graded`, `garbled-name`, `unused-override`, `no-hand-in`, `not-on-roster`,
            `override-lowers` and `unsure-student`.
        skipped: What was not taken for homework. Each item is a dict of the `file` and the
            `reason`.

    >>> from pathlib import Path
    >>> _ = Path("novak_du3.py").write_text("def turn(position, length, k, output): pass")
    >>> _ = Path("novak_du3.docx").write_text("My homework")
    >>> marks = snakes.check_class(".")
    >>> [(report.file, report.points) for report in marks]
    [('novak_du3.docx', None), ('novak_du3.py', 0.0)]
    >>> [item["reason"] for item in marks.attention]
    ['several-files', 'not-graded']
    >>> marks["novak_du3.py"].points
    0.0
    """

    __module__ = "snakes"

    _reports: tuple[Report, ...]
    attention: list[Attention]
    skipped: list[SkippedFile]
    # What `save` needs: a submission for each report, in their order. A pickle leaves it out.
    _hand_ins: HandIns = field(default_factory=HandIns, compare=False)

    @property
    def mistakes(self) -> list[MistakeCount]:
        """How many files have each mistake in each function, the commonest first.

        >>> from pathlib import Path
        >>> _ = Path("novak_du3.py").write_text("")
        >>> snakes.check_class("novak_du3.py").mistakes[0]
        {'function': 'get_throw_total', 'mistake': 'missing', 'count': 1}
        """
        counts = Counter(mistake for report in self for mistake in _mistakes(report))
        return [
            MistakeCount(function=name, mistake=mistake, count=count)
            for (name, mistake), count in counts.most_common()
        ]

    def columns(self) -> dict[str, list[Any]]:
        """The table as a dict for `pandas.DataFrame`, with a row for each file.

        The columns are those of the CSV file: `file`, `student`, `passed`, `points`, the verdicts
        on `module` and on each function, `messages`, `max_points`, `mistakes`, `overrides`,
        `comment` and `adjust`. The roster's columns follow. One that is headed like one of ours
        gets ` (roster)` after its heading.

        >>> from pathlib import Path
        >>> _ = Path("novak_du3.py").write_text("")
        >>> columns = snakes.check_class("novak_du3.py").columns()
        >>> columns["student"], columns["points"], columns["turn"]
        (['novak'], [0.0], ['missing'])
        """
        parts = [findings(report) for report in self]
        ours: dict[str, list[Any]] = {
            "file": [report.file for report in self],
            "student": [report.student for report in self],
            "passed": [report.passed for report in self],
            "points": [report.points for report in self],
            **{name: [row[name].verdict for row in parts] for name in ("module", *FUNCTIONS)},
            "messages": [_messages(report) for report in self],
            "max_points": [report.max_points for report in self],
            "mistakes": [", ".join(map(": ".join, _mistakes(report))) for report in self],
            "overrides": [
                ", ".join(f"{name} = {written(n)}" for name, n in report.overrides.items())
                for report in self
            ],
            "comment": [report.comment for report in self],
            "adjust": [report.adjust for report in self],
        }
        rows = [report.roster or {} for report in self]
        return ours | {
            f"{heading} (roster)" if heading in ours else heading: [
                row.get(heading, "") for row in rows
            ]
            for heading in next(filter(None, rows), ())
        }

    def save(
        self,
        *,
        csv: str | os.PathLike[str] | None = None,
        json: str | os.PathLike[str] | None = None,
        feedback: str | os.PathLike[str] | None = None,
        html: str | os.PathLike[str] | None = None,
        decimal_comma: bool = False,
        upload: str | os.PathLike[str] | None = None,
        column: str | None = None,
    ) -> None:
        """Write the reports, as the options of `snakes check` with the same names do.

        A report that would change is first copied to `earlier-reports` beside it, and a printed
        line says so. If one cannot be written, the others are, and then `OSError` is raised.

        Args:
            csv: The file for a table that a spreadsheet opens.
            json: The file for the full results.
            feedback: The folder for a text to each student, or a `.zip` that Moodle or Canvas
                takes back.
            html: The file for the teacher's page, with each student's findings beside their code.
                A pickle holds no code, so the page of a class that came from one shows none.
            decimal_comma: Whether the CSV has semicolons and decimal commas.
            upload: The file for the roster with the marks in it, which its course system imports.
                A student whose mark is not certain is left out, and a printed line says so.
            column: The roster's heading for the marks, or the start of it. Without it, a column
                `points` is added.

        >>> from pathlib import Path
        >>> _ = Path("novak_du3.py").write_text("")
        >>> snakes.check_class("novak_du3.py").save(csv="marks.csv", feedback="feedback")
        >>> Path("feedback/novak.txt").exists()
        True
        """
        paths = {"csv": csv, "json": json, "feedback": feedback, "html": html, "upload": upload}
        decimal_comma = flag("decimal_comma", decimal_comma)
        destinations = Destinations.of(**paths, column=column, decimal_comma=decimal_comma)
        if not destinations.paths:
            raise TypeError('save needs to be told what to write, as in save(csv="marks.csv")')
        if decimal_comma and csv is None and upload is None:
            raise ValueError('decimal_comma changes the CSV file, so it needs csv="marks.csv"')
        if column is not None and upload is None:
            raise ValueError('column is for the upload, so it needs upload="upload.csv"')
        destinations.check(self._hand_ins, self[0].max_points if self else None)
        news, errors = destinations.save(self, self._hand_ins)
        for line in news:
            print(encodable(line))
        if errors:
            raise OSError("\n".join(errors))

    def __len__(self) -> int:
        return len(self._reports)

    @overload
    def __getitem__(self, index: int | str) -> Report: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Report]: ...
    def __getitem__(self, index: int | str | slice) -> Report | Sequence[Report]:
        if not isinstance(index, str):
            return self._reports[index]
        match self._directory.find(index):
            case []:
                raise KeyError(
                    f"{index!r} matches no student or file.{self._directory.advice(index)}"
                )
            case [row]:
                return self._reports[row]
            case several:
                raise KeyError(f"{index!r} {self._directory.choices(several)}")

    def __contains__(self, item: object) -> bool:
        return bool(self._directory.find(item)) if isinstance(item, str) else item in self._reports

    @cached_property
    def _directory(self) -> Directory:
        return directory_of(self)

    # A pickle has the JSON's names, and no private ones.
    def __getstate__(self) -> dict[str, Any]:
        return {"submissions": list(self), "attention": self.attention, "skipped": self.skipped}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        whole = ClassReport(tuple(state["submissions"]), state["attention"], state["skipped"])
        vars(self).update(vars(whole))

    def __repr__(self) -> str:
        return overview.as_text(self)

    def __str__(self) -> str:
        return overview.as_text(self, encodable)

    def _repr_html_(self) -> str:
        return overview.as_html(self)


def _mistakes(report: Report) -> list[tuple[str, str]]:
    """Each with its function, and once."""
    every = ((name, each) for name, part in findings(report).items() for each in (part, *part.more))
    return list(dict.fromkeys((name, each.mistake) for name, each in every if each.mistake))


def _messages(report: Report) -> str:
    return "\n".join(
        "\n".join([f"{name}:", *(each.message for each in (part, *part.more))])
        for name, part in findings(report).items()
        if part.message
    )
