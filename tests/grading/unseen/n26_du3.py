import random

# ---------- kostka ----------
def get_throw_total():
    soucetHodu = 0
    hod = 6
    while hod == 6:
        hod = random.randrange(6) + 1
        soucetHodu += hod
    return soucetHodu

# ---------- plan ----------
def print_board(position, length, k):
    herniPlan = ""
    radaDesitek = ""
    radaJednotek = ""
    for cisloPole in range(1, length + 1):
        if cisloPole == position:
            herniPlan += "f"
        elif cisloPole % k == 0:
            herniPlan += "s"
        else:
            herniPlan += "."
        radaDesitek += str(cisloPole // 10 % 10)
        radaJednotek += str(cisloPole % 10)
    print(herniPlan)
    print(radaDesitek)
    print(radaJednotek)

# ---------- tah ----------
def turn(position, length, k, output):
    hod = get_throw_total()
    novaPozice = position + hod
    if novaPozice > length:
        novaPozice = position
    else:
        if novaPozice % k == 0 and novaPozice != length:
            novaPozice = 1
    if output:
        print("Throw total: " + str(hod))
        print_board(novaPozice, length, k)
    return novaPozice

# ---------- hra ----------
def simulate_game(length, k, output):
    start = 1
    aktualniPozice = start
    pocetTahu = 0
    while aktualniPozice != length:
        aktualniPozice = turn(start, length, k, output)
        pocetTahu += 1
    return pocetTahu

# ---------- analyza ----------
def analyze_game(length, k, sim_count):
    vsechnyTahy = 0
    for i in range(sim_count):
        vsechnyTahy += simulate_game(20, 5, False)
    prumer = vsechnyTahy / sim_count
    print("Prumerna delka: " + str(prumer))
