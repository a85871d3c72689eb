"""Turns what a student's function returned into plain data."""

import contextlib
import operator
import reprlib
from typing import Any

from .protocol import NonInteger, Value

LARGEST_NUMBER = 10**18
MAX_ITEMS = 1000
MAX_LETTERS = 100_000


def plain(value: Any) -> Value:
    if value is None:
        return None
    if type(value) is int and abs(value) < LARGEST_NUMBER:
        return value
    if not isinstance(value, bool):
        with contextlib.suppress(TypeError):
            number = operator.index(value)
            return number if abs(number) < LARGEST_NUMBER else NonInteger("<int>", "")
    if not isinstance(value, bool | float | str | list | tuple | dict):
        return NonInteger(f"<{type(value).__name__}>", "")
    items = value[:MAX_ITEMS] if isinstance(value, list | tuple) else [value]
    text = "\n".join(str(item) for item in items if isinstance(item, str | float))
    return NonInteger(reprlib.repr(value), text[:MAX_LETTERS])
