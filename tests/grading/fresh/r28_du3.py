from random import randint


def get_throw_total():
    hozeno = 0
    while hozeno % 6 == 0:
        hozeno += randint(1, 6)
    return hozeno


def print_board(position, length, k):
    vystup = ""
    for pole in range(1, length + 1):
        if pole == position:
            vystup += "f"
        elif pole % k == 0 and pole != length:
            vystup += "s"
        else:
            vystup += "."
    vystup += "\n"
    for pole in range(1, length + 1):
        vystup += str(pole // 10 % 10)
    vystup += "\n"
    for pole in range(1, length + 1):
        vystup += str(pole % 10)
    print(vystup)


def je_had(pole, length, k):
    # na cilovem poli had neplati
    return pole % k == 0 and pole != length


def turn(position, length, k, output):
    hozeno = get_throw_total()
    if position + hozeno <= length:
        position += hozeno
        if je_had(position, length, k):
            position = 1
    if output:
        print("Throw total:", hozeno)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    pozice = 1
    odehrano = 0
    while pozice != length:
        pozice = turn(pozice, length, k, output)
        odehrano += 1
    return odehrano


def analyze_game(length, k, sim_count):
    odehrano = 0
    for _ in range(sim_count):
        odehrano += simulate_game(length, k, False)
    print("Average length: {0}".format(odehrano / sim_count))


print_board(16, 16, 4)
print(turn(1, 42, 5, True))
