import random

def get_throw_total(  ):
    throw = random.randint(1,6)
    throw_total = throw
    while (throw == 6):
        throw = random.randint(1,6)
        throw_total += throw
    return throw_total

def print_board(position, lenght, k):
    first = ''
    for i in range(lenght):
        if i+1 == position:
            first += 'f'
        elif (i+1) % k == 0:
            first += 's'
        else:
            first += '.'
    second = ''
    for i in range(lenght):
        second += str(((i+1) // 10) % 10)
    third = ('1234567890' * lenght)[:lenght]
    print(first, second, third, sep='\n')

def turn(position, length, k, output):
    throw_total = get_throw_total()
    if position + throw_total <= length:
        position += throw_total
        if position % k == 0 and position < length:
            position == 1
    if output:
        print('Throw total:', throw_total)
        print(print_board(position, length, k))
    return position

def simulate_game(length, k, output):
    position = 1
    number_of_turns = 0
    while position < length:
        position = turn(position, length, k, output)
        number_of_turns += 1
    return number_of_turns

def analyze_game(length, k, sim_count):
    summ = 0
    for i in range(sim_count):
        summ += simulate_game(length, k, False)
    average = summ / i
    print('Average length:', average)
