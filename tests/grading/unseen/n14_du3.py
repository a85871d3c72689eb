import random

def roll():
    return random.randint(1, 6)

def is_snake(square, k):
    return square % k == 0

def is_too_far(square, length):
    return square >= length

def get_throw_total():
    result = roll()
    while roll() == 6:
        result = result + roll()
    return result

def print_board(position, length, k):
    rows = ["", "", ""]
    for square in range(1, length + 1):
        if square == position:
            rows[0] += "f"
        elif is_snake(square, k):
            rows[0] += "s"
        else:
            rows[0] += "."
        rows[1] += str(square // 10 % 10)
        rows[2] += str(square % 10)
    for row in rows:
        print(row)

def turn(position, length, k, output):
    throw = get_throw_total()
    if not is_too_far(position + throw, length):
        position = position + throw
        if is_snake(position, k) and position != length:
            position = 1
    if output:
        print("Throw total:", throw)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    figure = 1
    rounds = 0
    while figure != length:
        rounds = rounds + 1
        figure = turn(figure, length, k, output)
    return rounds

def analyze_game(length, k, sim_count):
    rounds = 0
    for sim in range(sim_count):
        rounds = rounds + simulate_game(length, k, False)
    avarage = rounds / sim_count
    print("Average length: " + avarage)
