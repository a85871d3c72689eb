import random


def hazej(hody=[]):
    hody.append(random.randint(1, 6))
    if hody[-1] == 6:
        hazej(hody)
    return hody


def get_throw_total():
    return sum(hazej())


def print_board(position, length, k):
    plan = {}
    for i in range(1, length + 1):
        plan[i] = "."
    for i in range(k, length + 1, k):
        plan[i] = "s"
    plan[position] = "f"
    print("".join(plan.values()))
    print("".join([str(i // 10 % 10) for i in plan]))
    print("".join([str(i % 10) for i in plan]))


def turn(position, length, k, output):
    kroky = get_throw_total()
    hadi = list(range(k, length, k))
    if position + kroky in hadi:
        position = 1
    elif position + kroky <= length:
        position += kroky
    if output:
        print(f"Throw total: {kroky}")
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    historie = []
    pozice = 1
    while pozice != length:
        pozice = turn(pozice, length, k, output)
        historie.append(pozice)
    return len(historie)


def analyze_game(length, k, sim_count):
    prumer = simulate_game(length, k, False)
    for i in range(sim_count - 1):
        prumer = (prumer + simulate_game(length, k, False)) / 2
    print(f"Average length: {prumer}")
