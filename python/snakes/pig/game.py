"""One game at the keyboard."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from snakes import _native
from snakes.arguments import shown
from snakes.pig.analysis import advise
from snakes.pig.strategies import USUAL_GOAL, Player, Strategy, check_player, name_of, optimal

Seat: TypeAlias = Player | Literal["human"] | None


def play(first: Seat = "human", second: Seat = None, *, goal: int = USUAL_GOAL) -> int:
    """Play one game, and return the winner, 0 or 1.

    Each player is "human", a strategy, or None for the optimal one. A human types r to roll, h to
    hold, or ? for advice. The die is `random.randint`, so `random.seed` repeats a game.

    >>> import random
    >>> from snakes import pig
    >>> random.seed(5)
    >>> pig.play(pig.hold_at(5), None, goal=8)
    Pig to 8. Player 1 is hold_at(5) and Player 2 is optimal(goal=8).
    ...
    Player 2 wins, 9 to 5.
    1
    """
    goal = _native.pig_goal(goal)
    players = [_player("first", first, goal), _player("second", second, goal)]
    names = ["Player 1", "Player 2"]
    if players.count(None) == 1:
        names = ["You" if player is None else "Computer" for player in players]
    computers = [(names[seat], player) for seat, player in enumerate(players) if player is not None]
    introductions = " and ".join(f"{name} is {name_of(player)}" for name, player in computers)
    print(f"Pig to {goal}. {introductions}." if computers else f"Pig to {goal}.")

    totals, mover = [0, 0], 0
    while True:
        name, own, opponent = names[mover], totals[mover], totals[1 - mover]
        print("\nYour turn." if name == "You" else f"\n{name}'s turn.")
        standings = ", ".join(f"{name} {total}" for name, total in zip(names, totals, strict=True))
        rolls = _chooser(players[mover], own, opponent, goal, standings)
        totals[mover], has_won = _play_turn(name, own, goal, rolls)
        if has_won:
            print(f"\n{_does(name, 'win')}, {totals[mover]} to {opponent}.")
            return mover
        mover = 1 - mover


def _player(name: str, seat: Seat, goal: int) -> Player | None:
    """None for a human."""
    if isinstance(seat, str):
        if seat != "human":
            raise ValueError(f'{name} must be "human", a strategy or None, got {shown(seat)}')
        return None
    player = optimal(goal) if seat is None else seat
    check_player(name, player, goal)
    return player


def _does(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == "You" else f"{name} {verb}s"


def _chooser(
    player: Player | None, own: int, opponent: int, goal: int, standings: str
) -> Callable[[int], object]:
    """Whether to roll, for each turn score of one turn."""
    if player is None:
        return lambda turn: _ask(own, opponent, turn, goal, standings)
    if isinstance(player, Strategy):
        return lambda turn: player._core.rolls(own, opponent, turn, goal)
    return lambda turn: turn == 0 or player(own, opponent, turn)


def _play_turn(name: str, own: int, goal: int, rolls: Callable[[int], object]) -> tuple[int, bool]:
    """The player's new total, and whether it has won."""
    turn = 0
    while rolls(turn):
        face, kept, has_won = _native.pig_roll(own, turn, goal)
        if kept is None:
            print(f"  {_does(name, 'roll')} a {face}: nothing this turn. Total {own}.")
            return own, False
        turn = kept
        print(f"  {_does(name, 'roll')} a {face}: {turn} this turn.")
        if has_won:
            return own + turn, True
    print(f"  {_does(name, 'hold')}. Total {own + turn}.")
    return own + turn, False


def _ask(own: int, opponent: int, turn: int, goal: int, standings: str) -> bool:
    while True:
        answer = input(f"{standings}, turn score {turn}. Roll or hold? [r/h/?] ").strip().lower()
        if answer in ("r", "roll", "h", "hold"):
            return answer.startswith("r")
        if answer == "?":
            print(f"  {advice_in_words(own, opponent, turn, goal)}")
        else:
            print("  Type r to roll, h to hold, or ? for advice.")


def advice_in_words(own: int, opponent: int, turn: int, goal: int) -> str:
    advice = advise(own, opponent, turn, goal=goal)
    return (
        f"{'Roll' if advice.roll else 'Hold'}. The chance of winning is "
        f"{advice.win_if_roll:.2%} if you roll and {advice.win_if_hold:.2%} if you hold."
    )
