import random


def get_throw_total():
    h = random.randint(1, 6)
    vysl = h
    while h >= 6:
        h = random.randint(1, 6)
        vysl = vysl + h
    return vysl


def prvni_radek(position, length, k):
    for i in range(1, length + 1):
        if i == position:
            print("f", end="")
        elif k % i == 0:
            print("s", end="")
        else:
            print(".", end="")
    print()


def druhy_radek(length):
    for i in range(1, length + 1):
        print(round(i / 10) % 10, end="")
    print()


def treti_radek(length):
    for i in range(1, length + 1):
        print(i % 10, end="")
    print()


def print_board(position, length, k):
    prvni_radek(position, length, k)
    druhy_radek(length)
    treti_radek(length)


def turn(position, length, k, output):
    h = get_throw_total()
    if position + h > length:
        nova = position
    elif position + h == length:
        nova = length
    elif position % k == 0:
        nova = 1
    else:
        nova = position + h
    if output:
        print("Throw total:", h)
        print_board(nova, length, k)
    return nova


def simulate_game(length, k, output):
    poz = 1
    n = 0
    while length > poz:
        poz = turn(poz, length, k, output)
        n += 1
    return n


def analyze_game(length, k, sim_count):
    n = 0
    for i in range(sim_count):
        n += simulate_game(length, k, False)
    print("Average length:", n / sim_count)
