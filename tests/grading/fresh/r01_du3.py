from random import randint


def get_throw_total():
    hod = randint(1, 6)
    soucet = hod
    if hod == 6:
        hod = randint(1, 6)
        soucet = soucet + hod
    return soucet


def print_board(position, length, k):
    for i in range(1, length + 1):
        if i == position:
            print("f", end="")
        elif i % k == 0:
            print("s", end="")
        else:
            print(".", end="")
    print()
    for i in range(1, length + 1):
        print((i // 10) % 10, end="")
    print()
    for i in range(1, length + 1):
        print(i % 10, end="")
    print()


def turn(position, length, k, output):
    hod = get_throw_total()
    if position + hod <= length:
        position = position + hod
        # had
        if position % k == 0:
            position = 1
    if output == True:
        print("Throw total:", hod)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    pozice = 1
    tahy = 0
    while pozice != length:
        pozice = turn(pozice, length, k, output)
        tahy = tahy + 1
    return tahy


def analyze_game(length, k, sim_count):
    celkem = 0
    for i in range(sim_count):
        celkem = celkem + simulate_game(length, k, False)
    print("Average length:", celkem / sim_count)
