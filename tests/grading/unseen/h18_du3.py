import random

def get_throw_total():
    sides = list(range(1, 8))
    thrown = [random.choice(sides)]
    while thrown[len(thrown) - 1] == 6:
        thrown.append(random.choice(sides))
    return thrown

def print_board(position, length, k):
    for i in range(length):
        if i == position:
            print("f", end='')
        elif i % k == k - 1:
            print("s", end='')
        else:
            print(".", end='')
    print()
    for i in range(length):
        print((i + 1) // 10 % 10, end='')
    print()
    for i in range(length):
        print((i + 1) % 10, end='')
    print()

def show(total, position, length, k):
    print("Throw total:", total)
    print_board(position, length, k)

def turn(position, length, k, output):
    total = get_throw_total()
    if position + total > length:
        if output:
            show(total, position, length, k)
        return position
    position += total
    if position % k == 0 and position != length:
        position = 1
    if output:
        show(total, position, length, k)
    return position

def simulate_game(length, k, output):
    figure = 1
    i = 0
    while figure != length:
        figure = turn(figure, length, k, output)
        i += 1
    return i

def analyze_game(length, k, sim_count):
    total = 0
    for i in range(sim_count):
        total += simulate_game(length, k, False)
    print("Average length:", total / sim_count)
