from random import randint


def get_throw_total(total=0):
    number = randint(1, 6)
    total += number
    if number == 6:
        return get_throw_total(total)
    else:
        return total


def print_board(position, length, k):
    for field in range(1, length + 1):
        if field == position:
            print("f", end="")
        if field % k == 0:
            print("s", end="")
        elif field != position:
            print(".", end="")
    print()

    for field in range(1, length + 1):
        print(field // 10 % 10, end="")
    print()

    for field in range(1, length + 1):
        print(field % 10, end="")
    print()


def turn(position, length, k, output):
    number = get_throw_total()
    new = position + number

    # snake
    if new % k == 0 and new != length:
        new = 1
    # out of the board
    elif new > length:
        new = position

    if output:
        print("Throw total:", number)
        print_board(new, length, k)
        return new


def simulate_game(length, k, output):
    where = 1
    rounds = 0
    while where < length:
        where = turn(where, length, k, output)
        rounds += 1
    return rounds


def analyze_game(length, k, sim_count):
    rounds = 0
    for i in range(sim_count):
        rounds += simulate_game(length, k, False)
    average = rounds / sim_count
    print(f"Average length: {average}")
