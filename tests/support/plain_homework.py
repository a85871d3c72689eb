"""The homework as a student would write it. The Rust functions must be impossible to tell apart."""

import random


def get_throw_total():
    total = die = random.randint(1, 6)
    while die == 6:
        die = random.randint(1, 6)
        total += die
    return total


def print_board(position, length, k):
    squares = range(1, length + 1)
    print("".join("f" if n == position else "s" if n % k == 0 else "." for n in squares))
    print("".join(str(n // 10 % 10) for n in squares))
    print("".join(str(n % 10) for n in squares))


def turn(position, length, k, output):
    total = get_throw_total()
    if position + total <= length:
        position += total
        if position % k == 0 and position != length:
            position = 1
    if output:
        print("Throw total:", total)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    position, turns = 1, 0
    while position != length:
        position = turn(position, length, k, output)
        turns += 1
    return turns


def analyze_game(length, k, sim_count):
    turns = sum(simulate_game(length, k, False) for _ in range(sim_count))
    print("Average length:", turns / sim_count)
