import random

def get_throw_total():
    hod1 = random.randint(0, 6)
    if hod1 == 6:
        hod2 = random.randint(1, 6)
        if hod2 == 6:
            hod3 = random.randint(1, 6)
            return hod1 + hod2 + hod3
        else:
            return hod1 + hod2
    else:
        return hod1

def print_board(position, length, k):
    i = 1
    while i <= length:
        if i == position:
            print("f", end="")
        elif i % 5 == 0:
            print("s", end="")
        else:
            print(".", end="")
        i = i + 1
    print()
    j = 1
    while j <= length:
        print(j % 100 // 10, end="")
        j = j + 1
    print()
    l = 1
    while l <= length:
        print(l % 10, end="")
        l = l + 1
    print()

def vypis(hod, position, length, k):
    print("Throw total:", hod)
    print_board(position, length, k)

def turn(position, length, k, output):
    hod = get_throw_total()
    if position + hod > length:
        if output:
            vypis(hod, position, length, k)
        return position
    if (position + hod) % k == 0 and position + hod != length:
        if output:
            vypis(hod, 1, length, k)
        return 1
    if output:
        vypis(hod, position + hod, length, k)
    return position + hod

def simulate_game(length, k, output):
    tah = 0
    position = 1
    while position != length:
        tah = tah + 1
        position = turn(position, length, k, output)
    return tah

def analyze_game(length, k, sim_count):
    tahy = 0
    for i in range(sim_count):
        tahy = tahy + simulate_game(length, k, False)
    print("Average length:", tahy / sim_count)

print_board(6, 42, 5)
print(turn(1, 42, 5, True))
