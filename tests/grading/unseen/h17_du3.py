import random
import statistics

def get_throw_total():
    vrhy = [random.randint(1, 6)]
    while vrhy.count(6) == len(vrhy):
        vrhy = vrhy + [random.randint(1, 6)]
    return sum(vrhy)

def print_board(position, length, k):
    i = 1
    r = ["", "", ""]
    while i != length + 1:
        if i == position:
            r[0] += "f"
        elif i % k == 0:
            r[0] += "s"
        else:
            r[0] += "."
        r[1] += str(i // 10 % 10)
        r[2] += str(i % 10)
        i += 1
    print("\n".join(r))

def turn(position, length, k, output):
    vrh = get_throw_total()
    if position + vrh <= length:
        position = position + vrh
        if position % k == 0 and position != length:
            position = 1
    if output:
        print("Throw total: %s" % vrh)
        print_board(position, length, k)
    return position

def simulate_game(length, k, output):
    hrac = 1
    tahy = 0
    while hrac != length:
        hrac = turn(hrac, length, k, output)
        tahy += 1
        if hrac == 1:
            tahy = 0    # had, zacina se znovu
    return tahy

def analyze_game(length, k, sim_count):
    data = []
    for i in range(sim_count):
        data.append(simulate_game(length, k, False))
    stred = float(statistics.median(data))
    print("Average length: %s" % stred)
