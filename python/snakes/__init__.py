"""Snakes and Ladders, and Pig: play, simulate, solve and grade.

Only `snakes`, `snakes.pig` and `snakes.plot` are public. Every other module is private.

>>> round(snakes.expected_turns(100, 5))
576
"""

import importlib
from typing import TYPE_CHECKING

from snakes._native import (
    EndlessGameError,
    SolverError,
    analyze_game,
    get_throw_total,
    print_board,
    simd_level,
    simulate_game,
    turn,
)
from snakes._native import __version__ as __version__
from snakes.board import Board
from snakes.die import Die
from snakes.distribution import TurnDistribution
from snakes.grid import expected_turns, simulate_batch

__all__ = [
    "Board",
    "ClassReport",
    "Die",
    "EndlessGameError",
    "Finding",
    "Report",
    "SolverError",
    "TurnDistribution",
    "analyze_game",
    "check",
    "check_class",
    "expected_turns",
    "get_throw_total",
    "print_board",
    "simd_level",
    "simulate_batch",
    "simulate_game",
    "turn",
]

if TYPE_CHECKING:
    from snakes import pig as pig
    from snakes import plot as plot
    from snakes.grading.api import check, check_class
    from snakes.grading.facts.findings import Finding
    from snakes.grading.marks.class_report import ClassReport
    from snakes.grading.report import Report
else:
    # The grader has libraries of its own, which `import snakes` should not wait for.
    _GRADER = {
        "ClassReport": "marks.class_report",
        "Finding": "facts.findings",
        "Report": "report",
        "check": "api",
        "check_class": "api",
    }

    def __getattr__(name: str) -> object:
        if name in _GRADER:
            return getattr(importlib.import_module(f"snakes.grading.{_GRADER[name]}"), name)
        if name in ("pig", "plot"):
            return importlib.import_module(f"snakes.{name}")
        raise AttributeError(f"module 'snakes' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "pig", "plot", "__version__"]
