import random

def get_throw_total():
    x = random.randint(1, 6)
    y = 0
    while x == 6:
        y = y + x
        x = random.randint(1, 6)
    y = y + x
    return y

def print_board(position, length, k):
    for i in range(1, length + 1):
        print("f" if i == position else ("s" if i % k == 0 else "."), end="")
    print()
    for i in range(1, length + 1):
        print(str(100 + i)[-2], end="")
    print()
    for i in range(1, length + 1):
        print(str(i)[-1], end="")
    print()

def turn(position, length, k, output):
    x = get_throw_total()
    y = position + x
    if output:
        print("Throw total:", x)
    if y > length:          # prehodil
        if output:
            print_board(position, length, k)
        return position
    elif y == length:       # vyhral
        if output:
            print_board(y, length, k)
    elif y % k == 0:        # had
        if output:
            print_board(y, length, k)
        return 1
    else:
        if output:
            print_board(y, length, k)
        return y

def dohraj(pozice, length, k, output):
    if pozice == length:
        return 1
    return 1 + dohraj(turn(pozice, length, k, output), length, k, output)

def simulate_game(length, k, output):
    return dohraj(1, length, k, output)

def analyze_game(length, k, sim_count):
    y = 0
    for i in range(sim_count):
        y = y + simulate_game(length, k, False)
    print("Average length:", y / sim_count)
