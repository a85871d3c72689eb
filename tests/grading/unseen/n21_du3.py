import random


def get_throw_total():
    score = 0
    die = 0
    while die == 0 or die == 6:
        die = random.randint(1, 6)
        score += die
    return score


def print_board(position, length, k):
    squares = {}
    for n in range(1, length + 1):
        squares[n] = "s" if n % k == 0 else "."
    squares[position] = "f"
    print("".join(squares.values()))
    print("".join(str(n // 10 % 10) for n in squares))
    print("".join(str(n % 10) for n in squares))


def turn(position, length, k, output):
    score = get_throw_total()
    # must hit the end exactly
    while position + score > length:
        score = get_throw_total()
    position += score
    if position % k == 0 and position != length:
        position = 1
    if output:
        print("Throw total:", score)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    moves = 0
    player = 1
    while player != length:
        player = turn(player, length, k, output)
        moves += 1
    return moves


def play_games(length, k, count, results=[]):
    for n in range(count):
        results.append(simulate_game(length, k, False))
    return results


def analyze_game(length, k, sim_count):
    results = play_games(length, k, sim_count)
    print("Average length:", sum(results) / len(results))
