"""Domácí úkol č. 3"""
import random


def hod_kostkou():
    return random.randrange(1, 6)


def get_throw_total():
    hody = [hod_kostkou()]
    while hody[-1] == 6:
        hody.append(hod_kostkou())
    return sum(hody)


def znak(pole, position, k):
    if pole == position:
        return "f"
    if pole % k == 0:
        return "s"
    return "."


def print_board(position, length, k):
    a = b = c = ""
    for pole in range(1, length + 1):
        a += znak(pole, position, k)
        b += str(pole // 10)[-1]
        c += str(pole)[-1]
    print(a + "\n" + b + "\n" + c)


def turn(position, length, k, output):
    součet = get_throw_total()
    if position + součet <= length:
        position = position + součet
        # šlápl na hada
        if position == k and position != length:
            position = 1
    if output:
        print("Throw total: {}".format(součet))
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    position = 1
    počet_tahů = 0
    # nevím proč to běží tak dlouho
    while position != length:
        turn(position, length, k, output)
        počet_tahů += 1
    return počet_tahů


def analyze_game(length, k, sim_count):
    celkem = 0
    for _ in range(sim_count):
        celkem += simulate_game(length, k, False)
    print("Average length: {}".format(celkem / sim_count))
