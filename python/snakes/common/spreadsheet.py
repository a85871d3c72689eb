"""A table as a CSV file that Excel opens, in which text stays text."""

import re
from collections.abc import Mapping, Sequence

# What a spreadsheet would run. A gradebook's `-` for no mark, or `-1`, must go back as it came.
_FORMULA = r"([=+@]|-(?![\d.,]*\Z))"
_SPECIAL = re.compile(r'[,;"\t\r\n]')


def as_csv(columns: Mapping[str, Sequence[str | float | None]], *, decimal_comma: bool) -> str:
    delimiter, other = ";," if decimal_comma else ",;"
    # A spreadsheet that expects the other separator also starts cells within ours, quotes or not.
    formulas = re.compile(rf'(^(?=\s*{_FORMULA})|(?<=[{other}\t\r\n])(?="*{_FORMULA}))')

    def cell(value: str | float | None) -> str:
        match value:
            case None:
                return ""
            case bool():
                return "yes" if value else "no"
            case str():
                text = formulas.sub("'", value)
                # The csv module would quote only its own separator, and LibreOffice takes them all.
                return '"{}"'.format(text.replace('"', '""')) if _SPECIAL.search(text) else text
        return f"{value:.15g}".replace(".", "," if decimal_comma else ".")

    rows = [tuple(columns), *zip(*columns.values(), strict=True)]
    # Excel reads UTF-8 only after a byte order mark.
    return "\N{BOM}" + "".join(delimiter.join(map(cell, row)) + "\r\n" for row in rows)
