import random

def kostka():
    return random.randrange(1, 7)

def get_throw_total():
    h = kostka()
    if h == 6:
        return 6 + get_throw_total()
    else:
        return h

def print_board(position, length, k):
    for i in range(1, length+1):
        if i == position: print("f", end="")
        elif i % k == 0: print("s", end="")
        else: print(".", end="")
    print()
    for i in range(1, length+1):
        print((i % 100) // 10, end="")
    print()
    for i in range(1, length+1):
        print(str(i)[-1], end="")
    print()

def turn(position, length, k, output):
    cil = position + get_throw_total()
    if cil > length:
        cil = position      #prehodil, stoji
    elif cil % k == 0:
        cil = 1             #had
    if output:
        print("Throw total:", get_throw_total())
        print_board(cil, length, k)
    return cil

def simulate_game(length, k, output):
    p = 1
    t = 0
    while not p == length:
        p = turn(p, length, k, output)
        t += 1
    return p

def analyze_game(length, k, sim_count):
    hry = []
    for i in range(sim_count):
        hry.append(simulate_game(length, k, False))
    print("Average length:", sum(hry)/len(hry))
