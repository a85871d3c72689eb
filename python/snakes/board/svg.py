"""Draws a board as SVG. Every square is opaque, to suit any theme."""

import base64
import math
from collections.abc import Callable, Iterator, Mapping

from snakes.board import layout
from snakes.board.layout import Route

# For a notebook, which shows a board unasked.
MOST_SQUARES = 1024

SNAKE, LADDER = "#c2410c", "#1d64a8"
_SNAKE_SQUARE, _LADDER_SQUARE = "#fbd9c5", "#cfe3f7"
_PLAIN = ("#fbf7ec", "#efe7d2")
_INK, _END = "#2b2b2b", "#ffe08a"

_CELL = 48
# In pixels: a narrower board is enlarged, and a wider one takes the window's width.
_FIXED_WIDTHS = (260, 600)
_WIDEST_PICTURE = 1000

_ToPage = Callable[[complex], complex]


def draw(length: int, start: int, jumps: Mapping[int, int]) -> str:
    """An SVG document, which shrinks to fit a narrow window."""
    width, height = (layout.columns(length) + 1 - start) * _CELL, layout.rows(length) * _CELL

    def on_page(point: complex) -> complex:
        return point.conjugate() * _CELL + complex((1.5 - start) * _CELL, height - _CELL / 2)

    squares, labels = [], []
    for square in range(start, length + 1):
        fill = _END if square in (start, length) else _PLAIN[square % 2]
        corner = on_page(complex(*layout.cell(square, length)) - 0.5 + 0.5j)
        x, y = round(corner.real), round(corner.imag)
        labels.append(f'<text x="{x + 3}" y="{y + 14}">{square}</text>')
        if (target := jumps.get(square, square)) != square:
            is_snake = target < square
            fill = _SNAKE_SQUARE if is_snake else _LADDER_SQUARE
            labels.append(
                f'<text x="{x + _CELL - 3}" y="{y + _CELL - 4}" text-anchor="end" '
                f'font-weight="bold" fill="{SNAKE if is_snake else LADDER}">'
                f"{'&#8595;' if is_snake else '&#8593;'}{target}</text>"
            )
        squares.append(f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{fill}"/>')
    bodies = (
        "".join((_snake if route.is_snake else _ladder)(route, on_page))
        for route in layout.routes(length, jumps)
    )

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'{_size(width, height)} font-family="sans-serif" '
        f'font-size="{13 if length < 10_000 else 9}"><title>A board of {length} squares</title>'
        f'<g stroke="#b9ad8f">{"".join(squares)}</g>'
        f'<g fill="none" stroke-linecap="round" stroke-linejoin="round">{"".join(bodies)}</g>'
        f'<g fill="{_INK}" stroke="#fff" stroke-width="2.5" stroke-opacity=".8" '
        f'stroke-linejoin="round" paint-order="stroke">{"".join(labels)}</g></svg>'
    )


def as_html(picture: str) -> str:
    """JupyterLab cuts off an SVG that is wider than the window, but shrinks an image in HTML."""
    source = f"data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"
    return f'<img src="{source}" alt="The board" style="max-width:min(100%,{_WIDEST_PICTURE}px)"/>'


def _size(width: int, height: int) -> str:
    if width > _FIXED_WIDTHS[1]:
        return f'style="max-width:min(100%,{_WIDEST_PICTURE}px)"'
    scale = min(2, max(1, _FIXED_WIDTHS[0] / width))
    size = f'width="{width * scale:.0f}" height="{height * scale:.0f}"'
    return f'{size} style="max-width:100%;height:auto"'


def _beside(route: Route, share: float, pixels: float, on_page: _ToPage) -> str:
    point = on_page(route.point(share) + route.heading(share) * 1j * pixels / _CELL)
    return f"{point.real:.1f},{point.imag:.1f}"


def _snake(route: Route, on_page: _ToPage) -> Iterator[str]:
    bends, size = max(2, round(abs(route.span))), min(1, abs(route.span) + 0.2)
    shares = [step / (8 * bends) for step in range(8 * bends + 1)]

    def flank(share: float, side: int) -> str:
        wriggle, girth = 5 * math.sin(math.pi * bends * share), 0.5 + 3 * math.sqrt(1 - share)
        return _beside(route, share, size * (wriggle + side * girth), on_page)

    def dot(across: float, radius: float, fill: str) -> str:
        x, y = _beside(route, 0, size * across, on_page).split(",")
        return f'<circle cx="{x}" cy="{y}" r="{size * radius:.1f}" fill="{fill}"/>'

    outline = [flank(share, 1) for share in shares] + [flank(share, -1) for share in shares[::-1]]
    yield f'<polygon points="{" ".join(outline)}" fill="{SNAKE}" fill-opacity=".75"/>'
    yield dot(0, 6.5, SNAKE)
    yield from (dot(eye, 1.5, "#fff") for eye in (-2.7, 2.7))


def _ladder(route: Route, on_page: _ToPage) -> Iterator[str]:
    count = max(3, round(abs(route.span) * _CELL / 11))
    rungs = [(rung + 0.5) / count for rung in range(count)]
    along = [0, *rungs, 1] if route.bulge else [0, 1]
    lines = [[(share, side) for share in along] for side in (-5, 5)]
    lines += [[(rung, -5), (rung, 5)] for rung in rungs]
    path = "".join("M" + "L".join(_beside(route, *at, on_page) for at in line) for line in lines)
    yield f'<path d="{path}" stroke="{LADDER}" stroke-width="2" stroke-opacity=".8"/>'
