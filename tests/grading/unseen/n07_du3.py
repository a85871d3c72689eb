import random
# snad uz to funguje

def get_throw_total():
    sestky = 0
    hod = random.randint(1, 6)
    while hod > 5:
        sestky = sestky + 1
        hod = random.randint(1, 6)
    return sestky * 6 + hod

def print_board(position, length, k):
    do_hada = k
    for i in range(length):
        do_hada -= 1
        if i == position - 1:
            print("f", end="")
        elif do_hada == 0:
            print("s", end="")
        else:
            print(".", end="")
        if do_hada == 0:
            do_hada = k
    print()
    for delitel in [10, 1]:
        for i in range(length):
            print(int((i + 1) / delitel) % 10, end="")
        print()
    return None

def turn(position, length, k, output):
    hod = get_throw_total()
    if output == True:
        print("Throw total: ", hod, sep="")
    position += hod
    if position > length:
        position -= hod
    elif position == length:
        pass
    elif position % k == 0:
        position = 1
    if output == True:
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    cesta = [1]
    while cesta[-1] != length:
        cesta.append(turn(cesta[-1], length, k, output))
    return len(cesta) - 1

def analyze_game(length, k, sim_count):
    x = 0.0
    for i in range(1, sim_count + 1):
        x = x + simulate_game(length, k, False)
    print("Average length:", x / sim_count)

print_board(6, 42, 5)
