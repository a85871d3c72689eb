from random import randint
from statistics import mean


def get_throw_total():
    throws = []
    while len(throws) == 0 or throws[-1] == 6:
        throws.append(randint(1, 6))
    return sum(throws)


def make_board(position, length, k):
    board = []
    for i in range(length):
        if i == position - 1:
            board.append("f")
        elif i % k == 0:
            board.append("s")
        else:
            board.append(".")
    return "".join(board)


def print_board(position, length, k):
    tens = ""
    ones = ""
    for i in range(1, length + 1):
        tens += str(i // 10)
        ones += str(i % 10)
    print(make_board(position, length, k))
    print(ones)
    print(tens)


def turn(position, length, k, output):
    throw = get_throw_total()
    moved = position + throw
    if moved <= length:
        bitten = moved % k == 0 and moved != length
        position = 1 if bitten else moved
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
    data = []
    for _ in range(sim_count):
        data.append(simulate_game(length, k, False))
    print(f"Average length: {float(mean(data))}")


if __name__ == '__main__':
    analyze_game(30, 7, 200)
