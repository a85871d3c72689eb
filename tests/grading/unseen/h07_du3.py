import random


def get_throw_total():
    n = 0
    while True:
        d = random.randint(1, 6)
        if d in (1, 2, 3, 4, 5):
            break
        n = n + 1
    return d + 6 * n


def print_board(position, length, k):
    # nevim jestli to nejde lip
    s = ""
    do_hada = k
    for i in range(length):
        do_hada -= 1
        z = "."
        if do_hada == 0:
            z = "s"
            do_hada = k
        if i == position - 1:
            z = "f"
        s += z
    print(s)
    cisla = ["%02d" % (i + 1) for i in range(length)]
    print("".join(c[-2] for c in cisla))
    print("".join(c[-1] for c in cisla))


def turn(position, length, k, output):
    d = get_throw_total()
    kam = position + d
    if kam > length:
        kam = position
    elif kam != length and kam // k * k == kam:
        kam = 1
    if output:
        print("Throw total: ", d, sep="")
        print_board(kam, length, k)
    return kam


def simulate_game(length, k, output):
    kam = 1
    n = 1
    while kam != length:
        kam = turn(kam, length, k, output)
        n += 1
    return n - 1


def analyze_game(length, k, sim_count):
    n = 0
    zbyva = sim_count
    while zbyva:
        n += simulate_game(length, k, False)
        zbyva -= 1
    print("Average length:", n / sim_count)
