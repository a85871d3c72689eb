import random

def get_throw_total():
    amount = 0
    die = 6
    while die == 6:
        die = random.randint(1, 6)
        amount += die
        return amount

def digits_row(length, tens):
    row = ""
    for i in range(1, length + 1):
        if tens:
            row += str(i // 10 % 10)
        else:
            row += str(i % 10)
    return row

def print_board(position, length, k):
    row = ""
    for i in range(1, length + 1):
        row += "f" if i == position else "s" if i % k == 0 else "."
    print(row)
    print(digits_row(length, True))
    print(digits_row(length, False))

def turn(position, length, k, output):
    amount = get_throw_total()
    if position + amount > length:
        return position  # too far
    elif position + amount < length and (position + amount) % k == 0:
        position = 1
    else:
        position += amount
    if output:
        print("Throw total: {0}".format(amount))
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    piece, counter = 1, 0
    while piece < length:
        piece = turn(piece, length, k, output)
        counter += 1
    return counter

def analyze_game(length, k, sim_count):
    amount = 0
    while sim_count > 0:
        amount += simulate_game(length, k, False)
        sim_count -= 1
    print("Average length: {0}".format(amount / sim_count))
