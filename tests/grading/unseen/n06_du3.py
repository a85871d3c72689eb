import random

def get_throw_total():
    s = 0
    while True:
        x = random.randint(1, 6)
        s += x
        if x != 6:
            break
    return s

def print_board(position, length, k):
    for i in range(1, length + 1):
        if i == position:
            print('f', end='')
        elif i % k != 0:
            print('.', end='')
        else:
            print('s', end='')
    print('')
    d = 0
    for i in range(1, length + 1):
        print(d, end='')
        if i % 10 == 0:
            d = (d + 1) % 10
    print('')
    for i in range(1, length + 1):
        print(i % 10, end='')
    print('')

def turn(position, length, k, output):
    x = get_throw_total()
    new = position + x
    if new > length:
        new = position
    elif new < length and new % k == 0:
        new = 1
    if output:
        print('Throw total: %d' % x)
        print_board(new, length, k)
    return new

def simulate_game(length, k, output):
    pos = 1
    count = 0
    while pos != length:
        pos = turn(pos, length, k, output)
        if pos != length:
            count += 1
    if output:
        print('Game finished in', count, 'turns')
    return count

def analyze_game(length, k, sim_count):
    s = 0
    for i in range(0, sim_count):
        s += simulate_game(length, k, output=False)
    print('Average length:', s / sim_count)
