"""The languages of the feedback: English, and one for each gettext file in `languages/`."""

import gettext
import io
from functools import cache
from pathlib import Path

from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from snakes.grading.messages.texts import Text

ENGLISH = "en"
FOLDER = Path(__file__).with_name("languages")


class Language:
    def __init__(self, code: str, translations: gettext.NullTranslations) -> None:
        self.code = code
        self._translations = translations

    def say(self, text: Text, /, **fields: float | str) -> str:
        """Translates `text` and fills in its fields. A `plural` agrees with `count`."""
        if isinstance(text, tuple):
            template = self._translations.ngettext(*text, int(fields["count"]))
        else:
            template = self._translations.gettext(text)
        return template.format_map(
            {name: v if isinstance(v, str) else self.number(v) for name, v in fields.items()}
        )

    def number(self, value: float) -> str:
        return format_decimal(value, "#,##0.##########", locale=self.code)

    def join(self, items: list[str]) -> str:
        return format_list(items, locale=self.code)


def codes() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def get_language(code: str) -> Language:
    if code not in codes():
        raise ValueError(
            f"language must be one of {', '.join(codes())}, got {code!r}. "
            f"To add one, put its .po file in {FOLDER}"
        )
    return _load(code)


@cache
def _load(code: str) -> Language:
    if code == ENGLISH:
        return Language(code, gettext.NullTranslations())
    compiled = io.BytesIO()
    with (FOLDER / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source, locale=code))
    compiled.seek(0)
    return Language(code, gettext.GNUTranslations(compiled))
