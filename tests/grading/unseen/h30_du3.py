import random


def get_throw_total():
    """Throws the dice, again after every six."""
    dice_list = [random.randint(1, 6)]
    for dice in dice_list:
        if dice == 6:
            dice_list.append(random.randint(1, 6))
    return sum(dice_list)


def print_board(position, length, k):
    """Prints the game plan."""
    plan = ["."] * (length + 1)
    for i in range(0, length + 1, k):
        plan[i] = "s"
    plan[position] = "f"
    print("".join(plan))
    numbers = [str(i).rjust(2, "0") for i in range(1, length + 1)]
    for index in (-2, -1):
        print("".join([number[index] for number in numbers]))


def turn(position, length, k, output):
    """One move of the player."""
    throw = get_throw_total()
    if position + throw == length:
        position = length
    elif position + throw < length:
        if position + throw % k == 0:
            position = 1
        else:
            position = position + throw
    if output:
        print("Throw total: " + format(throw))
        print_board(position, length, k)
    return position


def simulate_game(length, k, output):
    """Plays until the end."""
    position = 1
    turns_count = 0
    while position != length:
        position = turn(position, length, k, output)
        turn_count = turns_count + 1
    return turns_count


def analyze_game(length, k, sim_count):
    """Average of more games."""
    together = 0
    for i in range(sim_count):
        together = together + simulate_game(length, k, False)
    print("Average length: " + format(together / sim_count))
