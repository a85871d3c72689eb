import random


def dice():
    return random.randint(1, 6)


def get_throw_total():
    total = dice()
    while total == 6:
        total = total + dice()
    return total


def print_board(position, length, k):
    # first line
    for square in range(1, length + 1):
        if square == position:
            sign = "f"
        elif square % k == 0:
            sign = "s"
        else:
            sign = "."
        print(sign, end="")
    print()
    # second line
    for square in range(1, length + 1):
        print((square // 10) % 10, end="")
    print()
    # third line
    for square in range(1, length + 1):
        print(square % 10, end="")
    print()


def turn(position, length, k, output):
    total = get_throw_total()
    if position + total > length:
        new_position = position
    elif (position + total) % k == 0 and position + total != length:
        new_position = 1
    else:
        new_position = position + total
    if output:
        print("Throw total:", total)
        print_board(new_position, length, k)
    return new_position


def simulate_game(length, k, output):
    position = 1
    steps = 0
    while position != length:
        if output:
            turn(position, length, k, True)
        position = turn(position, length, k, False)
        steps = steps + 1
    return steps


def analyze_game(length, k, sim_count):
    steps_together = 0
    for simulation in range(sim_count):
        steps_together = steps_together + simulate_game(length, k, False)
    print("Average length:", steps_together / sim_count)
