"""Where each square lies in a picture of a board."""

import math


def columns(length: int) -> int:
    return min(length, 10) if length <= 100 else math.isqrt(length - 1) + 1


def rows(length: int) -> int:
    return (length - 1) // columns(length) + 1


def cell(square: int, length: int) -> tuple[int, int]:
    """The column and the row from the bottom left, back and forth. Square 0 is left of square 1."""
    if square == 0:
        return -1, 0
    row, column = divmod(square - 1, columns(length))
    return columns(length) - 1 - column if row % 2 else column, row
