"""The five functions, and what the grader says about each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from snakes.grading.model.side_by_side import SideBySide, side_by_side_from

FUNCTIONS = ("get_throw_total", "print_board", "turn", "simulate_game", "analyze_game")

Verdict = Literal["pass", "note", "fail", "missing", "unchecked"]


@dataclass(frozen=True)
class Finding:
    """The verdict on one function, or on the code around the functions, and why.

    Attributes:
        verdict: `pass`, `note`, `fail`, `missing` or `unchecked`.
        message: What the student is told.
        mistake: For `fail` and `missing`, the id of the mistake, such as `second-throw`.
        lines: Up to three numbers of lines where the mistake is, the likeliest first. In a
            notebook they count through all its code cells, and the message gives the cell.
        more: A `Finding` for each further mistake in the function.
        example: The message's call as a `SideBySide`, or None if one call cannot show the mistake.

    It is true if it `passed`.

    >>> snakes.Finding("fail", "This turn threw 2 times.", "second-throw").mistake
    'second-throw'
    """

    __module__ = "snakes"

    verdict: Verdict
    message: str = ""
    mistake: str | None = None
    lines: tuple[int, ...] = ()
    more: tuple["Finding", ...] = ()
    example: SideBySide | None = None

    @property
    def passed(self) -> bool:
        """Whether the verdict is `pass` or `note`, which both earn the points.

        >>> snakes.Finding("note").passed
        True
        """
        return self.verdict in ("pass", "note")

    def __bool__(self) -> bool:
        return self.passed


def from_plain(data: Mapping[str, Any]) -> Finding:
    """Undoes `asdict`, also of a release that had fewer fields."""
    lines, more = tuple(data.get("lines", ())), tuple(map(from_plain, data.get("more", ())))
    example = side_by_side_from(data["example"]) if data.get("example") else None
    return Finding(**{**data, "lines": lines, "more": more, "example": example})
