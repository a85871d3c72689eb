from random import *

def get_throw_total():
    prvni = randint(1,6)
    vse = prvni
    while prvni == 6:
        prvni = randint(1,6)
        vse = vse + prvni
    return vse

def print_board(position, length, k):
    for x in range(1, length+1):
        if x == position:
            print('f', end='')
        elif x == k:
            print('s', end='')
        else:
            print('.', end='')
    print('')
    for x in range(1, length+1):
        print(x//10%10, end='')
    for x in range(1, length+1):
        print(x%10, end='')
    print('')

def turn(position, length, k, output):
    vse = get_throw_total()
    x = position + vse
    if x == length:
        vysledek = x
    elif x > length:
        vysledek = position
    elif x % k == 0:
        vysledek = 1
    else:
        vysledek = x
    if output:
        print('Throw total:', vse)
        print_board(vysledek, length, k)
    return vysledek

def simulate_game(length, k, output):
    x = 1
    pocet_kol = 0
    while x != length:
        x = turn(x, length, k, output)
        pocet_kol += 1
    print(pocet_kol)

def analyze_game(length, k, sim_count):
    vse = 0
    for x in range(sim_count):
        vse = vse + simulate_game(length, k, False)
    print('Average length:', vse/sim_count)
