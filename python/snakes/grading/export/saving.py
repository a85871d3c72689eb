"""Saves the reports on a class, for the command and for `ClassReport.save` alike."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from snakes.common.arguments import flag, shown
from snakes.common.display import encodable, printable
from snakes.grading.export import feedback, writer
from snakes.grading.export import tables as export
from snakes.submissions import manifest, names
from snakes.submissions.collecting import HandIns

if TYPE_CHECKING:
    from snakes.grading.class_report import ClassReport

_HOMEWORK_ENDINGS = (*names.PYTHON_ENDINGS, names.NOTEBOOK_ENDING, ".zip")


class Outcome(NamedTuple):
    news: list[str]
    """What became of earlier reports."""
    errors: list[str]


@dataclass(frozen=True, kw_only=True)
class Destinations:
    csv: Path | None = None
    json: Path | None = None
    html: Path | None = None
    feedback: Path | None = None
    decimal_comma: bool = False

    def check(self, hand_ins: HandIns) -> None:
        """Raises if a report cannot or must not be written. It needs no grading first."""
        files = [path for path in (self.json, self.csv, self.html) if path]
        texts = []
        if folder := self.feedback:
            recipients = list(map(feedback.recipient_of, hand_ins.submissions))
            texts = [folder / file for file in feedback.plan(folder, recipients).files.values()]
        _protect(hand_ins, files + texts)
        for path in files:
            writer.try_out_file(path)
        if self.feedback:
            writer.try_out_folder(self.feedback)

    def save(self, marks: "ClassReport", hand_ins: HandIns) -> Outcome:
        """`hand_ins` is empty for marks that come from a pickle."""
        out = writer.Writer()
        left: list[str] = []
        if self.json:
            out.write(self.json, export.as_json(marks))
        if self.csv:
            out.write(self.csv, export.as_csv(marks, decimal_comma=self.decimal_comma))
        if self.html:
            # A student's check should not wait for the template and the highlighter.
            from snakes.grading.export import page

            out.write(self.html, page.as_html(marks, hand_ins))
        if folder := self.feedback:
            recipients = list(map(feedback.recipient_of, hand_ins.submissions or marks))
            files, outdated, left = feedback.plan(folder, recipients)
            # First, since to some file systems `Novak.txt` and `novak.txt` are one file.
            for file in outdated:
                out.retire(folder / file)
            for index, file in files.items():
                text = export.as_feedback(marks[index]).replace("\n", os.linesep)
                out.write(folder / file, text, recipients[index].subject)
        out.finish()

        news = [f"Kept in {shelf}: the earlier {_some(kept)}" for shelf, kept in out.kept.items()]
        if left:
            news.append(f"From an earlier run, still in {self.feedback}: {_some(left)}")
        return Outcome(list(map(printable, news)), out.errors)


def save(
    marks: "ClassReport", hand_ins: HandIns, paths: Mapping[str, object], *, decimal_comma: bool
) -> None:
    """`ClassReport.save`, with the paths by their keywords."""
    given = {keyword: _path(keyword, path) for keyword, path in paths.items() if path is not None}
    if not given:
        raise TypeError('save needs to be told what to write, as in save(csv="marks.csv")')
    if flag("decimal_comma", decimal_comma) and "csv" not in given:
        raise ValueError('decimal_comma changes the CSV file, so it needs csv="marks.csv"')
    destinations = Destinations(**given, decimal_comma=decimal_comma)
    destinations.check(hand_ins)
    news, errors = destinations.save(marks, hand_ins)
    for line in news:
        print(encodable(line))
    if errors:
        raise OSError("\n".join(errors))


def _path(keyword: str, path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{keyword} must be a path, got {shown(path)}")
    return Path(path)


def _protect(hand_ins: HandIns, outputs: Sequence[Path]) -> None:
    """No report takes the place of another, of what the grader read, or of a student's file."""
    real_paths = [writer.real(path) for path in outputs]
    uses = Counter(real_paths)
    with_homework = {file.parent for file in hand_ins.files if _is_named_like_homework(file)}
    folders = with_homework.intersection(real.parent for real in real_paths)
    listed = {folder / file for folder in folders for file in manifest.read(folder)}
    for path, real in zip(outputs, real_paths, strict=True):
        name = printable(str(path))
        if uses[real] > 1:
            raise ValueError(f"two reports would both be written to {name}")
        if _is_named_like_homework(real):
            raise ValueError(f"{name} is named like a submission; give the report another name")
        if real in hand_ins.teachers_files:
            raise ValueError(f"{name} is your roster or overrides; give the report another name")
        is_among_hand_ins = real in hand_ins.files and real.parent in folders
        if is_among_hand_ins and real not in listed and not writer.is_stream(path):
            content = manifest.beginning(real)
            if content and not manifest.is_report(content):
                raise ValueError(f"{name} was handed in; give the report another name or folder")


def _is_named_like_homework(path: Path) -> bool:
    return path.name.lower().endswith(_HOMEWORK_ENDINGS)


def _some(files: Sequence[str], most: int = 4) -> str:
    rest = f" and {len(files) - most} more" if len(files) > most else ""
    return ", ".join(sorted(files)[:most]) + rest
