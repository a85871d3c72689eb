"""The error for a path that does not exist."""

import contextlib
import difflib
import errno
import os
from collections.abc import Callable
from pathlib import Path

from snakes.common.display import printable


def not_found(path: Path, say: Callable[..., str] = str.format) -> FileNotFoundError:
    """It says where it looked, and has a note of the name that was probably meant.

    `say` fills in a sentence, and may translate it.
    """
    folder = printable(os.path.abspath(path.parent))
    text = say("There is no such file in the folder {folder}", folder=folder)
    error = FileNotFoundError(errno.ENOENT, text, str(path))
    with contextlib.suppress(OSError, ValueError):
        for name in difflib.get_close_matches(path.name, os.listdir(path.parent), 1, 0.8):
            error.add_note(say("Did you mean {name}?", name=printable(name)))
    return error
