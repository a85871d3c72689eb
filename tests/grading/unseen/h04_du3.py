"""Hadi a zebriky, treti domaci uloha"""
import random


def hod():
    return random.randint(1, 6)


def get_throw_total():
    skore = 0
    while hod() == 6:
        skore += 6
    skore += hod()
    return skore


def desitka(n):
    return round(n / 10) % 10


def jednotka(n):
    return n % 10


def print_board(position, length, k):
    vrsek, stred, spodek = "", "", ""
    for n in range(1, length + 1):
        if n == position:
            vrsek += "f"
        elif n % k == 0:
            vrsek += "s"
        else:
            vrsek += "."
        stred += str(desitka(n))
        spodek += str(jednotka(n))
    print(vrsek)
    print(stred)
    print(spodek)


def turn(position, length, k, output):
    skore = get_throw_total()
    puvodni = position
    position += skore
    if position > length:
        position = puvodni
    elif position % k == 0 and not position == length:
        position = 1
    if output:
        print("Throw total: " + str(skore))
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    n = 0
    pole = 1
    while pole != length:
        pole = turn(pole, length, k, output)
        n += 1
    return n


def analyze_game(length, k, sim_count):
    vysledky = []
    for n in range(sim_count):
        vysledky.append(simulate_game(length, k, False))
    print("Average length: " + str(sum(vysledky) / sim_count))
