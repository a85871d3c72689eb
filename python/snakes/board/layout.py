"""Where the squares and jumps lie in a picture of a board.

A point is a complex number, which makes turning it simple. Square 1 is at 0, the next column at 1
and the next row at 1j.
"""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

_MOST_WHOLE_JUMPS_TO_A_SQUARE = 3
_GAP_BETWEEN_BENDS = 0.28
_STUB_LENGTH = 0.5


@functools.lru_cache(maxsize=1)
def columns(length: int) -> int:
    """As in a square, or up to half as many again if that fills the top row."""
    fewest = math.isqrt(length - 1) + 1
    widths = range(fewest, int(1.5 * math.sqrt(length)) + 1)
    return next((width for width in widths if length % width == 0), fewest)


def rows(length: int) -> int:
    return (length - 1) // columns(length) + 1


def cell(square: int, length: int) -> tuple[int, int]:
    """The column and the row from the bottom left, back and forth. Square 0 is left of square 1."""
    if square == 0:
        return -1, 0
    row, column = divmod(square - 1, columns(length))
    return columns(length) - 1 - column if row % 2 else column, row


class Route(NamedTuple):
    """The way of a snake or a ladder: a parabola, whose middle is `bulge` off the straight line."""

    is_snake: bool
    target: int
    start: complex
    span: complex
    bulge: complex = 0

    @property
    def is_stub(self) -> bool:
        return abs(self.span) < 1

    def point(self, share: float) -> complex:
        return self.start + self.span * share + self.bulge * 4 * share * (1 - share)

    def heading(self, share: float) -> complex:
        tangent = self.span + self.bulge * (4 - 8 * share)
        return tangent / abs(tangent)


def routes(
    length: int, jumps: Mapping[int, int], can_name: Callable[[Route], bool] = lambda _: True
) -> list[Route]:
    """Jumps that would make a tangle are stubs, which stay on their square and point the way.

    A jump stays whole unless the picture `can_name` the square that it leads to.
    """
    arrivals = Counter(jumps.values())
    whole: list[Route] = []
    stubs: list[Route] = []
    for origin, target in jumps.items():
        if origin != target:
            start, end = complex(*cell(origin, length)), complex(*cell(target, length))
            is_one_of_many = arrivals[target] > _MOST_WHOLE_JUMPS_TO_A_SQUARE
            route = Route(target < origin, target, start, end - start)
            (stubs if is_one_of_many else whole).append(route)
    if sum(abs(route.span) for route in whole) > length + 10:
        whole, stubs = [], whole + stubs
    whole += itertools.filterfalse(can_name, stubs)
    stubs = list(filter(can_name, stubs))

    lines = defaultdict(list)
    for route in whole:
        lines[_line(route)].append(route)
    return [*map(_stub, stubs), *(it for line in lines.values() for it in _apart(line, length))]


def _line(route: Route) -> tuple[int, int, float]:
    """The same for all routes on one straight line: its direction, and its distance from 0."""
    across, up = int(route.span.real), int(route.span.imag)
    step = math.gcd(across, up) * (1 if (across, up) > (0, 0) else -1)
    across, up = across // step, up // step
    return across, up, route.start.real * up - route.start.imag * across


def _apart(line: list[Route], length: int) -> Iterator[Route]:
    """Bends routes off their line, the longer ones further, so that none hides another.

    One that is alone stays straight, unless it runs along a row, through all of its numbers.
    """
    if len(line) == 1 and line[0].span.imag:
        yield from line
        return
    middle = complex(columns(length) - 1, rows(length) - 1) / 2
    side = line[0].heading(0) * 1j
    inwards = side if ((middle - line[0].start) / side).real >= 0 else -side
    depths, depth = {}, 0.0
    for span, is_snake in sorted({(abs(route.span), route.is_snake) for route in line}):
        depth = max(depth + _GAP_BETWEEN_BENDS, 0.18 * span**0.85)
        depths[span, is_snake] = min(depth, middle.imag + 0.4)
    for route in line:
        yield route._replace(bulge=inwards * depths[abs(route.span), route.is_snake])


def _stub(route: Route) -> Route:
    span = route.heading(0) * _STUB_LENGTH
    # Low and to the left, clear of the numbers.
    return route._replace(start=route.start - span / 2 - (0.12 + 0.14j), span=span)
