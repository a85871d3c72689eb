import random

def get_throw_total():
    hodnota = 0
    while True:
        kostka = random.randint(1, 6)
        hodnota = kostka
        if kostka != 6:
            return hodnota

def print_board(position, length, k):
    vzor = ""
    while len(vzor) < length:
        if len(vzor) + 1 == position:
            vzor += "f"
        elif (len(vzor) + 1) % k == 0:
            vzor += "s"
        else:
            vzor += "."
    print(vzor)
    desitky = ""
    for d in range(length // 10 + 1):
        desitky += str(d % 10) * 10
    print(desitky[1:length + 1])
    print(("0123456789" * (length // 10 + 1))[1:length + 1])

def zkontroluj_hada(position, length, k):
    if position % k == 0 and position != length:
        position = 1
    return position

def turn(position, length, k, output):
    hodnota = get_throw_total()
    if position + hodnota <= length:
        position += hodnota
        zkontroluj_hada(position, length, k)
    if output:
        print("Throw total:", hodnota)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    position = 1
    kolikrat = 0
    while position < length:
        position = turn(position, length, k, output)
        kolikrat += 1
    return kolikrat

def analyze_game(length, k, sim_count):
    print("Average length:", sum(simulate_game(length, k, False) for i in range(sim_count)) / sim_count)
