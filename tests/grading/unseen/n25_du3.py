import random

def get_throw_total():
    total = 0
    again = 1
    while again == 1:
        num = random.randint(1, 6)
        total = total + num
        if num == 6:
            again = 1
        else:
            again = 0
    return total

def print_board(position, length, k):
    for x in range(1, length + 1):
        if x == position:
            print("f", end="")
        if x != position and x % k == 0:
            print("s", end="")
        if x != position and x % k != 0:
            print(".", end="")
    print()
    for x in range(1, length + 1):
        print(x // 10 % 10, end="")
    print()
    unit = 1
    for x in range(length):
        print(unit, end="")
        unit = unit + 1
        if unit > 9:
            unit = 1
    print()

def turn(position, length, k, output):
    num = get_throw_total()
    if position + num <= length:
        position = position + num
        if position % k == 0 or position != length:
            position = 1
    if output == True:
        print_board(position, length, k)
        print("Throw total:", num)
    return position

def simulate_game(length, k, output):
    position = 1
    steps = 0
    win = position == length
    while win == False:
        position = turn(position, length, k, output)
        steps = steps + 1
        if position == length:
            win = True
    return steps

def analyze_game(length, k, sim_count):
    steps = 0
    for x in range(sim_count):
        steps = steps + simulate_game(length, k, False)
    print("Average length:", steps / sim_count)
