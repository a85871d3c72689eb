"""A student's code, highlighted line by line."""

import importlib.util
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from snakes.common.display import printable
from snakes.submissions.cells import cell_and_line
from snakes.submissions.submission import Submission

# One runaway file must not weigh down the page of a whole class.
MAX_LINES = 2_000
MAX_LINE_LENGTH = 1_000

_LEXER = PythonLexer(stripnl=False)
_FORMATTER = HtmlFormatter(nowrap=True)


class Line(NamedTuple):
    number: int
    """As in `Finding.lines`."""
    cell: int | None
    own_number: int
    """As the student sees it. A notebook starts anew in each cell, whose heading is line 0."""
    text: str
    html: Markup


class Listing(NamedTuple):
    lines: tuple[Line, ...] = ()
    left_out: int = 0


def listing_of(submission: Submission) -> Listing:
    # With a zero byte it is no text to Python either, which the finding on the module says.
    if not submission.content.strip() or b"\0" in submission.content:
        return Listing()
    every = _decoded(submission.content).rstrip().split("\n")
    texts = list(map(_visible, every[:MAX_LINES]))
    numbers = range(1, len(texts) + 1)
    places: list[tuple[int | None, int]] = [(None, number) for number in numbers]
    if submission.form == "notebook":
        code = "\n".join(texts)
        # Asked about the next line, so that a heading counts to the cell under it.
        places = [(cell, n - 1) for cell, n in (cell_and_line(code, at + 1) for at in numbers)]

    # Cell by cell, so that a string left open in one does not colour the rest.
    html = []
    for _, cell in groupby(zip(places, texts, strict=True), key=lambda pair: pair[0][0]):
        source = "".join(f"{text}\n" for _, text in cell)
        html += highlight(source, _LEXER, _FORMATTER).split("\n")[:-1]
    lines = (
        Line(number, *place, text, Markup(coloured))
        for number, place, text, coloured in zip(numbers, places, texts, html, strict=True)
    )
    return Listing(tuple(lines), len(every) - len(texts))


def _decoded(content: bytes) -> str:
    try:
        return importlib.util.decode_source(content)
    except (SyntaxError, LookupError, ValueError):
        # The teacher still needs to read a file that Python cannot.
        return "\n".join(line.decode(errors="replace") for line in content.splitlines())


def _visible(line: str) -> str:
    line = line.rstrip(" \t")
    cut = line if len(line) <= MAX_LINE_LENGTH else f"{line[:MAX_LINE_LENGTH]}…"
    return "\t".join(map(printable, cut.split("\t")))
