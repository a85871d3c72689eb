# du3
# snad to funguje :)
import random


def get_throw_total():
    hod = random.randrange(6) + 1
    body = hod
    while hod == 6:
        hod = random.randrange(6) + 1
        body += hod
    return body


def radek_planu(position, length, k):
    usek = "." * (k - 1) + "s"
    radek = usek * (length // k)
    return radek[:position - 1] + "f" + radek[position:]


def radek_cisel(length, rad):
    radek = ""
    for cislo in range(1, length + 1):
        radek += str(cislo // rad % 10)
    return radek


def print_board(position, length, k):
    print(radek_planu(position, length, k))
    print(radek_cisel(length, 10))
    print(radek_cisel(length, 1))


def turn(position, length, k, output):
    body = get_throw_total()
    hadi = range(k, length, k)  # posledni policko se nepocita
    if position + body in hadi:
        position = 1
    elif position + body <= length:
        position += body
    if output:
        print("Throw total:", body)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    pozice, tahu = 1, 0
    while pozice < length:
        pozice = turn(pozice, length, k, output)
        tahu += 1
    return tahu


def analyze_game(length, k, sim_count):
    tahu = 0.0
    zbyva = sim_count
    while zbyva > 0:
        tahu += simulate_game(length, k, False)
        zbyva -= 1
    print("Average length:", tahu / sim_count)
