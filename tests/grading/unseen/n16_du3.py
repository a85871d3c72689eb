from random import randint

FIGURKA = "f"
HAD = "s"
PRAZDNO = "."


def get_throw_total():
    hody = []
    while len(hody) == 0 or hody[-1] == 6:
        hody.append(randint(1, 6))
    return sum(hody)


def print_board(position, length, k):
    hadi = list(range(k, length + 1, k))
    text = ""
    for i in range(1, length + 1):
        if i == position:
            text += FIGURKA
        elif i in hadi:
            text += HAD
        else:
            text += PRAZDNO
    text += "\n"
    for i in range(1, length + 1):
        text += str(i // 10 % 10)
    text += "\n"
    for i in range(1, length + 1):
        text += str(i % 10)
    print(text)


def turn(position, length, k, output):
    hadi = list(range(k, length, k))
    hod = get_throw_total()
    if position + hod <= length:
        position += hod
        if position in hadi:
            # had - sjede dolu
            position = max(1, position - k)
    if output:
        print("Throw total:", hod)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    pozice = 1
    kola = 0
    while pozice != length:
        if output:
            turn(pozice, length, k, True)
        pozice = turn(pozice, length, k, False)
        kola += 1
    print(kola)


def analyze_game(length, k, sim_count):
    kola = 0
    for i in range(sim_count):
        kola += simulate_game(length, k, False)
    print("Average length:", kola / sim_count)
