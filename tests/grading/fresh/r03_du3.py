import random

def get_throw_total():
    x = random.randint(1,6)
    vysledek = x
    while x == 6:
        x = random.randint(1,6)
        vysledek += x
    return vysledek

def print_board(position, length, k):
    radek1 = ""
    radek2 = ""
    radek3 = ""
    for policko in range(1,length+1):
        if policko == position:
            radek1 += "f"
        elif policko % k == 0:
            radek1 += "s"
        else:
            radek1 += "."
        radek2 += str(policko%100//10)
        radek3 += str(policko%10)
    print(radek1)
    print(radek2)
    print(radek3)

def turn(position, length, k, output):
    kostka = get_throw_total()
    nova = position + kostka
    if nova > length: #prehodil
        nova = length
    elif nova % k == 0 and nova != length: #stoupl na hada
        nova = 1
    if output:
        print("Throw total: " + str(kostka))
        print_board(position, length, k)
    return nova

def simulate_game(length, k, output):
    kde = 1
    pocet = 0
    while kde < length:
        kde = turn(kde, length, k, output)
        pocet += 1
    return pocet

def analyze_game(length, k, sim_count):
    suma = 0
    for hra in range(sim_count):
        suma += simulate_game(length, k, False)
    prumer = round(suma/sim_count, 2)
    print("Average length: " + str(prumer))
