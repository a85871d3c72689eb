"""The five functions, and what the grader says about each."""

from dataclasses import dataclass
from typing import Literal

FUNCTIONS = ("get_throw_total", "print_board", "turn", "simulate_game", "analyze_game")

Verdict = Literal["pass", "note", "fail", "missing", "unchecked"]


@dataclass(frozen=True)
class Finding:
    """The verdict on one function, or on the code around the functions, and why.

    Attributes:
        verdict: `pass`, `note`, `fail`, `missing` or `unchecked`.
        message: What the student is told.
        mistake: For `fail` and `missing`, the id of the mistake, such as `second-throw`.

    >>> snakes.Finding("fail", "This turn threw 2 times.", "second-throw").mistake
    'second-throw'
    """

    __module__ = "snakes"

    verdict: Verdict
    message: str = ""
    mistake: str | None = None

    @property
    def passed(self) -> bool:
        """Whether the verdict is `pass` or `note`, which both earn the points.

        >>> snakes.Finding("note").passed
        True
        """
        return self.verdict in ("pass", "note")
