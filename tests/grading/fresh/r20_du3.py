import random


def get_throw_total():
    """Vrátí součet jednoho hodu."""
    soucet = 0
    while True:
        cislo = random.randint(1, 6)
        soucet += cislo
        if cislo != 6:
            break
    return soucet


def print_board(position, length, k):
    """Vypíše hrací plán."""
    policka, desitky, jednotky = [], [], []
    for n in range(1, length + 1):
        d, j = divmod(n % 100, 10)
        desitky.append(str(d))
        jednotky.append(str(j))
        if n == position:
            policka.append("f")
        elif n % k == 0:
            policka.append("s")
        else:
            policka.append(".")
    for radek in (policka, desitky, jednotky):
        print("".join(radek))


def turn(position, length, k, output):
    """Odehraje jeden tah."""
    soucet = get_throw_total()
    had = False
    if position + soucet <= length:
        position += soucet
        had = position % k == 0 and position != length
    if output:
        print("Throw total:", soucet)
        print_board(position, length, k)
    if had:
        position = 1
    return position


def simulate_game(length, k, output):
    """Odehraje celou hru a vrátí počet tahů."""
    position = 1
    pocet = 0
    while position != length:
        position = turn(position, length, k, output)
        pocet += 1
    return pocet


def analyze_game(length, k, sim_count):
    """Vypíše průměrnou délku hry."""
    celkem = 0
    for i in range(sim_count):
        celkem += simulate_game(length, k, False)
        print("Average length:", celkem / sim_count)
