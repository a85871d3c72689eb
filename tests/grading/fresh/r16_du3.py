from random import randint

START = 1
PIECE = "f"
SNAKE = "s"
EMPTY = "."


def _roll():
    return randint(1, 6)


def _move(position, steps, length, k):
    """Where the piece ends up after the given number of steps."""
    landing = position + steps
    if landing > length:
        return position
    if landing < length and landing % k == 0:
        return 0
    return landing


def get_throw_total():
    sixes = 0
    last = _roll()
    while last == 6:
        sixes += 1
        last = _roll()
    return 6 * sixes + last


def print_board(position, length, k):
    numbers = list(range(1, length + 1))
    line = [PIECE if n == position else SNAKE if n % k == 0 else EMPTY
            for n in numbers]
    labels = [str(n).zfill(2) for n in numbers]
    print("".join(line))
    print("".join(label[-2] for label in labels))
    print("".join(label[-1] for label in labels))


def turn(position, length, k, output):
    steps = get_throw_total()
    position = _move(position, steps, length, k)
    if output:
        print("Throw total:", steps)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    position = START
    played = 0
    while position != length:
        position = turn(position, length, k, output)
        played += 1
    return played


def analyze_game(length, k, sim_count):
    played = sum(simulate_game(length, k, False) for _ in range(sim_count))
    print("Average length:", played / sim_count)
