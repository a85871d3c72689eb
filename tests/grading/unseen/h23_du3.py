from random import randint

START = 1


def get_throw_total(zatim=0):
    zatim += randint(1, 6)
    if zatim % 6 == 0:
        return get_throw_total(zatim)
    return zatim


def radek(funkce, length):
    for i in range(START, length + 1):
        print(funkce(i), end="")
    print()


def print_board(position, length, k):
    def policko(i):
        if i == position:
            return "f"
        return "s" if i % k == 0 else "."
    radek(policko, length)
    radek(lambda i: i // 10 % 10, length)
    radek(lambda i: i % 10, length)


def turn(position, length, k, output):
    hod = get_throw_total()
    if hod > length - position:
        hod_plati = False
    else:
        hod_plati = True
    if hod_plati == True:
        position += hod
        if not (position % k or position == length):
            position = START
    if output:
        print("Throw total: " + str(hod))
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    pozice = START
    tah = 0
    while True:
        if pozice == length:
            return tah
        pozice = turn(pozice, length, k, output)
        tah += 1


def analyze_game(length, k, sim_count):
    tahy = [simulate_game(length, k, False) for i in range(sim_count)]
    print("Average length: " + str(float(sum(tahy)) / len(tahy)))


if __name__ == "__main__":
    analyze_game(20, 5, 10)
