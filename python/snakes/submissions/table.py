"""The rows of a CSV file or a workbook, as text."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from snakes._native import decoded

MAX_FILE_BYTES = 20_000_000

_DELIMITERS = ";\t,|:"
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


class Table(NamedTuple):
    rows: dict[int, list[str]]
    """Those that are not empty, by the number of their first line."""
    delimiter: str = ""
    other_sheets: tuple[str, ...] = ()


def read_table(path: Path) -> Table:
    if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"it must be a file of at most {MAX_FILE_BYTES // 10**6} MB")
    content = path.read_bytes()
    if content.startswith(_WORKBOOKS):
        return _first_sheet(content)
    text = decoded(content)
    if "\0" in text:
        raise ValueError("it is not text. In your spreadsheet, choose Save As and CSV UTF-8")
    delimiter = max(_DELIMITERS, key=lambda delimiter: _evenness(text, delimiter))
    return Table(dict(_rows(text, delimiter, strict=True)), delimiter)


def _first_sheet(content: bytes) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheet = book.get_sheet_by_name(shown[0], load_merged_cells=False) if shown else None
        cells = sheet.to_python(skip_empty_area=False) if sheet else []
    except CalamineError as error:
        raise ValueError(f"it is no workbook, or is damaged or locked ({error})") from None
    # A spreadsheet keeps every number as a float.
    rows = ([f"{c:.15g}" if isinstance(c, float) else str(c) for c in row] for row in cells)
    filled = {number: row for number, row in enumerate(rows, start=1) if "".join(row).strip()}
    return Table(filled, other_sheets=tuple(shown[1:]))


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    stream = io.StringIO(text, newline="")
    # A space after a delimiter is part of the cell, unless it hides the cell's quotes.
    is_spaced = f'{delimiter} "' in text.replace('""', "")
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=is_spaced, strict=strict)
    number = 1
    try:
        for row in reader:
            if "".join(row).strip():
                yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise ValueError(f"line {number} has a quote out of place ({error})") from None


def _evenness(text: str, delimiter: str) -> tuple[float, int]:
    """What share of the rows it cuts into the same number of cells, and into how many."""
    widths = Counter(len(cells) for _, cells in _rows(text, delimiter, strict=False))
    shares = ((rows / widths.total(), width) for width, rows in widths.items() if width > 1)
    best = max(shares, default=(0, 0))
    # One column of `Novák, Jan` has a heading with no comma.
    is_one_column = best[1] == 2 and widths[1] == 1 and ", " in text and delimiter == ","
    return (0, 0) if is_one_column else best
