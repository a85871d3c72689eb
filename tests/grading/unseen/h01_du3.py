import random

# vraci kolik padlo
def get_throw_total():
    dohromady = random.randint(1, 6)
    while dohromady == 6:
        dalsi = random.randint(1, 6)
        dohromady = dohromady + dalsi
    return dohromady

# kresli desku
def print_board(position, length, k):
    deska = ""
    for c in range(1, length + 1):
        if c != position and c % k != 0:
            deska = deska + "."
        elif c != position:
            deska = deska + "s"
        else:
            deska = deska + "f"
    print(deska)
    deska = ""
    for c in range(1, length + 1):
        deska = deska + str((c % 100) // 10)
    print(deska)
    deska = ""
    for c in range(1, length + 1):
        deska = deska + str(c % 10)
    print(deska)

# jedno kolo
def turn(position, length, k, output):
    padlo = get_throw_total()
    if padlo <= length - position:
        position = position + padlo
        if k % position == 0 and position < length:
            position = 1
    if output:
        print("Throw total:", padlo)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    kolo = 0
    panacek = 1
    while panacek < length:
        kolo = kolo + 1
        panacek = turn(panacek, length, k, output)
    return kolo

def analyze_game(length, k, sim_count):
    kola = 0
    for c in range(sim_count):
        kola = kola + simulate_game(length, k, False)
    print("Average length:", kola / sim_count)
