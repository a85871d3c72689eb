# DU 3 - Snakes and ladders
import random

DIE_SIDES = 6


def get_throw_total():
    """Throw the die, sixes are thrown again."""
    total = 0
    while True:
        value = random.randint(1, DIE_SIDES)
        total += value
        if value != DIE_SIDES:
            return total


def print_board(position, length, k):
    """Print the board and its numbering."""
    squares = ["."] * length
    for index in range(k, length, k):
        squares[index] = "s"
    squares[position - 1] = "f"
    print("".join(squares))
    print("".join(str(n // 10 % 10) for n in range(1, length + 1)))
    print("".join(str(n % 10) for n in range(1, length + 1)))


def turn(position, length, k, output):
    """Play one turn and return the new position."""
    total = get_throw_total()
    target = position + total
    if target > length:
        target = position
    elif target < length and target % k == 0:
        target = 1
    if output:
        print(f"Throw total: {total}")
        print_board(target, length, k)
    return target


def simulate_game(length, k, output):
    """Play a whole game and return the number of turns."""
    position, turns = 1, 0
    while position < length:
        position = turn(position, length, k, output)
        turns += 1
    return turns


def analyze_game(length, k, sim_count):
    """Print the average length of a game."""
    results = [simulate_game(length, k, False) for _ in range(sim_count)]
    print(f"Average length: {sum(results) / len(results)}")


if __name__ == "__main__":
    simulate_game(20, 5, True)
    analyze_game(20, 5, 100)
