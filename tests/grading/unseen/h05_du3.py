from random import randrange

def get_throw_total():
    num = randrange(6) + 1
    if num != 6:
        return num
    else:
        return num + get_throw_total()

def print_board(position, length, k):
    first = ""
    second = ""
    third = ""
    idx = 0
    while idx < length:
        idx += 1
        if idx == position:
            first += "f"
        elif idx % k == 0:
            first += "s"
        else:
            first += "."
        second += str(idx // 10 % 10)
        third += str(idx % 10)
    print(first + "\n" + second + "\n" + third)

def turn(position, length, k, output):
    num = get_throw_total()
    new_position = position + num
    if new_position > length:
        new_position = position
    elif position % k == 0 and new_position != length:
        new_position = 1
    if output:
        print("Throw total: " + num)
        print_board(new_position, length, k)
    return new_position

def simulate_game(length, k, output):
    place = 1
    steps = 0
    while place != length:
        place = turn(place, length, k, output)
        steps = steps + 1
    return steps

def analyze_game(length, k, sim_count):
    steps = 0
    for idx in range(sim_count):
        steps = steps + simulate_game(length, k, False)
    print("Average length:", steps / idx)
