from random import *

# 1. ukol
def get_throw_total():
    celkem = 0
    cislo = 6
    while cislo == 6:
        cislo = randint(1, 6)
        celkem += cislo
    return celkem

# 2. ukol
def print_board(position, length, k):
    for i in range(1, length+1):
        if i % k == 0:
            print('s', end='')
        elif i == position:
            print('f', end='')
        else:
            print('.', end='')
    print()
    # desitky
    for i in range(length):
        print(i // 10, end='')
    print()
    # jednotky
    for i in range(length):
        print((i+1) % 10, end='')
    print()

# 3. ukol
def turn(position, length, k, output):
    a = get_throw_total()
    if position + a == length:
        b = length
    elif position + a > length:
        b = position
    elif (position + a) % k == 0:
        b = 1
    else:
        b = position + a
    if output:
        print('Throw total:', a)
        print_board(b, length, k)
    return b

# 4. ukol
def simulate_game(length, k, output):
    position = 0
    n = 0
    while position != length:
        position = turn(position, length, k, output)
        n += 1
    return n

# 5. ukol
def analyze_game(length, k, sim_count):
    s = 0
    for i in range(sim_count):
        s += simulate_game(length, k, False)
    print('Average length:', s // sim_count)

#print_board(6, 42, 5)
#simulate_game(20, 5, True)
