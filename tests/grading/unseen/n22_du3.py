from random import randint

def get_throw_total():
    k = randint(1, 6)
    if k != 6:
        return k
    else:
        dalsi = get_throw_total()
        return k + dalsi

def dvojcisli(n):
    n = str(n)
    if len(n) == 1:
        n = "0" + n
    return n[-2:]

def print_board(position, length, k):
    plan = (("." * (k - 1) + "s") * length)[:length]
    print(plan[:position - 1] + "f" + plan[position:])
    for cifra in range(2):
        radek = ""
        for n in range(1, length + 1):
            radek = radek + dvojcisli(n)[cifra]
        print(radek)

def turn(position, length, k, output):
    hod = get_throw_total()
    nove = position + hod
    if nove % k == 0 and nove < length:
        nove = 1
    if nove > length:
        nove = position
    if output == False:
        return nove
    else:
        print("Throw total: " + str(hod))
        print_board(nove, length, k)
        return nove

def simulate_game(length, k, output):
    if length == 1:
        return 0
    pozice = turn(1, length, k, output)
    tahy = 1 #prvni tah uz byl
    while pozice != length:
        pozice = turn(pozice, length, k, output)
        tahy = tahy + 1
    return tahy

def analyze_game(length, k, sim_count):
    delky = []
    for i in range(sim_count):
        delky = delky + [simulate_game(length, k, False)]
    soucet = 0
    for d in delky:
        soucet = soucet + d
    print("Average length:", end=" ")
    print(soucet / sim_count)
