import random

def get_throw_total():
	r = random.randint(1, 6)
	if r == 6:
		return 6 + get_throw_total()
	return r

def print_numbers(numbers):
	print(*numbers)

def print_board(position, length, k):
	board = ""
	for i in range(1, length + 1):
		if i == position:
			board += "f"
		elif i % k == 0:
			board += "s"
		else:
			board += "."
	print(board)
	print_numbers([i // 10 % 10 for i in range(1, length + 1)])
	print_numbers([i % 10 for i in range(1, length + 1)])

def turn(position, length, k, output):
	r = get_throw_total()
	over = position + r > length
	win = position + r == length
	snake = (position + r) % k == 0
	if win:
		position = length
	elif not over and snake:
		position = 1
	elif not over:
		position += r
	if output:
		print("Throw total:", r)
		print_board(position, length, k)
	return position

def simulate_game(length, k, output):
	pos = 1
	cnt = 0
	while pos != length and turn(pos, length, k, output) != length:
		pos = turn(pos, length, k, output)
		cnt += 1
	return cnt

def analyze_game(length, k, sim_count):
	cnt = 0
	for i in range(sim_count):
		cnt += simulate_game(length, k, False)
	print("Average length:", cnt / sim_count)
