import random


def get_throw_total():
    result = random.randint(1, 6)
    while result % 6 == 0:
        result += random.randint(1, 6)
    return result


def print_board(position, length, k):
    rows = ["", "", ""]
    for n in range(1, length + 1):
        symbol = "."
        if n % k == 0:
            symbol = "s"
        if n == position:
            symbol = "f"
        rows[0] += symbol
        rows[1] += str(n // 10 % 10)
        rows[2] += str(n % 10)
    for row in rows:
        print(row)


def turn(position, length, k, output):
    steps = get_throw_total()
    after = position + steps
    if after > length:
        after = position
    elif after != length and after % k == 0:
        after = 1
    if output is True:
        print("Throw total:", steps)
        print_board(after, length, k)
    return after


def simulate_game(length, k, output):
    position = 1
    count = 0
    while position != length:
        position = turn(position, length, k, output)
        count += 1
    return count


def analyze_game(length, k, sim_count):
    total = 0
    for game in range(1, sim_count):
        total += simulate_game(length, k, False)
    average = total / sim_count
    print("Average lenght:", average)


print_board(6, 42, 5)
print_board(16, 16, 4)
