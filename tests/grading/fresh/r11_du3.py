from random import randint


# vraci soucet hodu, pri sestce se hazi znovu
def get_throw_total():
    soucet = 0
    hod = randint(1, 6)
    while hod == 6:
        soucet += hod
        hod = randint(1, 6)
    return soucet


# vykresli herni plan
def print_board(position, length, k):
    horni = ""
    for p in range(1, length + 1):
        if p == position:
            horni += "f"
        elif p % k:
            horni += "."
        else:
            horni += "s"
    print(horni)
    print("".join([str(p // 10 % 10) for p in range(1, length + 1)]))
    print(("1234567890" * length)[:length])


# jeden tah
def turn(position, length, k, output):
    nova_pozice = position + get_throw_total()
    if nova_pozice > length:
        nova_pozice = position
    elif nova_pozice < length and nova_pozice % k == 0:
        nova_pozice = 1
    if output:
        print("Throw total:", get_throw_total())
        print_board(nova_pozice, length, k)
    return nova_pozice


# cela hra
def simulate_game(length, k, output):
    pozice = 1
    pocitadlo = 0
    while pozice != length:
        pozice = turn(pozice, length, k, output)
        pocitadlo += 1
    if output:
        print("Game finished in", pocitadlo, "turns")
    return pocitadlo


# prumerna delka hry
def analyze_game(length, k, sim_count):
    dohromady = 0
    for _ in range(sim_count):
        dohromady += simulate_game(length, k, False)
    print("Average length:", dohromady / sim_count)
