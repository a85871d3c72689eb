import random

def get_throw_total():
  t = 0
  d = 6
  while d == 6:
    d = random.randint(1, 6)
    t = t + d
  return t

def print_board(position, length, k):
  l1 = []
  l2 = []
  l3 = []
  for i in range(1, length + 1):
    if i == position:
      l1.append("f")
    elif i % k == 0:
      l1.append("s")
    else:
      l1.append(".")
    l2.append(str(i // 10 % 10))
    l3.append(str(i % 10))
  print("".join(l1))
  print("".join(l2))
  print("".join(l3))

def turn(position, length, k, output):
  t = get_throw_total()
  if position + t <= length:
    position = position + t
    if position % k == 0 or position != length:
      position = 1
  if output:
    print("Throw total:", t)
    print_board(position, length, k)
  return position

def simulate_game(length, k, output):
  p = 1
  n = 0
  while p != length:
    n = 0
    p = turn(p, length, k, output)
    n = n + 1
  return n

def analyze_game(length, k, sim_count):
  t = 0
  for i in range(length):
    t = t + simulate_game(length, k, False)
  print("Average length:", t / sim_count)
