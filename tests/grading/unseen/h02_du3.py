from random import randint


def get_throw_total():
    rolls = []
    while True:
        rolls.append(randint(1, 6))
        if rolls[-1] != 6:
            return sum(rolls)


def print_board(position, length, k):
    cells = ["s" if n % k == 0 else "." for n in range(1, length + 1)]
    cells.insert(position - 1, "f")
    tens = [str(n // 10 % 10) for n in range(1, length + 1)]
    ones = [str(n % 10) for n in range(1, length + 1)]
    for row in [cells, tens, ones]:
        print("".join(row))


def turn(position, length, k, output):
    points = get_throw_total()
    landing = position + points
    if landing == length:
        position = landing
    elif landing < length:
        position = 1 if landing % k == 0 else landing
    if output:
        print(f"Throw total: {points}")
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    turn_count = 0
    current = 1
    while current != length:
        current = turn(current, length, k, output)
        turn_count += 1
    return turn_count


def analyze_game(length, k, sim_count):
    all_turns = 0
    for _ in range(sim_count + 1):
        all_turns += simulate_game(length, k, False)
    print(f"average length: {all_turns / sim_count}")
