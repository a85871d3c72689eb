import random

vsechny_hry = []


def get_throw_total():
    součet = 0
    hod = random.randint(1, 6)
    while hod == 6:
        součet += hod
        hod = random.randint(1, 6)
    return součet + hod


def print_board(position, length, k):
    # hrací plán
    i = 1
    plan = ""
    while i < length:
        if i == position:
            plan = plan + "f"
        elif i % k == 0:
            plan = plan + "s"
        else:
            plan = plan + "."
        i += 1
    print(plan)

    # číslování políček
    desitky = ""
    jednotky = ""
    j = 0
    while j < length:
        j += 1
        desitky = desitky + str(j // 10)[-1]
        jednotky = jednotky + str(j)[-1]
    print(desitky)
    print(jednotky)


def turn(position, length, k, output):
    hozeno = get_throw_total()
    zbyva = length - position
    if hozeno <= zbyva:
        position += hozeno
        if hozeno < zbyva and position % k == 0:
            position = 1
    if output:
        print("Throw total:", hozeno)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    pozice = 1
    pocet_tahu = 0
    while not pozice == length:
        pozice = turn(pozice, length, k, output)
        pocet_tahu += 1
    return pocet_tahu


def analyze_game(length, k, sim_count):
    for i in range(sim_count):
        vsechny_hry.append(simulate_game(length, k, False))
    prumer = sum(vsechny_hry) / len(vsechny_hry)
    print("Average length:", prumer)
