"""Tells homework from whatever lies beside it."""

import contextlib
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from enum import IntEnum
from pathlib import PurePosixPath
from typing import IO, NamedTuple, TypeAlias

from snakes.common import manifest
from snakes.submissions import names
from snakes.submissions.notebooks import is_notebook, with_code
from snakes.submissions.submission import Obstacle, Submission
from snakes.submissions.syntax import defined

Opener: TypeAlias = Callable[[], IO[bytes]]

# The teacher's marks and overrides may well be named after the homework.
TEACHERS_ENDINGS = (".csv", ".ods", ".xls", ".xlsm", ".xlsx", ".toml", ".toml.txt")
_GENERATED_FOLDERS = ("__MACOSX", "__pycache__", "site-packages", manifest.KEPT_FOLDER)
_LITTER = re.compile(
    r"""^(\._ | ~\$ | \.?\#)                # macOS, Office, Emacs
      | ^\.(?!.*py$)                        # .DS_Store, Vim's .swp, LibreOffice's .~lock
      | (~ | Zone\.Identifier)$             # an editor's backup, Windows' mark on a download
    """,
    re.VERBOSE,
)
_TEST_NAME = re.compile(r"^(test[sy]?|conftest)[_.]|_test[sy]?\.py", re.IGNORECASE)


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
LITTER = Reason("a helper file of an editor or of the system", Homework.HARDLY)
NO_PYTHON_INSIDE = Reason("a zip with no .py file or notebook in it", Homework.PERHAPS)
OUR_REPORT = Reason("a report of an earlier run", Homework.NO)
WORKING_COPY = Reason("a working copy, which was not handed in", Homework.LESS_LIKELY)
_NOT_PYTHON = Reason("not a .py file, a notebook or a zip", Homework.PERHAPS)
_OTHER_NOTEBOOK = Reason("a notebook with none of the assignment's functions", Homework.PERHAPS)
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
    return "pyvenv.cfg" in files and not any(f.lower().endswith(names.CODE_ENDINGS) for f in files)


def is_litter(path: str) -> bool:
    return _LITTER.search(PurePosixPath(path).name) is not None


def read(
    file: Submission, open_it: Opener, functions: Collection[str]
) -> tuple[Submission, Reason | None]:
    """The file with its code, and the reason to skip it if there is one."""
    ending, has_surname = file.name.lower(), names.surname(file.own_name)
    if ending.endswith(names.CODE_ENDINGS) or _starts_like_a_notebook(open_it):
        with open_it() as stream:
            file = with_code(file, stream, functions)
        is_among_tests = PurePosixPath(file.name).parent.name in ("test", "tests")
        if defined(file.content, functions):
            return file, None
        if file.form == "notebook":
            return file, None if has_surname or not functions else _OTHER_NOTEBOOK
        is_test = _TEST_NAME.search(file.own_name) or (is_among_tests and not has_surname)
        return file, _TEST if is_test else None
    file = replace(file, obstacle=Obstacle("not-python"))
    if ending.endswith(TEACHERS_ENDINGS):
        return file, _TEACHERS_FILE
    if file.own_name == ".txt":
        return file, _RECEIPT
    return file, None if has_surname else _NOT_PYTHON


def _starts_like_a_notebook(open_it: Opener) -> bool:
    with contextlib.suppress(OSError, ValueError), open_it() as stream:
        return is_notebook(stream.read(100))
    return False
