"""Shows text, also other people's, as nothing but text: in a terminal or a notebook table."""

import sys
from collections.abc import Iterable, Sequence
from html import escape


def printable(text: str) -> str:
    """One line, with control characters spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def encodable(text: str) -> str:
    """Spells out what standard output cannot take: redirected on Windows, it lacks most letters."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def table(rows: Iterable[Sequence[object]], *, caption: str, header: Sequence[str] = ()) -> str:
    """Every cell stays text, and keeps its line breaks."""

    def row(tag: str, cells: Sequence[object]) -> str:
        style = "text-align:left;vertical-align:top;white-space:pre-wrap"
        # A message of several lines may show a board, whose columns must line up.
        fonts = ("" if "\n" not in str(cell) else ";font-family:monospace" for cell in cells)
        tagged = (
            f'<{tag} style="{style}{font}">{escape(str(cell))}</{tag}>'
            for cell, font in zip(cells, fonts, strict=True)
        )
        return f"<tr>{''.join(tagged)}</tr>"

    head = f"<thead>{row('th', header)}</thead>" if header else ""
    body = "".join(row("td", cells) for cells in rows)
    # The classes keep MathJax from reading what stands between dollar signs as a formula.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f'<caption style="text-align:left;caption-side:top">{escape(caption)}</caption>'
        f"{head}<tbody>{body}</tbody></table>"
    )
