"""Writes the report files: each whole or not at all, and never at the cost of what was there."""

import contextlib
import itertools
import os
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from snakes.display import printable
from snakes.grading.files import export
from snakes.grading.hand_ins import names
from snakes.grading.hand_ins.manifest import KEPT_FOLDER
from snakes.grading.marks.class_report import ClassReport


def protect(inputs: Collection[Path], outputs: Sequence[Path]) -> None:
    """Makes sure that no report takes the place of another, or of one of the real `inputs`."""
    real_paths = [_real(path) for path in outputs]
    uses = Counter(real_paths)
    endings = (*names.PYTHON_ENDINGS, names.NOTEBOOK_ENDING, ".zip")
    for path, real in zip(outputs, real_paths, strict=True):
        shown = printable(str(path))
        if uses[real] > 1:
            raise ValueError(f"two reports would both be written to {shown}")
        if real.name.lower().endswith(endings):
            raise ValueError(f"{shown} is named like a submission; give the report another name")
        content = _beginning(real) if real in inputs and not _is_stream(path) else b""
        if content and not export.is_report(content):
            raise ValueError(f"{shown} was handed in; give the report another name or folder")


def try_out(tables: Sequence[Path], feedback: Path | None) -> None:
    """Finds out, before any grading, whether the tables and the feedback folder can be written."""
    folders = {path: _real(path).parent for path in tables if not _is_stream(path)}
    for path, folder in (folders | ({feedback: feedback} if feedback else {})).items():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            if path in tables:
                _refuse_if_locked(path)
        except OSError as error:
            raise OSError(_cannot("write", path, error)) from error


class Saver:
    """Saves the reports of one run, and remembers what the teacher should be told."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._stamp = time.strftime("%Y-%m-%d_%H.%M.%S")
        self._shelves: dict[Path, Path] = {}
        self._kept: dict[Path, list[str]] = {}
        self._left: list[Path] = []

    def save(self, path: Path, text: str) -> None:
        try:
            if _is_stream(path):
                # Opened anew, the file would be overwritten by what is printed next.
                descriptor = _standard_stream(path)
                with open(descriptor or path, "ab", closefd=not descriptor) as stream:
                    stream.write(text.encode())
            else:
                self._replace(_real(path) if path.is_symlink() else path, text.encode())
        except OSError as error:
            self.errors.append(_cannot("write", path, error))

    def save_feedback(self, folder: Path, files: Sequence[str], marks: ClassReport) -> None:
        earlier = _students_by_feedback(folder)
        saved = []
        for file, report in zip(files, marks, strict=True):
            errors = len(self.errors)
            self.save(folder / file, export.as_feedback(report).replace("\n", os.linesep))
            if len(self.errors) == errors:
                saved.append(file)

        # After a few late files, the others' feedback still holds. After the class, it does not.
        students = set(map(_student, files, (report.file for report in marks)))
        earlier_students = set(earlier.values())
        is_whole_class = len(earlier_students & students) >= len(earlier_students - students)
        current = {names.caseless(file): folder / file for file in saved}
        for file, student in earlier.items():
            try:
                # Whether the case of a name matters is up to the file system.
                if (twin := current.get(names.caseless(file))) and twin.samefile(folder / file):
                    continue
                if is_whole_class or student in students:
                    self._keep(folder / file, os.replace)
                else:
                    self._left.append(folder / file)
            except OSError as error:
                self.errors.append(_cannot("move the outdated", folder / file, error))

    def news(self) -> Iterator[str]:
        for shelf, files in self._kept.items():
            yield printable(f"Kept in {shelf}: the earlier {_some(files)}")
        if self._left:
            files = [path.name for path in self._left]
            yield printable(f"From an earlier run, still in {self._left[0].parent}: {_some(files)}")

    def _replace(self, path: Path, content: bytes) -> None:
        _refuse_if_locked(path)
        if path.exists() and path.stat().st_size == len(content) and path.read_bytes() == content:
            return
        draft = path.with_name(f".snakes-{os.getpid()}.tmp")
        try:
            with draft.open("wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if path.exists():
                shutil.copymode(path, draft)
                if path.stat().st_size:
                    self._keep(path, _copy_whole)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def _keep(self, path: Path, transfer: Callable[[Path, Path], None]) -> None:
        if path.parent not in self._shelves:
            self._shelves[path.parent] = self._new_shelf(path.parent / KEPT_FOLDER)
        shelf = self._shelves[path.parent]
        transfer(path, shelf / path.name)
        self._kept.setdefault(shelf, []).append(path.name)

    def _new_shelf(self, parent: Path) -> Path:
        parent.mkdir(exist_ok=True)
        # Another run may have been in the same second.
        suffixes = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
        while True:
            shelf = parent / f"{self._stamp}{next(suffixes)}"
            with contextlib.suppress(FileExistsError):
                shelf.mkdir()
                return shelf


def _students_by_feedback(folder: Path) -> dict[str, str]:
    texts = sorted(folder.glob("*.txt"))
    subjects = {path.name: export.subject_of_feedback(_beginning(path)) for path in texts}
    return {file: _student(file, subject) for file, subject in subjects.items() if subject}


def _student(feedback: str, subject: str) -> str:
    """Many hand in a `du3.py`, and then only the names of their texts tell them apart."""
    author = names.identify(subject)
    return names.unaccented(author.name if author.is_known else feedback.removesuffix(".txt"))


def _copy_whole(path: Path, copy: Path) -> None:
    try:
        shutil.copy2(path, copy)
    except OSError:
        copy.unlink(missing_ok=True)
        raise


def _beginning(path: Path) -> bytes:
    if not path.is_file() or not os.access(path, os.R_OK):
        return b""
    with path.open("rb") as stream:
        return stream.read(export.TELLING_BYTES)


def _refuse_if_locked(path: Path) -> None:
    """A rename would get round a file's being read-only."""
    if path.exists():
        path.open("ab").close()


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout, even where the shell has pointed that at a file."""
    if path.is_file():
        return path.parent.as_posix() in ("/dev", "/dev/fd") or _standard_stream(path) is not None
    return path.exists() and not path.is_dir()


def _standard_stream(path: Path) -> int | None:
    """The descriptor of the standard output or error, if it goes to this regular file."""
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _cannot(action: str, path: Path, error: OSError) -> str:
    advice = ". If it is open in Excel, close it" if isinstance(error, PermissionError) else ""
    return printable(f"cannot {action} {path}: {error.strerror or error}{advice}")


def _some(files: Sequence[str], most: int = 4) -> str:
    rest = f" and {len(files) - most} more" if len(files) > most else ""
    return ", ".join(files[:most]) + rest
