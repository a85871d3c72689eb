from random import randint

def get_throw_total():
    dice = randint(1, 6)
    total = dice
    while dice == 6:
        total += randint(1, 6)
    return total

def print_board(position, length, k):
    for x in range(length):
        if x + 1 == position:
            print("f", end = "")
        elif (x + 1) % k == 0:
            print("s", end = "")
        else:
            print(".", end = "")
    print()
    for x in range(length):
        print((x + 1) // 10 % 10, end = "")
    print()
    for x in range(length):
        print((x + 1) % 10, end = "")
    print()

def turn(position, length, k, output):
    throw = get_throw_total()
    if position + throw <= length:
        position += throw
        if position % k == 0 and position != length:
            position = 1
    if output:
        print("Throw total:", throw)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    position = 1
    moves = 0
    while position < length:
        position = turn(position, length, k, True)
        moves += 1
    return moves

def analyze_game(length, k, sim_count):
    all_moves = 0
    games = 0
    while games < sim_count:
        all_moves += simulate_game(length, k, False)
        games += 1
    print("Average length:", all_moves / games)
