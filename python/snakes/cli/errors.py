"""How a command tells that something went wrong."""

import sys

import typer

from snakes.common.display import printable

BAD_INPUT = 2
INTERRUPTED = 130


def complain(message: str) -> None:
    print("snakes:", printable(" ".join(message.splitlines())), file=sys.stderr)


def in_words(error: Exception) -> str:
    """As a string, an error would lack its notes, and an `OSError` would start with its number."""
    text = str(error)
    if isinstance(error, typer.TyperException):
        text = error.format_message()
    elif isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    elif isinstance(error, MemoryError) and not text:
        text = "there is not enough memory"  # Python's own has no message.
    return ". ".join([text, *getattr(error, "__notes__", [])])
