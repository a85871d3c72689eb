# ukol 3, IB113
# pozn.: cisla pod planem jsem delala podle cviceni
import random


def get_throw_total():
    konec = False
    while not konec:
        dohromady = 0
        padlo = random.randint(1, 6)
        dohromady += padlo
        konec = padlo != 6
    return dohromady


def radek_cisel(length, rad):
    for i in range(1, length + 1):
        print(i // rad % 10, end="")
    print()


def print_board(position, length, k):
    for i in range(1, length + 1):
        if i == position:
            print("f", end="")
        elif i % k == 0 and i != length:  # v cili had neplati
            print("s", end="")
        else:
            print(".", end="")
    print()
    radek_cisel(length, 10)
    radek_cisel(length, 1)


def turn(position, length, k, output):
    padlo = get_throw_total()
    stara = position
    position = position + padlo
    if position > length:
        position = stara
    elif position % k == 0 and position != length:
        position = 1
    if output is True:
        print("Throw total:", padlo)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    pocitadlo = 0
    policko = 1
    while policko != length:
        policko = turn(policko, length, k, output)
        pocitadlo += 1
    return pocitadlo


def analyze_game(length, k, sim_count):
    dohromady = 0
    zbyva = sim_count
    while zbyva > 0:
        dohromady += simulate_game(length, k, False)
        zbyva -= 1
    print("Average length:", dohromady / sim_count)
