import random as r

def get_throw_total():
    cislo = r.randint(1, 6)
    if cislo == 6:
        # hazi se znovu
        get_throw_total()
    return cislo

def print_board(position, length, k):
    seznam = []
    for i in range(1, length + 1):
        if i % k == 0:
            seznam.append("s")
        else:
            seznam.append(".")
    seznam.insert(position - 1, "f")
    print("".join(seznam))

    for i in range(1, length + 1):
        print(i // 10 % 10, end="")
    print()

    for i in range(length):
        print(i % 10, end="")
    print()

def posun(odkud, okolik, length, k):
    kam = odkud + okolik
    if kam > length:
        return odkud
    if kam != length and kam % k == 0:
        return 1
    return kam

def turn(position, length, k, output):
    cislo = get_throw_total()
    position = posun(position, cislo, length, k)
    if output:
        print("Throw total:", cislo)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    i = 0
    position = 1
    while True:
        if position == length:
            return i
        position = turn(position, length, k, output)
        i += 1

def analyze_game(length, k, sim_count):
    vysledky = []
    while len(vysledky) < sim_count:
        vysledky.append(simulate_game(length, k, False))
    print("Average length:", sum(vysledky) / len(vysledky))
