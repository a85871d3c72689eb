import random

pocet_kol = 0


def get_throw_total():
    kostka = random.randint(1, 6)
    if kostka == 6:
        kostka += get_throw_total()
    return kostka


def print_board(position, length, k):
    for i in range(1, length + 1):
        if i == position:
            print("f", end="")
        elif i == k:
            print("s", end="")
        else:
            print(".", end="")
    print()
    des = 0
    for i in range(1, length + 1):
        if i % 10 == 0:
            des = (des + 1) % 10
        print(des, end="")
    print()
    jed = 1
    for i in range(length):
        print(jed, end="")
        jed += 1
        if jed == 10:
            jed = 1
    print()


def turn(position, length, k, output):
    posun = get_throw_total()
    puvodni = position
    position += posun
    if position > length:
        position = puvodni
    elif position == length:
        pass
    elif position % k == 0:
        position = 1
    if output:
        print("Throw total:", posun)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    global pocet_kol
    figurka = 1
    while figurka != length:
        figurka = turn(figurka, length, k, output)
        pocet_kol += 1
    return pocet_kol


def analyze_game(length, k, sim_count):
    vsechna_kola = 0
    for i in range(sim_count):
        kola = simulate_game(length, k, False)
        vsechna_kola += kola
    print("Average length:", vsechna_kola / sim_count)
