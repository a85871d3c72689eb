"""Tells homework from whatever lies beside it."""

import contextlib
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from enum import IntEnum
from pathlib import PurePosixPath
from typing import IO, NamedTuple, TypeAlias

from snakes.submissions import manifest, names, systems
from snakes.submissions.submission import Obstacle, Submission, read_notebook, read_source

Opener: TypeAlias = Callable[[], IO[bytes]]

_GENERATED_FOLDERS = ("__MACOSX", "__pycache__", "site-packages", manifest.KEPT_FOLDER)
_HELPER_NAME = re.compile(
    r"""^(\._ | ~\$ | \.?\#)                # macOS, Office, Emacs
      | ^\.(?!.*py$)                        # .DS_Store, Vim's .swp, LibreOffice's .~lock
      | (~ | Zone\.Identifier)$             # an editor's backup, Windows' mark on a download
    """,
    re.VERBOSE,
)
# The teacher's marks and overrides may well be named after the homework.
_TEACHERS_ENDINGS = (".csv", ".ods", ".xls", ".xlsm", ".xlsx", ".toml", ".toml.txt")
_TEST_NAME = re.compile(r"^(test[sy]?|conftest)[_.]|_test[sy]?\.py", re.IGNORECASE)
_DEFINITION = re.compile(rb"\bdef\s+(\w+)")


class Homework(IntEnum):
    """Whether something that is skipped may be a student's homework all the same."""

    PERHAPS = 1
    LESS_LIKELY = 2
    HARDLY = 3
    NO = 4


class Reason(NamedTuple):
    """Why something is skipped."""

    text: str
    homework: Homework
    is_refused: bool = False


GENERATED_FOLDER = Reason("a hidden or generated folder", Homework.HARDLY)
HELPER_FILE = Reason("a helper file of an editor or of the system", Homework.HARDLY)
NO_PYTHON_INSIDE = Reason("a zip with no .py file or notebook in it", Homework.PERHAPS)
WORKING_COPY = Reason("a working copy, which was not handed in", Homework.LESS_LIKELY)
_NOT_PYTHON = Reason("not a .py file, a notebook or a zip", Homework.PERHAPS)
_OTHER_NOTEBOOK = Reason("a notebook with none of the five functions", Homework.PERHAPS)
_OUR_REPORT = Reason("a report of an earlier run", Homework.NO)
_RECEIPT = Reason("a receipt of the course system", Homework.HARDLY)
_TEACHERS_FILE = _NOT_PYTHON._replace(homework=Homework.HARDLY)
_TEST = Reason("a test file", Homework.PERHAPS)


def refused(cause: str) -> Reason:
    return Reason(cause, Homework.PERHAPS, is_refused=True)


def is_generated(folder: str, files: Collection[str]) -> bool:
    """Going by the folder's own name, and those of the files directly in it."""
    if folder.startswith(".") or folder in _GENERATED_FOLDERS:
        return True
    # After `python -m venv .`, the homework lies in the environment itself.
    code = (*names.PYTHON_ENDINGS, names.NOTEBOOK_ENDING)
    return "pyvenv.cfg" in files and not any(file.lower().endswith(code) for file in files)


def is_helper(path: str) -> bool:
    return _HELPER_NAME.search(PurePosixPath(path).name) is not None


def read(
    file: Submission,
    open_it: Opener,
    functions: Collection[str],
    is_listed: Callable[[], bool] = bool,
) -> tuple[Submission, Reason | None]:
    """The file with its code, and the reason to skip it if there is one.

    `is_listed` says whether its folder has it among our reports. Code never is.
    """
    ending = file.name.lower()
    if ending.endswith(names.NOTEBOOK_ENDING):
        with open_it() as stream:
            file = replace(file, content=read_notebook(stream), form="notebook")
        is_homework = file.author.has_surname or not functions or functions_in(file, functions)
        return file, None if is_homework else _OTHER_NOTEBOOK
    if ending.endswith(names.PYTHON_ENDINGS):
        with open_it() as stream:
            file = replace(file, content=read_source(stream))
        # Release 0.1.0 gave its feedback such names.
        if ending.endswith(".txt") and manifest.is_feedback(file.content):
            return file, _OUR_REPORT
        return file, _TEST if _is_test(file) and not functions_in(file, functions) else None
    file = replace(file, obstacle=Obstacle("not-python"))
    if is_listed() or _is_our_report(open_it):
        return file, _OUR_REPORT
    if ending.endswith(_TEACHERS_ENDINGS):
        return file, _TEACHERS_FILE
    if systems.read(file.name)[1] == ".txt":
        return file, _RECEIPT
    return file, None if file.author.has_surname else _NOT_PYTHON


def functions_in(file: Submission, functions: Collection[str]) -> int:
    """How many of them it defines."""
    return len(
        {name.decode() for name in _DEFINITION.findall(file.content)}.intersection(functions)
    )


def _is_our_report(open_it: Opener) -> bool:
    with contextlib.suppress(OSError, ValueError), open_it() as stream:
        return manifest.is_report(manifest.beginning(stream))
    return False


def _is_test(file: Submission) -> bool:
    path = PurePosixPath(file.name)
    is_among_tests = path.parent.name in ("test", "tests") and not file.author.has_surname
    return is_among_tests or _TEST_NAME.search(systems.read(path.name)[1]) is not None
