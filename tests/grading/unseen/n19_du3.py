from random import randint


def get_throw_total():
    """Hodi kostkou, pri sestce znovu."""
    body = 0
    while True:
        hod = randint(1, 6)
        body += hod
        if hod in (1, 2, 3, 4, 5):
            return body


def print_board(position, length, k):
    """Herni plan."""
    prvni, druhy, treti = "", "", ""
    for i in range(1, length + 1):
        prvni += "f" if i == position else "s" if i % k == 0 else "."
        druhy += str(i // 10 % 10)
        treti += str(i % 10)
    return f"{prvni}\n{druhy}\n{treti}"


def turn(position, length, k, output):
    """Jeden tah."""
    body = get_throw_total()
    if position + body <= length:
        position += body
        if position != length and position % k == 0:
            position = 1
    if output:
        print(f"Throw total: {body}")
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    """Jedna hra."""
    ted = 1
    tahu = 0
    while ted != length:
        potom = turn(ted, length, k, output)
        if potom != ted:
            tahu += 1
        ted = potom
    return tahu


def analyze_game(length, k, sim_count):
    """Prumerna delka hry."""
    prumer = float(simulate_game(length, k, False))
    for i in range(sim_count - 1):
        delka = simulate_game(length, k, False)
        prumer = (prumer + delka) / 2
    print(f"Average length: {prumer}")
