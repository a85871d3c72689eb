from random import randint

# vrati soucet hodu
def get_throw_total():
    hod = randint(1, 6)
    soucet = 0
    while hod == 6:
        soucet += 6
        hod = randint(1, 6)
    soucet += hod
    return soucet

# vykresli plan
def print_board(position, length, k):
    policka = range(1, length + 1)
    for p in policka:
        if p == position:
            print("f", end = "")
        else:
            if p % k == 0:
                print("s", end = "")
            else:
                print(".", end = "")
    print()
    for p in policka:
        if p < 10:
            print(0, end = "")
        else:
            print(str(p)[-2], end = "")
    print()
    for p in policka:
        print(p % 10, end = "")
    print()

# jeden tah
def turn(position, length, k, output):
    soucet = get_throw_total()
    print("Throw total:", soucet)
    if position + soucet < length:
        position += soucet
        if position % k == 0:
            position = 0    # zpet na start
    elif position + soucet == length:
        position = length
    if output:
        print_board(position, length, k)
    return position

# cela hra
def simulate_game(length, k, output):
    position, tahy = 1, 0
    while position < length:
        position = turn(position, length, k, output)
        tahy += 1
    return tahy

# prumer
def analyze_game(length, k, sim_count):
    tahy = 0
    for i in range(sim_count):
        tahy += simulate_game(length, k, False)
    prumer = tahy / sim_count
    print("Average length:", prumer)
    return prumer
