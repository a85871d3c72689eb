import random


def get_throw_total():
    total = 1
    while True:
        number = random.randint(1, 6)
        total += number
        if number != 6:
            break
    return total


def print_board(position, length, k):
    for tile in range(1, length + 1):
        if tile == position:
            symbol = "f"
        elif tile % k == 0:
            symbol = "s"
        else:
            symbol = "."
        print(symbol, end="")
    print()
    for tile in range(1, length + 1):
        print(tile // 10 % 10, end="")
    print()
    for tile in range(1, length + 1):
        print(tile - tile // 10 * 10, end="")
    print()


def turn(position, length, k, output):
    number = get_throw_total()
    if position + number <= length:
        # walk with the figure
        for step in range(number):
            position += 1
            if position % k == 0 and position != length:
                position = 1
                break
    if output:
        print("Throw total:", number)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    tile = 1
    played = 0
    finished = length == 1
    while not finished:
        tile = turn(tile, length, k, output)
        played += 1
        finished = tile == length
    return played


def analyze_game(length, k, sim_count):
    played = 0
    for game in range(sim_count):
        played += simulate_game(length, k, False)
    print("Average length:", played / sim_count)
