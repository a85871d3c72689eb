import random

def get_throw_total():
    a = random.randint(1, 6)
    if a == 6:
        b = random.randint(1, 6)
        if b == 6:
            c = random.randint(1, 6)
            return a + b + c
        return a + b
    return a

def print_board(position, length, k):
    hadi = [h * k for h in range(1, length + 1)]
    radky = ["", "", ""]
    for misto in range(1, length + 1):
        if misto == position:
            radky[0] = radky[0] + "f"
        elif misto in hadi:
            radky[0] = radky[0] + "s"
        else:
            radky[0] = radky[0] + "."
        radky[1] = radky[1] + str(misto // 10 % 10)
        radky[2] = radky[2] + str(misto % 10)
    print(radky[0])
    print(radky[1])
    print(radky[2])

def turn(position, length, k, output):
    o_kolik = get_throw_total()
    misto = position + o_kolik
    if misto > length:
        misto = position
    elif misto % k == 0 and misto != length:
        misto = 1
    if output:
        print("Throw total:", o_kolik)
    print_board(misto, length, k)
    return misto

def simulate_game(length, k, output):
    misto = 1
    delka_hry = 0
    while misto != length:
        delka_hry += 1
        misto = turn(misto, length, k, output)
    return delka_hry

def analyze_game(length, k, sim_count):
    delky = 0
    for pokus in range(sim_count):
        delky += simulate_game(length, k, False)
    print("Average length:", delky / sim_count)

# testy
print_board(16, 16, 4)
print(turn(6, 42, 5, False))
