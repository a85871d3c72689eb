# Domaci ukol c. 3
# Hadi a zebriky (bez zebriku)

import random as r


def get_throw_total():
    suma = 0
    hazim = True
    while hazim:
        kostka = r.randint(1, 6)
        suma += kostka
        if kostka < 6:
            hazim = False
    return suma


def vypis_cisla(delka):
    for i in range(1, delka + 1):
        print(int(i / 10) % 10, end="")
    print()
    for i in range(1, delka + 1):
        print(i % 10, end="")
    print()


def print_board(position, length, k):
    pole = []
    for i in range(1, length + 1):
        if i % k == 0:
            pole.append("s")
        else:
            pole.append(".")
    pole[position] = "f"
    print("".join(pole))
    vypis_cisla(length)


def turn(position, length, k, output):
    hod = get_throw_total()
    if output:
        print("Throw total:", hod)
    if position + hod < length:
        position += hod
        if position % k == 0 and position != length:
            position = 1
    if output:
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    tah = 0
    misto = 1
    while True:
        if misto == length:
            break
        misto = turn(misto, length, k, output)
        tah += 1
    return tah


def analyze_game(length, k, sim_count):
    vysledky = 0
    for i in range(0, sim_count):
        vysledky += simulate_game(length, k, output=False)
    print("Average length:", vysledky / sim_count)
