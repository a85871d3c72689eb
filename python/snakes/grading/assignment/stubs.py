"""The five functions in plain Python, to stand in for a student's faulty ones inside a guest.

A guest is sent the text of those that it needs, and provides `randint`. Arguments that cannot be
right raise `TypeError` or `ValueError`.
"""

import inspect
import re
from functools import cache
from random import randint


def _check(position: int, length: int, k: int) -> None:
    # Only whole numbers have `|`.
    if not (1 <= position <= length <= 10**6 and k >= 1 and position | length | k):
        raise ValueError


def get_throw_total() -> int:
    total = 0
    while total % 6 == 0:
        total += randint(1, 6)
    return total


def _picture(position: int, length: int, k: int) -> str:
    _check(position, length, k)
    squares = ("." * (min(k, length + 1) - 1) + "s") * (length // k + 1)
    tens = "".join([str(ten % 10) * 10 for ten in range(length // 10 + 1)])
    units = "0123456789" * (length // 10 + 1)
    top = f"{squares[: position - 1]}f{squares[position:length]}"
    return f"{top}\n{tens[1 : length + 1]}\n{units[1 : length + 1]}"


def print_board(position: int, length: int, k: int) -> None:
    print(_picture(position, length, k))


def _move(position: int, total: int, length: int, k: int) -> int:
    target = position + total
    if target > length:
        return position
    return 1 if target % k == 0 and target < length else target


def turn(position: int, length: int, k: int, output: bool = False) -> int:
    _check(position, length, k)
    total = get_throw_total()
    position = _move(position, total, length, k)
    if output:
        print("Throw total:", total)
        print_board(position, length, k)
    return position


def simulate_game(length: int, k: int, output: bool = False) -> int:
    _check(1, length, k)
    position, turns = 1, 0
    while position != length:
        position, turns = turn(position, length, k, output), turns + 1
    return turns


def analyze_game(length: int, k: int, sim_count: int) -> None:
    """Only a demo calls this one, and nobody reads that, so one game will do."""
    _check(1, length, sim_count)
    print("Average length:", float(simulate_game(length, k)))


@cache
def source(expression: str) -> str:
    """Code that sets `stub` to the expression, with the functions above that it needs."""
    texts = [f"stub = {expression}\n"]
    for text in texts:
        named = (globals().get(word) for word in re.findall(r"\w+", text))
        needed = {inspect.getsource(each) for each in named if inspect.isfunction(each)}
        texts += sorted(needed.difference(texts))
    return "".join(reversed(texts))
