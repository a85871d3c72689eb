import random

#1
def get_throw_total():
    total = 0
    roll = 6
    while roll == 6:
        roll = random.choice([1, 2, 3, 4, 5, 6])
        total = total + roll
    return(total)

#2
def print_board(position, length, k):
    line1 = ""
    line2 = ""
    line3 = ""
    i = 0
    while i < length:
        i = i + 1
        if (i == position):
            line1 = line1 + "f"
        elif (i % k == 0):
            line1 = line1 + "s"
        else:
            line1 = line1 + "."
        line2 = line2 + str(i // 10)
        line3 = line3 + str(i % 10)
    print(line1)
    print(line2)
    print(line3)

#3
def turn(position, length, k, output):
    total = get_throw_total()
    position = position + total
    if (position > length):
        navic = position - length
        position = length - navic
    elif (position % k == 0) and (position < length):
        position = 1
    if (output):
        print("Throw total:", total)
        print_board(position, length, k)
    return(position)

#4
def simulate_game(length, k, output):
    position = 1
    n = 0
    while (position != length):
        position = turn(position, length, k, output)
        n = n + 1
    return(n)

#5
def analyze_game(length, k, sim_count):
    game = simulate_game(length, k, False)
    all_turns = 0
    for i in range(sim_count):
        all_turns = all_turns + game
    print("Average length:", all_turns / sim_count)
