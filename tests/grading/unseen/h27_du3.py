from random import randint

def get_throw_total():
    sixes = 0
    rolled = randint(1, 6)
    while rolled == 6:
        sixes += 6
        rolled = randint(1, 6)
    return sixes + rolled

def print_board(position, length, k):
    row2 = ""
    for k in range(1, length + 1):
        row2 += str(k // 10 % 10)
    row3 = ""
    digit = 1
    for i in range(length):
        row3 += str(digit)
        digit += 1
        if digit > 9:
            digit = 1
    row1 = ""
    for i in range(1, length + 1):
        if i == position:
            row1 += "f"
        elif i % k == 0:
            row1 += "s"
        else:
            row1 += "."
    print(row1, row2, row3, sep="\n")

def turn(position, length, k, output):
    rolled = get_throw_total()
    if position + rolled in range(1, length + 1):
        position += rolled
        if position < length and not position % k:
            position = 1
    if output:
        print("Throw total:", rolled)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    me = 1
    round_no = 0
    while me != length:
        round_no += 1
        me = turn(me, length, k, output)
    return round_no

def analyze_game(length, k, sim_count):
    games = set()
    for i in range(sim_count):
        games.add(simulate_game(length, k, False))
    print("Average length:", sum(games) / len(games))
