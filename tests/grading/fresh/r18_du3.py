from random import randint


def get_throw_total():
    throw = randint(1, 6)
    total = throw
    while throw == 6:
        throw = randint(1, 6)
        total += throw
        return total


def print_board(position, length, k):
    first_line = ""
    second_line = ""
    third_line = ""
    counter = 0
    for i in range(1, length + 1):
        counter += 1
        char = "."
        if counter == k:
            char = "s"
            counter = 0
        if i == position:
            char = "f"
        first_line += char
        second_line += str((i % 100) // 10)
        third_line += str(i % 10)
    print(first_line)
    print(second_line)
    print(third_line)


def turn(position, length, k, output):
    throw = get_throw_total()
    if position + throw <= length:
        position = position + throw
        if position % k == 0 and position != length:
            position == 1
    if output:
        print("Throw total: ", throw)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    position = 1
    number_of_turns = 0
    finished = position == length
    while not finished:
        position = turn(position, length, k, output)
        number_of_turns += 1
        if position == length:
            finished = True
    return number_of_turns


def analyze_game(length, k, sim_count):
    total = 0
    for i in range(sim_count):
        total = simulate_game(length, k, False)
    print("Average length:", total / sim_count)
