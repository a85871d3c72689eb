# -*- coding: utf-8 -*-
from random import choice

KOSTKA = [1, 2, 3, 4, 5, 6]

def get_throw_total():
    hozené = choice(KOSTKA)
    součet = hozené
    while hozené == max(KOSTKA):
        hozené = choice(KOSTKA)
        součet += hozené
    return součet

def číslování(délka):
    horní = ""
    dolní = ""
    for n in range(1, délka + 1):
        text = str(n)
        horní += text[0]
        dolní += text[-1]
    print(horní)
    print(dolní)

def print_board(position, length, k):
    pole = list("." * length)
    for had in range(k, length, k):
        pole[had - 1] = "s"
    pole[position - 1] = "f"
    print("".join(pole))
    číslování(length)

def turn(position, length, k, output):
    hozené = get_throw_total()
    nová = position + hozené
    if nová < length and nová % k == 0:
        nová = 1
    if nová > length:
        nová = position
    if output:
        print("Throw total:", hozené)
        print_board(nová, length, k)
    return nová

def simulate_game(length, k, output):
    tahů = 0
    místo = 1
    while místo != length:
        místo = turn(místo, length, k, output)
        tahů += 1
    return tahů

def analyze_game(length, k, sim_count):
    hry = [simulate_game(length, k, False) for n in range(sim_count)]
    print(("Average length:", sum(hry) / sim_count))
