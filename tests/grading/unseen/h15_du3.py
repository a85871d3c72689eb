from random import randint

def get_throw_total():
    hod = randint(1, 6)
    celkovy_hod = hod
    while hod == 6:
        novy_hod = randint(1, 6)
        celkovy_hod += novy_hod
    return celkovy_hod

def vypis(seznam):
    for prvek in seznam:
        print(prvek, end="")
    print()

def print_board(position, length, k):
    policka, desitky, jednotky = [], [], []
    for cislo in range(1, length + 1):
        d, j = divmod(cislo % 100, 10)
        desitky.append(d)
        jednotky.append(j)
        policka.append("." if cislo % k else "s")
    policka[position - 1] = "f"
    vypis(policka)
    vypis(desitky)
    vypis(jednotky)

def turn(position, length, k, output):
    celkovy_hod = get_throw_total()
    po_hodu = position + celkovy_hod
    if po_hodu > length:
        po_hodu = position
    elif po_hodu != length and po_hodu % k == 0:
        po_hodu = 1
    if output:
        print("Throw total:", celkovy_hod)
        print_board(po_hodu, length, k)
    return po_hodu

def simulate_game(length, k, output):
    aktualni = 1
    pocet_tahu = 0
    while aktualni != length:
        aktualni = turn(aktualni, length, k, output)
        pocet_tahu += 1
    return pocet_tahu

def analyze_game(length, k, sim_count):
    soucet_tahu = 0
    for simulace in range(sim_count):
        soucet_tahu += simulate_game(20, 5, False)
    prumerna_delka = soucet_tahu / sim_count
    print("Average length:", prumerna_delka)
