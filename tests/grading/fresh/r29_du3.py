import random

def get_throw_total():
	value = random.randint(1, 6)
	summary = value
	while (value == 6):
		value = random.randint(1, 6)
		summary += value
	return summary

def print_board(position, length, k):
	for i in range(1, length + 1):
		if (i == position):
			print("f", end="")
		elif (i % k == 0):
			print("s", end="")
		else:
			print(".", end="")
	print("")
	for i in range(1, length + 1):
		print((i // 10) % 10, end="")
	print("")
	for i in range(1, length + 1):
		print(i % 10, end="")
	print("")

def turn(position, length, k, output):
	value = random.randint(1, 6)
	if (position + value <= length):
		position += value
		if (position % 5 == 0 and position != length):
			position = 1
	if (output):
		print("Throw total:", value)
		print_board(position, length, k)
	return position

def simulate_game(length, k, output):
	actual = 1
	count = 0
	while (actual != length):
		actual = turn(actual, length, k, output)
		count += 1
	return count

def analyze_game(length, k, sim_count):
	count = 0
	for i in range(sim_count):
		count += simulate_game(length, k, False)
	print("Average length:", count / sim_count)
