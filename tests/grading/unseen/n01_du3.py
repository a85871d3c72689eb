from random import randint

def get_throw_total():
    hod = randint(1,6)
    celkem = hod
    while hod == 6:
        hod = randint(1,6)
        celkem = celkem + hod
    return celkem

def print_board(position, length, k):
    radek = ""
    for x in range(length):
        if x == position:
            radek = radek + "f"
        elif x % k == 0 and x > 0:
            radek = radek + "s"
        else:
            radek = radek + "."
    print(radek)
    desitky = ""
    jednotky = ""
    for x in range(1, length+1):
        desitky = desitky + str((x//10)%10)
        jednotky = jednotky + str(x%10)
    print(desitky)
    print(jednotky)

def turn(position, length, k, output):
    hod = get_throw_total()
    nova = position + hod
    if nova >= length:
        nova = length
    elif nova % k == 0:
        nova = 1
    if output == True:
        print("Throw total: " + str(hod))
        print_board(nova, length, k)
    return nova

def simulate_game(length, k, output):
    kde = 1
    pocet = 0
    while kde < length:
        kde = turn(kde, length, k, output)
        pocet = pocet + 1
    return pocet

def analyze_game(length, k, sim_count):
    soucet = 0
    for x in range(sim_count):
        soucet = soucet + simulate_game(length, k, False)
    print("Average length: " + str(soucet/sim_count))
