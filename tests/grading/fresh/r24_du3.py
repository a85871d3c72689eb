import random


def get_throw_total():
    kostka = random.randint(1, 6)
    celkem = kostka
    while kostka == 6:
        kostka = random.randint(1, 6)
        celkem += kostka
    print(celkem)
    return celkem


def print_board(position, length, k):
    x = 1
    while x <= length:
        if x == position:
            print("f", end="")
        elif x % k == 0:
            print("s", end="")
        else:
            print(".", end="")
        x += 1
    print()
    x = 1
    while x <= length:
        print(x // 10 % 10, end="")
        x += 1
    print()
    x = 1
    while x <= length:
        print(x % 10, end="")
        x += 1
    print()


def turn(position, length, k, output):
    hozene_cislo = get_throw_total()
    if not position + hozene_cislo > length:
        position += hozene_cislo
        if position != length:
            if position % k == 0:
                position = 1
    if output:
        print("Throw total:", hozene_cislo)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    policko = 1
    tahy = 0
    while policko != length:
        policko = turn(policko, length, k, output)
        tahy += 1
    return tahy


def analyze_game(length, k, sim_count):
    delka_hry = simulate_game(length, k, False)
    soucet = 0
    for i in range(sim_count):
        soucet += delka_hry
    print("Average length:", soucet / sim_count)
