from random import randint


def roll_die():
    return randint(1, 6)


def get_throw_total():
    current = roll_die()
    throw_sum = current
    while current == 6:
        current = roll_die()
        throw_sum += current
    return throw_sum


def print_board(position, length, k):
    line = ""
    for sq in range(1, length + 1):
        if sq == position:
            line += "f"
        elif sq % k == 0:
            line += "s"
        else:
            line += "."
    print(line)
    line = ""
    for sq in range(1, length + 1):
        line += f"{sq // 10 % 10}"
    print(line)
    for sq in range(1, length + 1):
        line += f"{sq % 10}"
    print(line)


def turn(position, length, k, output):
    throw_sum = get_throw_total()
    sq = position + throw_sum
    if sq <= length:
        position = sq
    if sq < length and sq % k == 0:
        position = 1
    if output:
        print(f"Throw total: {throw_sum}")
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    sq = 1
    num_of_turns = 0
    while sq != length:
        sq = turn(sq, length, k, output)
        num_of_turns += 1
    return num_of_turns


def analyze_game(length, k, sim_count):
    turns_sum = 0
    for _ in range(sim_count):
        one_game = simulate_game(length, k, False)
    turns_sum += one_game
    avg = turns_sum / sim_count
    print("Average length: {avg}")


def main():
    print_board(6, 42, 5)
    turn(11, 42, 5, True)


main()
