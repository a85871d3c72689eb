import random

pocet_tahu = 0

def get_throw_total():
    hod = random.randint(1, 6)
    if hod < 6:
        return hod
    return hod + get_throw_total()

def print_board(position, length, k):
    for p in range(1, length + 1):
        z = "."
        if p % k == 0:
            z = "s"
        if p == position:
            z = "f"
        print(z, end="")
    print()
    for p in range(1, length + 1):
        print(f"{p:02}"[-2], end="")
    print()
    for p in range(1, length + 1):
        print(f"{p:02}"[-1], end="")
    print()

def turn(position, length, k, output):
    hod = get_throw_total()
    p = position + hod
    if p == length:
        vysl = p
    elif p > length:
        vysl = position
    elif p % k == 0:
        vysl = 1
    else:
        vysl = p
    if output:
        print(f"Throw total: {hod}")
        print_board(vysl, length, k)
    return vysl

def simulate_game(length, k, output):
    global pocet_tahu
    pozice = 1
    while pozice < length:
        pozice = turn(pozice, length, k, output)
        pocet_tahu += 1
    return pocet_tahu

def analyze_game(length, k, sim_count):
    soucet = 0
    for hra in range(sim_count):
        soucet += simulate_game(length, k, False)
    prumer = soucet / sim_count
    print(f"Average length {prumer:.2f}")
