import random

def get_throw_total():
    x = random.randint(1, 6)   # prvni hod
    y = x
    while x == 6:
        x = random.randint(1, 6)   # dalsi hod
        y += x
        return y

def print_board(position, length, k):
    s = ""
    d = ""
    j = ""
    x = 1
    while x < length + 1:
        if x == position: s += "f"
        elif x % k == 0: s += "s"
        else: s += "."
        d += "{}".format(x // 10 % 10)
        j += "{}".format(x % 10)
        x += 1
    for radek in (s, d, j):
        print(radek)

def turn(position, length, k, output):
    y = get_throw_total()
    if position + y > length:   # stoji
        x = position
    elif position + y < length and (position + y) % k == 0:   # had
        x = 1
    else:   # jde dal
        x = position + y
    if output:
        print("Throw total: {0}".format(y))
        print_board(x, length, k)
    return x

def simulate_game(length, k, output):
    x = 1
    kola = 0
    while True:
        x = turn(x, length, k, output)
        kola += 1
        if x == length:   # vyhra
            break
    return kola

def analyze_game(length, k, sim_count):
    kola = 0
    for x in range(sim_count):
        kola += simulate_game(length, k, False)
    print("Average length: {0}".format(kola / sim_count))
