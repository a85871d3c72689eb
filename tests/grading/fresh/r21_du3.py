from random import randint

def get_throw_total():
    total = 0
    roll = randint(1, 6)
    total += roll
    while roll == 6:
        roll = randint(1, 6)
        total += roll
    return total

def print_board(position, length, k):
    board = ""
    for i in range(1, length + 1):
        if i == position:
            board += "f"
        elif i % k == 0:
            board += "s"
        else:
            board += "."
    print(board)
    for i in range(1, length + 1):
        print(i // 10 % 10, end="")
    print()
    for i in range(1, length + 1):
        print(i % 10, end="")
    print()

def turn(position, length, k, output):
    # throw the dice
    roll = randint(1, 6)
    total = roll
    while roll == 6:
        roll = randint(1, 6)
        total += roll
    # move
    if position + total <= length:
        position += total
        if position != length and position % k == 0:
            position = 1
    # show
    if output:
        print("Throw total:", total)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    position = 1
    turns = 0
    if output:
        print_board(position, length, k)
    while position < length - 1:
        position = turn(position, length, k, output)
        turns += 1
    return turns

def analyze_game(length, k, sim_count):
    lengths = []
    while len(lengths) < sim_count:
        lengths.append(simulate_game(length, k, False))
    print("Average length:", sum(lengths) / sim_count)

# simulate_game(20, 5, True)
# analyze_game(40, 7, 1000)
