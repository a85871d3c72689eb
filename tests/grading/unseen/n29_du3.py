import random


def get_throw_total():
    value = random.randint(1, 6)
    values = [value]
    while value == 6:
        value = random.randint(1, 6)
        values.append(value)
    total = 0
    for v in values:
        total += v
    return total


def tens(n):
    return (n % 100 - n % 10) // 10


def print_board(position, length, k):
    for n in range(1, length + 1):
        if n == position:
            char = "f"
        elif n % k == 0:
            char = "s"
        else:
            char = "."
        print(char, end="")
    print()
    for n in range(1, length + 1):
        print(tens(n), end="")
    print()
    for n in range(1, length + 1):
        print(n % 10, end="")
    print()


def turn(position, length, k, output):
    total = get_throw_total()
    if position + total <= length:
        # figurka jde po jednom policku
        for step in range(total):
            position += 1
            if position % k == 0 and position != length:
                position = 1
                break
    if output:
        print("Throw total:", total)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    counter = 0
    position = 1
    while position != length:
        counter += 1
        position = turn(position, length, k, output)
    return counter


def analyze_game(length, k, sim_count):
    lengths = []
    for n in range(sim_count):
        lengths.append(simulate_game(length, k, "False"))
    mean = sum(lengths) / sim_count
    print("Average length: %s" % mean)
