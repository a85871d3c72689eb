# DU 3 - hadi a zebriky
import random


def get_throw_total():
    dice = random.randint(1, 6)
    total = dice
    if dice == 6:
        dice = random.randint(1, 6)
        total += dice
    return total


def print_board(position, length, k):
    board = ["."] * length
    for i in range(k - 1, length, k):
        board[i] = "s"
    board[position - 1] = "f"
    print("".join(board))
    print("".join([str(i // 10 % 10) for i in range(1, length + 1)]))
    print("".join([str(i % 10) for i in range(1, length + 1)]))


def turn(position, length, k, output):
    throw = get_throw_total()
    if position + throw == length:
        position = length
    elif position + throw < length:
        position += throw
        if position % k == 0:
            position = 1
    if output:
        print(f"Throw total: {throw}")
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    position = 1
    turns = 0
    while position != length:
        position = turn(position, length, k, output)
        turns += 1
    return turns


def analyze_game(length, k, sim_count):
    total = 0
    for game in range(sim_count):
        total =+ simulate_game(length, k, True)
    print(f"Average length: {total / sim_count}")
