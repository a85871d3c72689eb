import random

def get_throw_total():
    cislo = random.randint(1,6)
    mezisoucet = cislo
    while (cislo == 6):
        cislo = random.randint(1,6)
        mezisoucet = (mezisoucet + cislo)
    return (mezisoucet)

def print_board(position, length, k):
    for i in range (1, length+1):
        if (i == position):
            print ("f", end="")
        if (i != position) and (i % k == 0):
            print ("s", end="")
        if (i != position) and (i % k != 0):
            print (".", end="")
    print ()
    for i in range (1, length+1):
        print ((i // 10) % 10, end="")
    print ()
    for i in range (1, length+1):
        print (i % 10, end="")
    print ()

def turn(position, length, k, output):
    cislo = get_throw_total()
    while (position + cislo > length):
        cislo = get_throw_total()   # musi se trefit
    if (position + cislo < length) and ((position + cislo) % k == 0):
        position = 1
    else:
        position = position + cislo
    if (output):
        print ("Throw total:", position)
        print_board(position, length, k)
    return (position)

def simulate_game(length, k, output):
    policko = 1
    hodu = 0
    while (policko != length):
        policko = turn(policko, length, k, output)
        hodu = hodu + 1
    return (hodu)

def analyze_game(length, k, sim_count):
    hodu = 0
    for i in range (sim_count):
        hodu = hodu + simulate_game(length, k, "False")
    print ("Average length:", hodu / sim_count)
