import random


def get_throw_total() -> int:
    score = last = random.randint(1, 6)
    while last == 6:
        last = random.randint(1, 6)
        score += last
    return score


def print_board(position: int, length: int, k: int):
    text = ""
    for n in range(1, length + 1):
        if n == position:
            text += "f"
        elif n % k == 0:
            text += "s"
        else:
            text += "."
    text += "\n"
    for n in range(1, length + 1):
        text += str(n // 10 % 10)
    text += "\n"
    for n in range(1, length + 1):
        text += str(n % 10)
    return text


def turn(position: int, length: int, k: int, output: bool) -> int:
    score = get_throw_total()
    after = position + score
    if after < length and after % k == 0:
        after = 1
    if output:
        print_board(after, length, k)
        print(f"Throw total: {score}")
    return after


def simulate_game(length: int, k: int, output: bool) -> int:
    where = 1
    how_many = 0
    while where < length:
        where = turn(where, length, k, output)
        how_many += 1
    return how_many


def analyze_game(length: int, k: int, sim_count: int):
    lengths = []
    for _ in range(sim_count):
        lengths.append(simulate_game(length, k, output=False))
    print(f"Average length: {sum(lengths) / sim_count}")
