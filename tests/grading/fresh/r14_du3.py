import random


def get_throw_total():
    # hází se tak dlouho, dokud padá šestka
    celkovy_hod = 0
    aktualni_hod = 6
    while aktualni_hod == 6:
        aktualni_hod = random.randint(0, 6)
        celkovy_hod += aktualni_hod
    return celkovy_hod


def print_board(position, length, k):
    plan = list("." * length)
    had = k
    while had <= length:
        plan[had - 1] = "s"
        had += k
    plan[position - 1] = "f"
    print(*plan, sep="")
    print(*[i // 10 % 10 for i in range(1, length + 1)], sep="")
    print(*[i % 10 for i in range(1, length + 1)], sep="")


def turn(position, length, k, output):
    hodnota = get_throw_total()
    dalsi = position + hodnota
    if dalsi == length:
        position = dalsi  # výhra
    elif dalsi < length:
        position = 1 if dalsi % k == 0 else dalsi
    if output:
        print("Throw total:", hodnota)
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    navstivena = [1]
    while navstivena[-1] != length:
        navstivena.append(turn(navstivena[-1], length, k, output))
    return len(navstivena) - 1


def analyze_game(length, k, sim_count):
    soucet_delek = 0
    for _ in range(sim_count):
        soucet_delek += simulate_game(length, k, False)
    return soucet_delek / sim_count


def main():
    print(get_throw_total())
    print_board(6, 42, 5)
    print(analyze_game(20, 5, 50))


if __name__ == "__main__":
    main()
