from random import randint


def get_throw_total():
    score = 0
    again = True
    while again:
        pips = randint(1, 6)
        score += pips
        again = pips == 6
    return score


def print_board(position, length, k):
    for place in range(1, length + 1):
        if place == position:
            print("f", end="")
            continue
        print("s" if place % k == 0 else ".", end="")
    print()
    for divisor in (10, 1):
        for place in range(1, length + 1):
            print(place // divisor % 10, end="")
        print()


def turn(position, length, k, output):
    score = get_throw_total()
    position += score
    if position > length:
        # the piece has to hit the end exactly, the rest goes backwards
        position = length - (position - length)
    elif position < length and position % k == 0:
        position = 1
    if output:
        print("Throw total:", score)
        print_board(position, length, k)
    return position


def play_from(position, length, k, output):
    if position == length:
        return 1
    position = turn(position, length, k, output)
    return 1 + play_from(position, length, k, output)


def simulate_game(length, k, output):
    return play_from(1, length, k, output)


def analyze_game(length, k, sim_count):
    games = [simulate_game(length, k, False) for i in range(sim_count)]
    print("Average length: " + str(sum(games) / sim_count))
