"""One game at the keyboard."""

import numbers
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeAlias

from snakes import _native
from snakes.common.arguments import shown
from snakes.pig import words
from snakes.pig.analysis import advise, turn_scores
from snakes.pig.functions import Player, Questions, name_of
from snakes.pig.rules import CLASSIC, Game, Rules, roll
from snakes.pig.strategies import Strategy, game_for, optimal

Seat: TypeAlias = Player | Literal["human"] | None

# Printing these takes some 200 MB.
_MOST_TURNS_WITHOUT_POINTS = 10**6


def play(
    first: Seat = "human",
    second: Seat = None,
    *,
    goal: int | None = None,
    rules: Rules | None = None,
) -> int | None:
    """Play one game, and return the winner, 0 or 1, or None if a human leaves.

    Each player is "human", a strategy, or None for the optimal one. A human types r to roll, h to
    hold, ? for advice or q to leave. The die is `random.randint`, so `random.seed` repeats a game.
    Two computers that would take over a million turns to score get an `EndlessGameError`.

    >>> import random
    >>> from snakes import pig
    >>> random.seed(5)
    >>> pig.play(pig.hold_at(5), None, goal=8)
    Pig to 8. Player 1 is hold_at(5) and Player 2 is optimal(goal=8).
    ...
    Player 2 wins, 9 to 5.
    1
    """
    given = {"first": first, "second": second}
    game = game_for(goal, rules, **{name: it for name, it in given.items() if _is_player(name, it)})
    seats = [_computer(first, game)]
    seats.append(seats[0] if second is first else _computer(second, game))
    try:
        winner = _play_game(seats, game)
    except _Left:
        print("Game abandoned.")
        return None
    for computer in filter(None, seats):
        computer.questions.reader.check_that_it_answers()
    return winner


class _Left(Exception):
    """A human has typed q."""


class _Computer:
    """Asks a function only as the game goes, so here it may be random or talk to someone."""

    def __init__(self, player: Player, game: Game) -> None:
        self.player, self._game = player, game
        self.questions = Questions(player, game.goal)

    def rolls(self, own: int, opponent: int, turn: int) -> bool:
        if isinstance(self.player, Strategy):
            return self.player._core.rolls(own, opponent, turn, self._game.goal)
        return turn == 0 or self.questions.rolls(own, opponent, turn)

    def first_stop(self, own: int, opponent: int) -> int:
        """The lowest turn score at which it holds or wins, from the least gain on."""
        least, needed = min(self._game.rules.gains), self._game.goal - own
        holds = (turn for turn in range(least, needed) if not self.rolls(own, opponent, turn))
        return next(holds, needed)


def _is_player(name: str, seat: Seat) -> bool:
    """Whether a seat is neither a human's nor left to the optimal player."""
    if isinstance(seat, str | numbers.Integral) and seat != "human":
        message = f'{name} must be "human", a strategy or None, got {shown(seat)}'
        if isinstance(seat, str):
            raise ValueError(message)
        raise TypeError(f"{message}. For a game to {seat}, write goal={seat}.")
    return seat is not None and not isinstance(seat, str)


def _computer(seat: Seat, game: Game) -> _Computer | None:
    """None for a human."""
    if isinstance(seat, str):
        return None
    return _Computer(optimal(game.goal, rules=game.rules) if seat is None else seat, game)


def _play_game(seats: Sequence[_Computer | None], game: Game) -> int:
    goal, totals, mover = game.goal, [0, 0], 0
    _refuse_a_standstill(seats, totals, game)

    names = ["Player 1", "Player 2"]
    if seats.count(None) == 1:
        names = ["Computer" if computer else "You" for computer in seats]
    introductions = " and ".join(
        f"{name} is {name_of(computer.player)}"
        for name, computer in zip(names, seats, strict=True)
        if computer
    )
    print(f"{words.title(game)}. {introductions}." if introductions else f"{words.title(game)}.")
    if game.rules != CLASSIC:
        print(words.stakes(game.rules))

    while True:
        name, own, opponent = names[mover], totals[mover], totals[1 - mover]
        print("\nYour turn." if name == "You" else f"\n{name}'s turn.")
        standings = ", ".join(f"{name} {total}" for name, total in zip(names, totals, strict=True))
        computer = seats[mover]
        rolls = computer.rolls if computer else partial(_ask, standings, game)
        totals[mover] = _play_turn(name, own, game, partial(rolls, own, opponent))
        if totals[mover] >= goal:
            print(f"\n{_does(name, 'win')}, {totals[mover]} to {opponent}.")
            return mover
        if totals[mover] != own:
            _refuse_a_standstill(seats, totals, game)
        mover = 1 - mover


def _refuse_a_standstill(seats: Sequence[_Computer | None], totals: list[int], game: Game) -> None:
    """Nobody scores without reaching a turn score at which they stop, which bounds the wait.

    Solving the whole game instead would ask a function up to 500 million questions.
    """
    goal, rules = game.goal, game.rules

    def turns_until_one_reaches(*stops: int) -> float:
        return 2 / sum(float(turn_scores(stop, rules=rules)[1:].sum()) for stop in stops)

    first, second = seats
    if not first or not second:
        return
    if turns_until_one_reaches(*(goal - total for total in totals)) <= _MOST_TURNS_WITHOUT_POINTS:
        return
    turns = turns_until_one_reaches(first.first_stop(*totals), second.first_stop(*totals[::-1]))
    if turns > _MOST_TURNS_WITHOUT_POINTS:
        raise _native.EndlessGameError(
            f"at totals of {totals[0]} and {totals[1]} in a game to {goal}, these strategies take "
            f"about {turns:.1e} turns to score, too many to play (the limit is "
            f"{_MOST_TURNS_WITHOUT_POINTS:,}). pig.win_probability gives the exact chances."
        )


def _does(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == "You" else f"{name} {verb}s"


def _play_turn(name: str, own: int, game: Game, rolls: Callable[[int], bool]) -> int:
    """The player's new total."""
    rules, turn = game.rules, 0
    while rolls(turn):
        rolled = roll(rules)
        verb, shows = words.verb_and_roll(rules, rolled)
        happens = f"  {_does(name, verb)} {shows}"
        match rolled:
            case "wipe":
                print(f"{happens}: everything is lost. Total 0.")
                return 0
            case "bust":
                banked = f"only {rules.consolation}" if rules.consolation else "nothing"
                print(f"{happens}: {banked} this turn. Total {own + rules.consolation}.")
                return own + rules.consolation
            case gain:
                turn += gain
                print(f"{happens}: {turn} this turn.")
                if own + turn >= game.goal:
                    return own + turn
    print(f"  {_does(name, 'hold')}. Total {own + turn}.")
    return own + turn


def _ask(standings: str, game: Game, own: int, opponent: int, turn: int) -> bool:
    while True:
        match input(f"{standings}, turn score {turn}. Roll or hold? [r/h/?/q] ").strip().lower():
            case "r" | "roll":
                return True
            case "h" | "hold":
                return False
            case "q" | "quit":
                raise _Left
            case "?":
                print(f"  {advice_in_words(own, opponent, turn, game.goal, game.rules)}")
            case _:
                print("  Type r to roll, h to hold, ? for advice, or q to leave the game.")


def advice_in_words(
    own: int, opponent: int, turn: int, goal: int, rules: Rules | None = None
) -> str:
    advice = advise(own, opponent, turn, goal=goal, rules=rules)
    return (
        f"{'Roll' if advice.roll else 'Hold'}. The chance of winning is "
        f"{advice.win_if_roll:.2%} if you roll and {advice.win_if_hold:.2%} if you hold."
    )
