from random import randrange


def hod_kostkou():
    return randrange(1, 6)


def get_throw_total():
    hody = [hod_kostkou()]
    while hody[-1] == 6:
        hody.append(hod_kostkou())
    return sum(hody)


def znak_pole(cislo, position, k):
    if cislo == position:
        return "f"
    if cislo % k == 0:
        return "s"
    return "."


def print_board(position, length, k):
    cisla = range(1, length + 1)
    for c in cisla:
        print(znak_pole(c, position, k), end="")
    print("")
    for c in cisla:
        print(c // 10 % 10, end="")
    print("")
    for c in cisla:
        print(c % 10, end="")
    print("")


def posun(position, o_kolik, length, k):
    cil = position + o_kolik
    if cil > length:
        return position
    if cil == length:
        return cil
    if cil % k == 0:
        return 1
    return cil


def turn(position, length, k, output):
    padlo = get_throw_total()
    position = posun(position, padlo, length, k)
    if output:
        print("Throw total:", padlo)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    figurka = 1
    kolo = 1
    while figurka != length:
        figurka = turn(figurka, length, k, output)
        kolo += 1
    return kolo


def analyze_game(length, k, sim_count):
    delky = []
    for _ in range(sim_count):
        delky.append(simulate_game(length, k, False))
    print("Average length:", sum(delky) / sim_count)
