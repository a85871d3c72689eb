"""What the specs need to know of dice and boards. Every move comes from the library's rules."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from snakes import _native

MAX_LENGTH = 99
MAX_SIXES = 50
# A game that ignores its script must still end soon.
MAX_MEAN_TURNS = 100
MAX_TOTAL = 150
MAX_LIMIT = 1_000_000

PLAIN_TOTALS = (1, 2, 3, 4, 5, 7, 8, 9, 10, 11)
# Each goes from square 1 to square 12 and never lands on 11, so no rule comes into play but moving.
PLAIN_GAMES = ((11,), (5, 4, 2), (2, 4, 3, 2), (1, 3, 1, 4, 2), (7, 4), (2, 9), (1, 8, 2), (8, 3))
# Short games, in which each rule weighs heavily. Only a multiple of 6 would end a game on 7, 13, 19
# or 25 squares in one turn.
TELLING_BOARDS = ((2, 2), (7, 3), (6, 2), (6, 5), (12, 13), (12, 4), (13, 7), (19, 9), (25, 12))


def is_possible(total: int) -> bool:
    return total > 0 and total % 6 != 0


def dice_for(totals: Iterable[int]) -> list[int]:
    return [face for total in totals for face in [6] * (total // 6) + [total % 6]]


def totals_of(dice: Iterable[int]) -> list[int]:
    """Sixes at the end make a total too."""
    totals = [0]
    for face in dice:
        totals[-1] += face
        if face != 6:
            totals.append(0)
    return totals if totals[-1] else totals[:-1]


def arbitrary_dice(chance: random.Random | None = None) -> Iterator[int]:
    generator = chance or random.Random(0)
    while True:
        yield generator.getrandbits(32) % 6 + 1


@cache
def total_chances() -> dict[int, float]:
    return {t: 6.0 ** -len(dice_for([t])) for t in range(MAX_TOTAL) if is_possible(t)}


@cache
def _board(length: int, k: int) -> _native.Board:
    """It has a square 0 too, where some students begin."""
    snakes, any_die = dict.fromkeys(range(k, length, k), 1), _native.Die([1.0], False, False)
    return _native.Board(length, (snakes, None, None), 0, any_die, "stay")


def move(length: int, k: int, position: int, total: int) -> int:
    return _board(length, k).advance(position, total)


def squares_visited(length: int, k: int, totals: Iterable[int], start: int = 1) -> list[int]:
    """Where each turn ends, up to the end of the game."""
    squares = [start]
    for total in totals:
        if squares[-1] == length:
            break
        squares.append(move(length, k, squares[-1], total))
    return squares[1:]


@cache
def mean_game(length: int, k: int) -> float:
    return _native.Board.homework(length, k).expected_turns()


def ends_soon(length: int, k: int) -> bool:
    return mean_game(length, k) < MAX_MEAN_TURNS


@cache
def turn_chances(length: int, k: int, games: int) -> dict[int, float]:
    """The distribution of the turns of some games together."""
    chances = _native.turn_chances(length, k, games)
    return {turns: chance for turns, chance in enumerate(chances) if chance > 0}


def sizes_past(numbers: Sequence[int], tried: int) -> list[int]:
    """Counts of turns or games, above those `tried`, that pass a limit made of the `numbers`.

    The limit may be the largest number, or the largest two times a small board's length and `k`.
    """
    *_, second, largest = [1, 1, *sorted(n for n in numbers if 0 < n <= MAX_LIMIT)]
    limits = {largest, min(largest * second * 16, MAX_LIMIT)} if largest >= 100 else ()
    return [limit + 10 for limit in sorted(limits) if limit + 10 > tried]


def boards_up_to(longest: int) -> Iterator[tuple[int, int]]:
    return ((length, k) for length in range(2, longest + 1) for k in range(2, length + 2))


def starts(length: int, k: int) -> list[int]:
    """The squares where a turn can begin."""
    return [square for square in range(1, length) if square % k]


def spacings(length: int, chance: random.Random) -> Sequence[int]:
    """Snakes close together, far apart, and on the last square."""
    divisors = [k for k in range(2, length + 1) if length % k == 0]
    return chance.randint(2, 9), chance.randint(2, length + 1), chance.choice(divisors)
