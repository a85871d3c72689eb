"""The error for a path that does not exist."""

import contextlib
import difflib
import errno
import os
from pathlib import Path

from snakes.common.display import printable
from snakes.grading.messages.language import ENGLISH, get_language


def not_found(path: Path, language: str = ENGLISH) -> FileNotFoundError:
    """It says where it looked, and has a note of the name that was probably meant."""
    speech = get_language(language)
    folder = printable(os.path.abspath(path.parent))
    text = speech.say("There is no such file in the folder {folder}", folder=folder)
    error = FileNotFoundError(errno.ENOENT, text, str(path))
    with contextlib.suppress(OSError, ValueError):
        for name in difflib.get_close_matches(path.name, os.listdir(path.parent), 1, 0.8):
            error.add_note(speech.say("Did you mean {name}?", name=printable(name)))
    return error
