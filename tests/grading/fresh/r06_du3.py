"""Homework 3: a simplified board game."""
from random import randint


def get_throw_total() -> int:
    throw = randint(1, 6)
    if throw == 6:
        return throw + get_throw_total()
    return throw


def is_snake(square: int, k: int) -> bool:
    return square % k == 0


def print_board(position: int, length: int, k: int) -> None:
    board = tens = units = ""
    for square in range(1, length + 1):
        if square == position:
            board += "f"
        else:
            board += "s" if is_snake(square, k) else "."
        tens += str(square // 10 % 10)
        units += str(square % 10)
    print(board, tens, units, sep="\n")


def turn(position: int, length: int, k: int, output: bool) -> int:
    throw_total = get_throw_total()
    new_position = position + throw_total

    if new_position > length:
        # too far, the piece does not move
        return position

    if new_position != length and is_snake(new_position, k):
        new_position = 1

    if output:
        print("Throw total: {}".format(throw_total))
        print_board(new_position, length, k)
    return new_position


def simulate_game(length: int, k: int, output: bool) -> int:
    position = 1
    turn_count = 0
    while position != length:
        turn_count += 1
        position = turn(position, length, k, output)
    return turn_count


def analyze_game(length: int, k: int, sim_count: int) -> None:
    total_turns = 0
    for _ in range(sim_count):
        total_turns += simulate_game(length, k, False)
    print("Average length: {}".format(total_turns / sim_count))
