from random import randint

def get_throw_total():
	kostka = randint(1, 6)
	celkem = kostka
	while kostka == 6:
		celkem += kostka
	return celkem

def print_board(position, length, k):
	r1 = []
	r2 = []
	r3 = []
	for c in range(1, length + 1):
		d, j = divmod(c % 100, 10)
		r2.append(str(d))
		r3.append(str(j))
		if c == position:
			r1.append("f")
			continue
		if c % k == 0:
			r1.append("s")
			continue
		r1.append(".")
	print("".join(r1))
	print("".join(r2))
	print("".join(r3))

def turn(position, length, k, output):
	celkem = get_throw_total()
	if not position + celkem > length:
		position += celkem
		if position % k == 0:
			if position != length:
				position = 1
	if output:
		print("Throw total:", celkem)
		print_board(position, length, k)
	return position

def simulate_game(length, k, output):
	pole = 1
	tahy = 0
	posledni = length - 1
	while pole < posledni:
		pole = turn(pole, length, k, output)
		tahy += 1
	return tahy

def analyze_game(length, k, sim_count):
	tahy = 0
	for c in range(sim_count):
		tahy += simulate_game(length, k, False)
	prumer = int(tahy / sim_count)
	print("Average length:", prumer)
