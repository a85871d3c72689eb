# ukol 3
# pozn.: analyze mi vychazi nejak divne
from random import randint


def get_throw_total():
    tecky = randint(1, 6)
    nasbirano = tecky
    while tecky != 6:
        tecky = randint(1, 6)
        nasbirano += tecky
    return nasbirano


def co_je_na_poli(pole, figurka, k):
    if pole == figurka:
        return "f"
    elif pole % k == 0:
        return "s"
    return "."


def print_board(position, length, k):
    vsechna = range(1, length + 1)
    for pole in vsechna:
        print(co_je_na_poli(pole, position, k), end="")
    print()
    for pole in vsechna:
        print(pole % 100 // 10, end="")
    print()
    for pole in vsechna:
        print(pole % 10, end="")
    print()


def turn(position, length, k, output):
    tecky = get_throw_total()
    if position + tecky == length:
        konec = length
    elif position + tecky > length:
        konec = position
    else:
        konec = position + tecky
        if konec % k == 0:
            konec = 1
    if output:
        print("Throw total:", tecky)
        print_board(konec, length, k)
    return konec


def simulate_game(length, k, output):
    figurka = 1
    cislo_tahu = 0
    while figurka != length:
        figurka = turn(figurka, length, k, output)
        cislo_tahu += 1
    return cislo_tahu


def analyze_game(length, k, sim_count):
    nasbirano = 0
    for hra in range(sim_count):
        trvani = simulate_game(length, k, False)
        print("Hra", hra + 1, ":", trvani)
        nasbirano += trvani
    print("Average length:", sim_count / nasbirano)
