import random

FIGURKA = "F"
HAD = "s"
PRAZDNO = "."

def get_throw_total():
    soucet = 0
    hazej = True
    while hazej:
        oka = random.randint(1, 6)
        soucet += oka
        if oka < 6:
            hazej = False
    return soucet

def print_board(position, length, k):
    for i in range(1, length + 1):
        if i == position:
            print(FIGURKA, end="")
        elif i % k == 0:
            print(HAD, end="")
        else:
            print(PRAZDNO, end="")
    print()
    print("".join(str(i // 10 % 10) for i in range(1, length + 1)))
    print("".join(str(i % 10) for i in range(1, length + 1)))

def turn(position, length, k, output):
    oka = get_throw_total()
    if not position + oka > length:
        position += oka
        if position != length:
            if position % k == 0:
                position = 1
    if output:
        print("Throw total:", oka)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    position = 1
    odehrano = 0
    while position != length:
        turn(position, length, k, output)
        odehrano += 1
    return odehrano

def analyze_game(length, k, sim_count):
    odehrano = 0
    for i in range(sim_count):
        odehrano += simulate_game(length, k, False)
    print("Average length:", odehrano / sim_count)

print_board(6, 42, 5)
# simulate_game(20, 5, True)   # nejak dlouho to trva
