"""What each function is worth."""

import math
import numbers
from collections.abc import Iterable, Mapping

from snakes.common.arguments import shown
from snakes.grading.model.findings import FUNCTIONS

MAX_POINTS = 1_000_000
# The key of a total that the teacher has set, beside the names of the functions.
TOTAL = "points"
# The table's headings, short enough for a class to fit in 80 columns.
SHORT_NAMES = dict(zip(FUNCTIONS, ("throw", "board", "turn", "game", "analyze"), strict=True))

_BY_ANY_NAME = {name: full for full, short in SHORT_NAMES.items() for name in (full, short)}


def worth_of_each(points: Mapping[str, float] | None) -> dict[str, float]:
    """For all five functions. One that `points` does not name is worth 1."""
    if not isinstance(points, Mapping | None):
        raise TypeError(f"points must be a dict such as {{'turn': 2}}, got {shown(points)}")
    worth = dict.fromkeys(FUNCTIONS, 1.0)
    for name, value in (points or {}).items():
        function = function_called(name, "points")
        worth[function] = checked_points(value, MAX_POINTS, f"points[{name!r}]")
    return worth


def parse_option(option: str) -> tuple[str, float]:
    """The function and its worth, from `--points turn=2`."""
    name, _, number = (part.strip() for part in option.partition("="))
    function = function_called(name, "--points")
    try:
        return function, checked_points(float(number), MAX_POINTS, "--points")
    except ValueError:
        raise ValueError(
            f"--points {option!r} must give a number from 0 to {MAX_POINTS}, as in {name}=1.5"
        ) from None


def function_called(name: object, place: str) -> str:
    if isinstance(name, str) and name.lower() in _BY_ANY_NAME:
        return _BY_ANY_NAME[name.lower()]
    raise ValueError(
        f"{place} must name one of {', '.join(FUNCTIONS)} "
        f"(or {', '.join(SHORT_NAMES.values())}), got {shown(name)}"
    )


def checked_points(value: object, most: float, place: str, least: float = 0) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and least <= value <= most:  # type: ignore[operator]
        # Never -0.0.
        return float(value) + 0.0
    raise ValueError(
        f"{place} must be a number from {written(least)} to {written(most)}, got {shown(value)}"
    )


def total(points: Iterable[float]) -> float:
    # So that 0.1 and 0.2 make 0.3.
    return round(math.fsum(points), 10)


def written(points: float) -> str:
    return f"{points:.15g}"
