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

__all__ = [
    "Board",
    "ClassReport",
    "Die",
    "EndlessGameError",
    "Finding",
    "Report",
    "SideBySide",
    "SolverError",
    "TurnDistribution",
    "analyze_game",
    "check",
    "check_class",
    "compare",
    "dice",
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
    from snakes.board.board import Board
    from snakes.board.die import Die
    from snakes.board.distribution import TurnDistribution
    from snakes.board.grid import expected_turns, simulate_batch
    from snakes.grading.api import check, check_class
    from snakes.grading.class_report import ClassReport
    from snakes.grading.comparing import compare
    from snakes.grading.model.findings import Finding
    from snakes.grading.model.side_by_side import SideBySide
    from snakes.grading.report import Report
    from snakes.grading.scripted_dice import dice
else:
    # The five functions, and each of the grader's children, should not wait for NumPy and the rest.
    _MODULES = {
        "Board": "board.board",
        "ClassReport": "grading.class_report",
        "Die": "board.die",
        "Finding": "grading.model.findings",
        "Report": "grading.report",
        "SideBySide": "grading.model.side_by_side",
        "TurnDistribution": "board.distribution",
        "check": "grading.api",
        "check_class": "grading.api",
        "compare": "grading.comparing",
        "dice": "grading.scripted_dice",
        "expected_turns": "board.grid",
        "simulate_batch": "board.grid",
    }

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            globals()[name] = getattr(importlib.import_module(f"snakes.{_MODULES[name]}"), name)
            return globals()[name]
        if name in ("pig", "plot"):
            return importlib.import_module(f"snakes.{name}")
        raise AttributeError(f"module 'snakes' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "pig", "plot", "__version__"]
