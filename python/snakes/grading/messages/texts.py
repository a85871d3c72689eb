"""Marks the English texts in tables, for translation when they are said."""

from typing import TypeAlias

Text: TypeAlias = str | tuple[str, str]
"""A template in English, or its singular and plural."""


def message(text: str) -> str:
    """Marks a text in a table, which `Language.say` translates later."""
    return text


def plural(one: str, many: str) -> tuple[str, str]:
    """The same for a text whose form depends on its `{count}`."""
    return one, many
