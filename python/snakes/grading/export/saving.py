"""Saves the reports on a class, for the command and for `ClassReport.save` alike."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from snakes.common import manifest, writer
from snakes.common.arguments import shown
from snakes.common.display import printable
from snakes.grading.export import feedback, tables, upload
from snakes.submissions import names
from snakes.submissions.collecting import HandIns
from snakes.submissions.file_filter import TEACHERS_ENDINGS

if TYPE_CHECKING:
    from snakes.grading.class_report import ClassReport


class Outcome(NamedTuple):
    news: list[str]
    """What became of earlier reports, and whom the course system will get nothing for."""
    errors: list[str]


@dataclass(frozen=True)
class Destinations:
    paths: Mapping[str, Path]
    """By the keywords of `ClassReport.save`."""
    column: str | None
    decimal_comma: bool

    @classmethod
    def of(cls, *, column: object, decimal_comma: bool, **paths: object) -> "Destinations":
        given = {}
        for keyword, path in paths.items():
            if isinstance(path, str | os.PathLike):
                given[keyword] = Path(os.path.expanduser(path))
            elif path is not None:
                raise TypeError(f"{keyword} must be a path, got {shown(path)}")
        if not isinstance(column, str | None):
            raise TypeError(f"column must be a heading of the roster, got {shown(column)}")
        return cls(given, column, decimal_comma)

    @property
    def _folder(self) -> Path | None:
        """That for the feedback, unless it goes into a zip."""
        path = self.paths.get("feedback")
        return path if path and (path.is_dir() or not names.is_zip(path.name)) else None

    def check(self, hand_ins: HandIns, max_points: float | None) -> None:
        """Raises if a report cannot or must not be written. It needs no grading first."""
        folder = self._folder
        if "upload" in self.paths:
            if not hand_ins.roster:
                raise ValueError(
                    "the upload is your roster with the marks in it, so grade with a roster. "
                    "Marks from a pickle have none"
                )
            upload.column_of(hand_ins.roster, self.column, max_points)
        if "feedback" in self.paths and not (folder or hand_ins.files):
            raise ValueError("marks from a pickle lack the download's layout; grade them again")
        files = [
            path for keyword, path in self.paths.items() if keyword != "feedback" or not folder
        ]
        keys = {printable(each.author.key) for each in hand_ins.submissions if each.name}
        texts = [folder / feedback.file_name(key) for key in sorted(keys)] if folder else []
        _protect(hand_ins, files + texts, self.paths.get("feedback"))
        for path in files:
            writer.try_out_file(path)
        if folder:
            writer.try_out_folder(folder)

    def save(self, marks: "ClassReport", hand_ins: HandIns) -> Outcome:
        """`hand_ins` is empty for marks that come from a pickle."""
        out, news = writer.Writer(), []
        if path := self.paths.get("json"):
            out.write(path, tables.as_json(marks).encode())
        if path := self.paths.get("csv"):
            out.write(path, tables.as_csv(marks, decimal_comma=self.decimal_comma).encode())
        if path := self.paths.get("html"):
            # A student's check should not wait for the highlighter.
            from snakes.grading.export import page

            out.write(path, page.as_html(marks, hand_ins).encode())
        if path := self.paths.get("feedback"):
            texts = feedback.texts(marks, hand_ins.submissions)
            news += (_save_texts if self._folder else _save_zip)(out, path, texts)
        if (path := self.paths.get("upload")) and (roster := hand_ins.roster):
            index = upload.column_of(roster, self.column, marks[0].max_points if marks else None)
            table, left_out = upload.as_csv(
                roster, index, marks, hand_ins.submissions, decimal_comma=self.decimal_comma
            )
            out.write(path, table.encode())
            news += (
                f"Left out of {path}, {why}: {'; '.join(who)}" for why, who in left_out.items()
            )
            if roster.system == "Moodle" and self.column is None:
                news.append("Moodle reads only its own column of grades. Name that with --column.")
        out.finish()
        kept = (f"Kept in {shelf}: the earlier {_some(files)}" for shelf, files in out.kept.items())
        return Outcome(list(map(printable, [*kept, *news])), out.errors)


def _save_texts(out: writer.Writer, folder: Path, texts: Mapping[str, feedback.Text]) -> list[str]:
    outdated, left = feedback.earlier_texts(folder, texts)
    # First, since to some file systems `Novak.txt` and `novak.txt` are one file.
    for name in outdated:
        out.retire(folder / name)
    for name in sorted(texts.keys() - left):
        content, subjects, _ = texts[name]
        out.write(folder / name, content.replace("\n", os.linesep).encode(), subjects[0])
    return [f"From an earlier run, still in {folder}: {_some(left)}"] if left else []


def _save_zip(out: writer.Writer, path: Path, texts: Mapping[str, feedback.Text]) -> list[str]:
    out.write(path, feedback.as_zip(texts))
    stranded = "; ".join(name for name, text in texts.items() if not text.return_path)
    return [f"In {path}, but no course system will deliver them: {stranded}"] if stranded else []


def _protect(hand_ins: HandIns, outputs: Sequence[Path], feedback_zip: Path | None) -> None:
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
        if _is_named_like_homework(real) and not (path is feedback_zip and names.is_zip(real.name)):
            raise ValueError(f"{name} is named like a submission; give the report another name")
        if real in hand_ins.teachers_files:
            raise ValueError(f"{name} is your roster or overrides; give the report another name")
        is_ours = real in listed or real.name.lower().endswith(TEACHERS_ENDINGS)
        is_among_hand_ins = real in hand_ins.files and real.parent in folders
        if is_among_hand_ins and not (is_ours or writer.is_stream(path)) and real.stat().st_size:
            raise ValueError(f"{name} was handed in; give the report another name or folder")


def _is_named_like_homework(path: Path) -> bool:
    return path.name.lower().endswith((*names.CODE_ENDINGS, ".zip"))


def _some(files: Sequence[str], most: int = 4) -> str:
    rest = f" and {len(files) - most} more" if len(files) > most else ""
    return ", ".join(sorted(files)[:most]) + rest
