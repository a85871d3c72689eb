import random

def get_throw_total(soucet=0):
    hod = random.randint(1, 6)
    if hod == 6:
        return get_throw_total(soucet + 6)
    return soucet + hod

def print_board(position, length, k):
    konec = length + 1
    for a in range(1, konec):
        if a == position:
            print("f", end='')
        elif a % k == 0:
            print("s", end='')
        else:
            print(".", end='')
    print()
    for b in range(1, konec):
        print(b // 10 % 10, end='')
    for c in range(1, konec):
        print(c % 10, end='')
    print()

def turn(position, length, k, output):
    hod = get_throw_total()
    pom = position + hod
    if pom == length or (pom < length and pom % k != 0):
        position = pom
    elif pom < length:
        position = 1
    if output:
        print("Throw total:", hod)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    position = 1
    pocet = 0
    for kolo in range(length):
        if position == length:
            break
        position = turn(position, length, k, output)
        pocet += 1
    return pocet

def analyze_game(length, k, sim_count):
    pom = 0
    for hra in range(sim_count):
        pom += simulate_game(length, k, False)
    print("Average length:", pom / sim_count)

# testy
print(get_throw_total())
print_board(16, 16, 4)
