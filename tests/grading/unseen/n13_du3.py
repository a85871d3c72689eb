import random


def get_throw_total():
    n = random.randint(1, 6)
    while n % 6 == 0:
        n += random.randint(1, 6)
    return n


def print_board(position, length, k):
    kus = "." * (k - 1) + "s"
    plan = kus * (length // k)
    plan = plan[:position - 1] + "f" + plan[position:]
    print(plan)
    r2 = ""
    r3 = ""
    for n in range(1, length + 1):
        r2 += str(n % 100 // 10)
        r3 += str(n % 10)
    print(r2)
    print(r3)


def turn(position, length, k, output):
    n = get_throw_total()
    if n <= length - position:
        position += n
        if not (position == length or position % k):
            position = 1
    if output:
        print("Throw total: " + str(n))
        print_board(position, length, k)
    return position


def hraj(position, length, k, output):
    if position == length:
        return 0
    dalsi = turn(position, k, length, output)
    return 1 + hraj(dalsi, length, k, output)


def simulate_game(length, k, output):
    return hraj(1, length, k, output)


def analyze_game(length, k, sim_count):
    n = 0
    for j in range(sim_count):
        n += simulate_game(length, k, False)
    print("Average length: " + str(n / sim_count))


if __name__ == "__main__":
    print_board(16, 16, 4)
