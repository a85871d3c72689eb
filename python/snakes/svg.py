"""Draws a board for a notebook. Every mark lies on an opaque square, to suit any theme."""

import math
from collections.abc import Iterator, Mapping

from snakes import layout

MOST_SQUARES = 1024

_CELL = 48
_WIDEST_PICTURE = 820
# More would hide the board, so each becomes a stub that points the way.
_MOST_WHOLE_JUMPS = 40

_PLAIN = ("#fbf7ec", "#efe7d2")
_INK, _END = "#2b2b2b", "#ffe08a"
_SNAKE, _SNAKE_SQUARE = "#c2410c", "#fbd9c5"
_LADDER, _LADDER_SQUARE = "#1d64a8", "#cfe3f7"


def draw(length: int, start: int, jumps: Mapping[int, int]) -> str:
    """An SVG document. Points are complex numbers, which makes turning them simple."""
    jumps = {head: tail for head, tail in jumps.items() if head != tail}
    width, height = (layout.columns(length) + 1 - start) * _CELL, layout.rows(length) * _CELL

    def centre(square: int) -> complex:
        column, row = layout.cell(square, length)
        return complex((column + 1.5 - start) * _CELL, height - (row + 0.5) * _CELL)

    squares, labels = [], []
    bodies: list[str] = []
    for square in range(start, length + 1):
        fill = _END if square in (start, length) else _PLAIN[square % 2]
        corner = centre(square) - complex(_CELL, _CELL) / 2
        number = f'<text x="{corner.real + 3:g}" y="{corner.imag + 14:g}">{square}</text>'
        if square in jumps:
            is_snake = jumps[square] < square
            fill = _SNAKE_SQUARE if is_snake else _LADDER_SQUARE
            number += (
                f'<text x="{corner.real + _CELL - 3:g}" y="{corner.imag + _CELL - 4:g}" '
                f'text-anchor="end" font-weight="bold" fill="{_SNAKE if is_snake else _LADDER}">'
                f"{'&#8595;' if is_snake else '&#8593;'}{jumps[square]}</text>"
            )
            span = centre(jumps[square]) - centre(square)
            if len(jumps) > _MOST_WHOLE_JUMPS:
                span *= _CELL / 2 / abs(span)
            bodies += (_snake if is_snake else _ladder)(centre(square), span)
        squares.append(
            f'<rect x="{corner.real:g}" y="{corner.imag:g}" width="{_CELL}" height="{_CELL}" '
            f'fill="{fill}"/>'
        )
        labels.append(number)

    scale = min(1, _WIDEST_PICTURE / width)
    numbers = "".join(labels)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" font-family="sans-serif" '
        f'font-size="13"><title>A board of {length} squares</title>'
        f'<g stroke="#b9ad8f">{"".join(squares)}</g>'
        f'<g fill="none" stroke-linecap="round" stroke-linejoin="round">{"".join(bodies)}</g>'
        f'<g fill="{_INK}" stroke="#fff" stroke-width="2.5" stroke-opacity=".8" '
        f'stroke-linejoin="round" paint-order="stroke">{numbers}</g></svg>'
    )


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def _dot(point: complex, radius: float, fill: str) -> str:
    return f'<circle cx="{point.real:.1f}" cy="{point.imag:.1f}" r="{radius}" fill="{fill}"/>'


def _snake(head: complex, span: complex) -> Iterator[str]:
    side = span / abs(span) * 1j
    bends = max(2, round(abs(span) / _CELL))
    places = [step / (6 * bends) for step in range(6 * bends + 1)]
    spine = [head + span * place + side * 6 * math.sin(math.pi * bends * place) for place in places]
    flank = [side * (0.5 + 3 * (1 - place) ** 0.5) for place in places]
    left = [point + offset for point, offset in zip(spine, flank, strict=True)]
    right = [point - offset for point, offset in zip(spine, flank, strict=True)]
    outline = " ".join(map(_xy, left + right[::-1]))
    yield f'<polygon points="{outline}" fill="{_SNAKE}" fill-opacity=".75"/>'
    yield _dot(head, 6.5, _SNAKE)
    yield from (_dot(head + side * eye, 1.5, "#fff") for eye in (-2.7, 2.7))


def _ladder(foot: complex, span: complex) -> Iterator[str]:
    top, side = foot + span, span / abs(span) * 5j
    rungs = round(abs(span) / 11)
    middles = (foot + span * (rung + 0.5) / rungs for rung in range(rungs))
    lines = [(foot + side, top + side), (foot - side, top - side)]
    lines += [(middle - side, middle + side) for middle in middles]
    path = "".join(f"M{_xy(one)}L{_xy(other)}" for one, other in lines)
    yield f'<path d="{path}" stroke="{_LADDER}" stroke-width="2" stroke-opacity=".8"/>'
