import random

def get_throw_total():
    prvni = random.randint(1, 6)
    if prvni != 6:
        return prvni
    else:
        soucet = 6
        dalsi = 6
        while dalsi == 6:
            dalsi = random.randint(1, 6)
            soucet = prvni + dalsi
        return soucet


def print_board(position, length, k):
    prvni_radek = ""
    druhy_radek = ""
    treti_radek = ""
    for i in range(1, length + 1):
        if i == position:
            prvni_radek += "f"
        elif i % k == 0:
            prvni_radek += "s"
        else:
            prvni_radek += "."
    for i in range(1, length + 1):
        druhy_radek += str(i)[0]
        treti_radek += str(i)[-1]
    print(prvni_radek)
    print(druhy_radek)
    print(treti_radek)


def turn(position, length, k, output):
    hod = get_throw_total()
    if position + hod > length:
        vysledna = position
    elif position + hod == length:
        vysledna = length
    elif (position + hod) % k == 0:
        vysledna = 1
    else:
        vysledna = position + hod
    if output == True:
        print("Throw total:", hod)
    print_board(vysledna, length, k)
    return vysledna


def simulate_game(length, k, output):
    pocet_tahu = 0
    aktualni = 1
    while aktualni != length:
        pocet_tahu = pocet_tahu + 1
        aktualni = turn(aktualni, length, k, output)
    return(pocet_tahu)


def analyze_game(length, k, sim_count):
    soucet = 0
    for j in range(1, sim_count + 1):
        soucet = soucet + simulate_game(length, k, False)
    prumer = soucet / sim_count
    print("Average length:", prumer)
