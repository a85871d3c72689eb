from random import randint

#hod kostkou
def get_throw_total():
    h = randint(1, 6)
    if h < 6:
        return h
    return 6 + get_throw_total()

#herni plan
def print_board(position, length, k):
    r1 = r2 = r3 = ""
    for i in range(1, length + 1):
        if i == position: r1 += "f"
        elif i % k == 0: r1 += "s"
        else: r1 += "."
        if i < 10: r2 += "0"
        else: r2 += str(i)[-2]
        r3 += str(i)[-1]
    print(r1)
    print(r2)
    print(r3)

#tah
def turn(position, length, k, output):
    h = get_throw_total()
    if position + h <= length:
        nova = position + h
        if nova % k == 0 and nova != length:
            nova = 1
    if output:
        print("Throw total:", h)
        print_board(nova, length, k)
    return nova

#hra
def simulate_game(length, k, output):
    poz = 1
    t = 0
    while poz < length:
        poz = turn(poz, length, k, output)
        t += 1
    return t

#statistika
def analyze_game(length, k, sim_count):
    s = 0
    for i in range(sim_count):
        s += simulate_game(length, k, True)
    print("Average length:" + s / sim_count)
