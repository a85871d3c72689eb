import random

def get_throw_total(): #hod
    h1 = random.randint(1,6)
    if h1 == 6:
        h2 = get_throw_total()
    else:
        h2 = 0
    return h1 + h2

def print_board(position, length, k): #plocha
    a = ''
    b = ''
    c = ''
    for i in range(0, length):
        j = i + 1
        if j == position:
            a = a + 'f'
        elif j % k == 0:
            a = a + 's'
        else:
            a = a + '.'
        b = b + str(j // 10 % 10)
        c = c + str(j % 10)
    print(a)
    print(b)
    print(c)

def turn(position, length, k, output): #tah
    h = get_throw_total()
    p = position + h
    if p > length:
        p = p - h
    elif p % k == 0 and p < length:
        p = 1
    if output == True:
        print('Throw total:' + str(h))
        print_board(p, length, k)
    return p

def simulate_game(length, k, output): #hra
    p = 1
    t = 0
    while p < length - 1:
        p = turn(p, length, k, output)
        t = t + 1
        if output == True:
            print_board(p, length, k)
    return t

def analyze_game(length, k, sim_count): #statistika
    t = 0
    for i in range(0, sim_count):
        t = t + simulate_game(length, k, False)
    print('Average length: ' + str(t / sim_count))

simulate_game(20, 5, False)
