"""The scripted calls."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product

from snakes.grading.child.faults import ONE_THROW, Call
from snakes.grading.child.reference import Example, dice_for, is_possible, mean_turns, play

MAX_LENGTH = 99
MAX_SIXES = 50
LONG_GAME_TURNS = 12_000
# A game that ignores its script must still end soon.
MAX_MEAN_TURNS = 100

PLAIN_TOTALS = (1, 2, 3, 4, 5, 7, 8, 9, 10, 11)
# Each goes from square 1 to square 12 and never lands on 11, so no rule comes into play but moving.
PLAIN_GAMES = ((11,), (5, 4, 2), (2, 4, 3, 2), (1, 3, 1, 4, 2), (7, 4), (2, 9), (1, 8, 2), (8, 3))


@cache
def probes(name: str) -> list[Example]:
    """The plainest calls. A function that gets these right is reading the script as we mean it."""
    if name == "get_throw_total":
        return [play(Call(name), dice_for([total])) for total in PLAIN_TOTALS]
    if name == "turn":
        calls = [Call(name, (1, 14, 13, output)) for output in (False, True)]
        return [play(call, dice_for([total])) for call in calls for total in PLAIN_TOTALS]
    if name == "simulate_game":
        calls = [Call(name, (12, 11, output)) for output in (False, True)]
        return [play(call, dice_for(game)) for call in calls for game in PLAIN_GAMES]
    if name == "analyze_game":
        dice = dice_for(sum(PLAIN_GAMES, ()))
        return [play(Call(name, (12, 11, games)), dice) for games in (1, 2, 4, 8)]
    return []


@cache
def examples(name: str) -> list[Example]:
    """Smallest first, so that the first to fail is the one to show."""
    make = {
        "get_throw_total": _throws,
        "print_board": _boards,
        "turn": _turns,
        "simulate_game": _games,
        "analyze_game": _averages,
    }[name]
    return sorted([*make(random.Random(name)), *probes(name)], key=_size)


def boards_up_to(longest: int) -> Iterator[tuple[int, int]]:
    return ((length, k) for length in range(2, longest + 1) for k in range(2, length + 2))


def starts(length: int, k: int) -> list[int]:
    """The squares where a turn can begin."""
    return [square for square in range(1, length) if square % k]


def ends_soon(length: int, k: int) -> bool:
    return mean_turns(Call("simulate_game", (length, k, False))) < MAX_MEAN_TURNS


def completed(call: Call, opening: Iterable[int], chance: random.Random | None = None) -> Example:
    """The call played from the dice of `opening`, and then from arbitrary ones."""

    def rest() -> Iterator[int]:
        generator = chance or random.Random(0)
        while True:
            yield generator.getrandbits(32) % 6 + 1

    return play(call, chain(opening, rest()))


def _size(example: Example) -> tuple[int, ...]:
    call = example.call
    length = call.board[0] if call.arguments else 0
    # A printed game shows where it goes wrong, which its length alone does not.
    is_silent_game = call.name == "simulate_game" and not call.prints_turns
    return len(example.dice) > MAX_SIXES, length, is_silent_game, len(example.dice)


def _spacings(length: int, chance: random.Random) -> Sequence[int]:
    """Snakes close together, far apart, and on the last square."""
    divisors = [k for k in range(2, length + 1) if length % k == 0]
    return chance.randint(2, 9), chance.randint(2, length + 1), chance.choice(divisors)


def _throws(chance: random.Random) -> Iterator[Example]:
    for sixes, last in product(range(MAX_SIXES + 1), range(1, 6)):
        yield play(ONE_THROW, [6] * sixes + [last])


def _boards(chance: random.Random) -> Iterator[Example]:
    for length, k in boards_up_to(10):
        for position in range(1, length + 1):
            yield play(Call("print_board", (position, length, k)), ())
    for length in range(11, MAX_LENGTH + 1):
        positions = chance.sample([1, length, chance.randint(2, length - 1)], 3)
        for position, k in zip(positions, _spacings(length, chance), strict=True):
            yield play(Call("print_board", (position, length, k)), ())


def _turns(chance: random.Random) -> Iterator[Example]:
    def landing_on(squares: Iterable[int], position: int, length: int, k: int) -> Iterator[Example]:
        for total in filter(is_possible, (square - position for square in squares)):
            # Printing a long board is most of what these calls cost.
            for output in (False, True) if length <= 20 else (chance.random() < 1 / 3,):
                yield play(Call("turn", (position, length, k, output)), dice_for([total]))

    for length, k in boards_up_to(6):
        for position in starts(length, k):
            yield from landing_on(range(length + 4), position, length, k)
    for length in range(7, MAX_LENGTH + 1):
        k = _spacings(length, chance)[length % 3]
        position = chance.choice(starts(length, k))
        snake = position + k - position % k
        past = length + chance.randint(2, 12)
        squares = (snake, snake + 1, snake + k, length - 1, length, length + 1, past)
        yield from landing_on(squares, position, length, k)
    # For a `turn` with a die of its own.
    yield from landing_on(range(2, MAX_LENGTH, 5), 1, MAX_LENGTH, MAX_LENGTH)
    yield from landing_on([2 + 6 * MAX_SIXES], 1, 2, 2)


def _games(chance: random.Random) -> Iterator[Example]:
    def game(length: int, k: int, opening: Sequence[int] = ()) -> list[Example]:
        silent = completed(Call("simulate_game", (length, k, False)), dice_for(opening), chance)
        return [silent, play(Call("simulate_game", (length, k, True)), silent.dice)]

    for length, k in boards_up_to(10):
        yield from game(length, k)
        if is_possible(length - 1):
            yield from game(length, k, [length - 1])
    for length in (*range(11, 31), 42, 50, 64, 75, 90, MAX_LENGTH):
        for k in _spacings(length, chance)[length % 2 :: 2]:
            if ends_soon(length, k):
                yield from game(length, k)
    yield from game(2, 2, [2, 1])
    yield from game(MAX_LENGTH, 33, [32, 65, 97, 2, 1])
    yield from game(2, 2, [1 + 6 * MAX_SIXES, 1])
    # For a limit on turns, on bites, or on throws that overshoot.
    yield from game(4, 2, [1] * 600 + [5] * 600)
    yield play(Call("simulate_game", (4, 2, False)), [1] * LONG_GAME_TURNS + [3])


def _averages(chance: random.Random) -> Iterator[Example]:
    def average(length: int, k: int, games: int, opening: Sequence[int] = ()) -> Example:
        return completed(Call("analyze_game", (length, k, games)), dice_for(opening), chance)

    for games, first in product((1, 2, 3), ([1], [2, 1], [2, 2, 1])):
        yield average(2, 2, games, first + [1] * games)
    for length, k in boards_up_to(9):
        yield average(length, k, chance.choice((1, 2, 3, 7)))
    for length, k, games in ((11, 5, 100), (20, 5, 10), (42, 5, 7), (16, 4, 13), (99, 20, 3)):
        yield average(length, k, games)
    yield average(2, 2, 1, [1 + 6 * MAX_SIXES, 1])
    yield average(2, 2, 1009, [2] + [1] * 1009)
    yield average(4, 2, 3, [1] * 1200)
