from random import randint


def get_throw_total():
    # soucet hodu
    prvni = randint(1, 6)
    druhy = randint(1, 6)
    return prvni + druhy


def udelej_plan(length, k):
    plan = []
    for i in range(1, length + 1):
        if i % k == 0:
            plan += ["s"]
        else:
            plan += ["."]
    return plan


def print_board(position, length, k):
    plan = udelej_plan(length, k)
    plan[position] = "f"
    for znak in plan:
        print(znak, end="")
    print()
    for i in range(len(plan)):
        print((i + 1) // 10 % 10, end="")
    print()
    for i in range(len(plan)):
        print((i + 1) % 10, end="")
    print()


def turn(position, length, k, output):
    plan = udelej_plan(length, k)
    hod = get_throw_total()
    if position + hod > length:
        return position
    elif position + hod == length:
        position = length
    elif plan[position + hod - 1] == "s":
        position = 1
    else:
        position += hod
    if output:
        print("Throw total:", hod)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    tahy = []
    position = 1
    while position != length:
        position = turn(position, length, k, output)
        tahy.append(position)
    return len(tahy)


def analyze_game(length, k, sim_count):
    s = sum(simulate_game(length, k, False) for i in range(sim_count))
    print("Average length:", s / sim_count)
