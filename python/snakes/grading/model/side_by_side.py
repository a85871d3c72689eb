"""One call, as the reference makes it and as a student's function does."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from html import escape
from itertools import zip_longest
from typing import Any, NamedTuple, NoReturn

from snakes.common.display import encodable, printable

_TURN = "Throw total"
_WIDEST = 44
_MOST_ROWS = 12
_MOST_DICE = 30


@dataclass(frozen=True)
class Side:
    returned: str = "None"
    printed: str = ""
    error: str | None = None


class _Row(NamedTuple):
    expected: str
    got: str
    column: int | None = None
    """Of the first difference, in the one row that has it."""


@dataclass(frozen=True, repr=False)
class SideBySide:
    """What the reference and a student's function do in the same call, with the same dice.

    It prints as two columns with the first difference marked, and shows as a table in a notebook.
    Of a long game, it shows the turn where the two part.

    Attributes:
        call: The call, as text.
        dice: The faces that the die showed.
        expected: What the reference did. It has `returned`, which is the repr of the value,
            `printed`, and `error`, which is a text or None.
        got: The same for the student's function.
        replaced: The student's helpers for which correct ones stood in.

    >>> def get_throw_total():
    ...     return 6
    >>> both = snakes.compare(get_throw_total, dice=[6, 1])
    >>> both.same, both.expected.returned, both.got.returned
    (False, '7', '6')
    """

    __module__ = "snakes"

    call: str
    dice: tuple[int, ...]
    expected: Side
    got: Side
    replaced: tuple[str, ...] = ()

    @property
    def same(self) -> bool:
        """Whether both return and print exactly the same.

        >>> snakes.compare(snakes.turn, 9, 42, 5, False).same
        True
        """
        return self.expected == self.got

    def __bool__(self) -> NoReturn:
        raise TypeError("a SideBySide is neither true nor false. Ask for its .same")

    # A pickle holds the same plain data as the JSON, so it names no private class.
    def __getstate__(self) -> dict[str, Any]:
        return asdict(self)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update(vars(side_by_side_from(state)))

    def __repr__(self) -> str:
        headings, rows = _headings(self), _rows(self)
        width = max(len(row.expected) + 1 for row in [_Row("expected", ""), *rows])
        lines = [*headings, f"  {'expected':<{width}}| got"]
        for expected, got, column in rows:
            lines.append(f"{' ' if column is None else '>'} {expected:<{width}}| {got}".rstrip())
            if column is not None:
                caret = " " * column + "^"
                lines.append(f"  {caret:<{width}}| {caret}")
        return "\n".join(lines)

    def __str__(self) -> str:
        return encodable(repr(self))

    def _repr_html_(self) -> str:
        def cell(text: str, column: int | None, tag: str = "td") -> str:
            html = escape(text)
            if column is not None:
                mark = escape(text[column : column + 1] or " ")
                html = f"{escape(text[:column])}<mark>{mark}</mark>{escape(text[column + 1 :])}"
            style = "text-align:left;white-space:pre;font-family:monospace;padding:0 1em"
            return f'<{tag} style="{style}">{html}</{tag}>'

        head = cell("expected", None, "th") + cell("got", None, "th")
        body = "".join(f"<tr>{cell(a, at)}{cell(b, at)}</tr>" for a, b, at in _rows(self))
        # The classes keep MathJax from reading what stands between dollar signs as a formula.
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            '<caption style="text-align:left;caption-side:top">'
            f"{'<br>'.join(map(escape, _headings(self)))}</caption>"
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )


def side_by_side_from(data: Mapping[str, Any]) -> SideBySide:
    """Undoes `asdict`."""
    sides = Side(**data["expected"]), Side(**data["got"])
    return SideBySide(data["call"], tuple(data["dice"]), *sides, tuple(data["replaced"]))


def _headings(both: SideBySide) -> list[str]:
    dice = ", ".join(map(str, both.dice[:_MOST_DICE]))
    dice += f" and {len(both.dice) - _MOST_DICE:,} more" * (len(both.dice) > _MOST_DICE)
    lines = [f"{both.call}: {'the same' if both.same else 'they differ'}"]
    lines += [f"Dice: {dice}"] * bool(dice)
    lines += [f"With a correct {name} in place of yours." for name in both.replaced]
    lines += [f"Error: {both.got.error}"] * bool(both.got.error)
    is_silent_game = both.call.startswith("simulate_game") and not both.expected.printed
    lines += ["With output True, you see the turn where they part."] * (is_silent_game > both.same)
    return list(map(printable, lines))


def _rows(both: SideBySide) -> list[_Row]:
    sides = (both.expected, both.got)
    printed = list(zip_longest(*(_lines(side.printed) for side in sides)))
    ending = tuple("ends with an error" if s.error else f"returns {s.returned}" for s in sides)
    pairs = [*printed, ending]
    first = next((index for index, (a, b) in enumerate(pairs) if a != b), None)
    start, end = _window([line for line, _ in printed], len(printed) if first is None else first)
    rows = [_row(*pairs[at], is_first=at == first) for at in (*range(start, end), len(printed))]
    if end < len(printed):
        rows.insert(-1, _Row("...", "..."))
    if start:
        turns = sum((line or "").startswith(_TURN) for line, _ in printed[:start])
        skipped = f"... (turn {turns + 1} follows)" if turns else "..."
        rows.insert(0, _Row(skipped, skipped))
    return rows


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return whole + [f"{rest} (and no new line)"] * bool(rest)


def _window(expected: Sequence[str | None], row: int) -> tuple[int, int]:
    """The rows to show: all of a few, or else the turn that holds this row."""
    if len(expected) <= _MOST_ROWS:
        return 0, len(expected)
    turns = [at for at, line in enumerate(expected) if line and line.startswith(_TURN)]
    start = max((at for at in turns if at <= row), default=0)
    return start, min((at for at in turns if at > row), default=min(len(expected), row + 4))


def _row(expected: str | None, got: str | None, *, is_first: bool) -> _Row:
    a, b = (printable(line or "") for line in (expected, got))
    if not is_first:
        return _Row(_cut(a, 0), _cut(b, 0))
    a, b = (
        "(nothing more)" if line is None else text or "(a blank line)"
        for line, text in ((expected, a), (got, b))
    )
    column = next((at for at, (x, y) in enumerate(zip_longest(a, b)) if x != y), 0)
    shift = max(column - _WIDEST + 10, 0) if max(len(a), len(b)) > _WIDEST else 0
    return _Row(_cut(a, shift), _cut(b, shift), column - shift)


def _cut(text: str, shift: int) -> str:
    """Two of these fit side by side. A board of dots needs another sign for what is left out."""
    text = "~" + text[shift + 1 :] if shift else text
    return text if len(text) <= _WIDEST else text[: _WIDEST - 1] + "~"
