from random import randint


def get_throw_total():
    kostka = randint(1, 6)
    suma = kostka
    while kostka == 6:
        kostka = randint(1, 6)
        if kostka == 6:
            suma += kostka
    print(suma)
    return suma


def cisla(length):
    horni = []
    dolni = []
    for i in range(1, length + 1):
        horni.append(i // 10 % 10)
        dolni.append(i % 10)
    print(*horni, sep="")
    print(*dolni, sep="")


def print_board(position, length, k):
    pole = []
    for i in range(1, length + 1):
        if i % k == 0:
            pole.append("s")
        else:
            pole.append(".")
    pole[position - 1] = "f"
    print(*pole, sep="")
    cisla(length)


def turn(position, length, k, output):
    suma = get_throw_total()
    position2 = position + suma
    if position2 > length:
        position2 = position
    elif position2 % k == 0 and position2 != length:
        position2 = 1
    if output:
        print("Throw total:", suma)
        print_board(position, length, k)
    return position2


def simulate_game(length, k, output):
    tah = 0
    misto = 1
    while misto != length:
        misto = turn(misto, length, k, output)
        tah += 1
    return tah


def analyze_game(length, k, sim_count):
    tahy = [simulate_game(length, k, False) for i in range(sim_count)]
    print("Average length:", sum(tahy) / sim_count)
