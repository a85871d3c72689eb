import random


def get_throw_total():
    # six = throw again
    got = random.randint(1, 6)
    out = got
    while got >= 6:
        got = random.randint(1, 6)
        out += got
    return out


def print_board(position, length, k):
    block = "." * (k - 1) + "s"
    way = block * (length // k) + "." * (length % k)
    way.replace(way[position - 1], "f")
    print(way)
    tens = ""
    units = ""
    for n in range(1, length + 1):
        tens += str(n // 10 % 10)
        units += str(n % 10)
    print(tens)
    print(units)


def turn(position, length, k, output):
    got = get_throw_total()
    nxt = position + got
    if nxt > length:
        nxt = position
    elif nxt % k == 0:
        if nxt != length:
            nxt = 1
    if output:
        print("Throw total:", str(got))
        print_board(nxt, length, k)
    return nxt


def simulate_game(length, k, output):
    position = k
    turns = 0
    while position != length:
        position = turn(position, length, k, output)
        turns += 1
        return turns


def analyze_game(length, k, sim_count):
    out = 0
    n = 1
    while n <= sim_count:
        out += simulate_game(length, k, False)
        n += 1
    print("Average length:", str(out / sim_count))
