# Úkol 3 - Hadi
from random import randint


def get_throw_total():
    hod = randint(1, 6)
    if hod == 6:
        get_throw_total()
    return hod


def print_board(position, length, k):
    seznam = []
    for i in range(1, length + 1):
        seznam.append("s" if i % k == 0 else ".")
    seznam[position - 1] = "f"
    for znak in seznam:
        print(znak, end="")
    print()
    for i in range(1, length + 1):
        print(i // 10 % 10, end="")
    print()
    for i in range(1, length + 1):
        print(i % 10, end="")
    print()


def turn(position, length, k, output):
    kroky = get_throw_total()
    kam = position + kroky
    if kam > length:  # figurka zůstává stát
        kam = position
    elif kam % k == 0 and kam != length:  # had
        kam = 1
    if output:
        print(f"Throw total: {kroky}")
        print_board(kam, length, k)
    return kam


def simulate_game(length, k, output):
    pozice = 1
    tahy = 0
    while pozice != length:
        pozice = turn(pozice, length, k, output)
        tahy += 1
        return tahy


def analyze_game(length, k, sim_count):
    tahy = 0
    pozice = 1
    for hra in range(sim_count):
        while pozice != length:
            pozice = turn(pozice, length, k, False)
            tahy += 1
    print(f"Average length: {tahy / sim_count}")
