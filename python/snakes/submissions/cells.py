"""A notebook is graded as one text, in which each code cell stands under a heading."""

import re

_HEADING = re.compile(r"# %% cell (\d{1,9})")


def heading(cell: int) -> str:
    """Cells are counted from 1 and text cells count too, as in the editors' status bars."""
    return f"# %% cell {cell}"


def cell_and_line(code: str, line: int) -> tuple[int, int]:
    """For a line of the whole text, its cell and its number there."""
    above = reversed(code.split("\n")[: line - 1])
    found = ((_HEADING.fullmatch(text), distance) for distance, text in enumerate(above, start=1))
    return next(((int(match[1]), distance) for match, distance in found if match), (1, line))
