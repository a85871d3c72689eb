import random

def get_throw_total():
  t = 0
  while True:
    d = random.choice([1, 2, 3, 4, 5, 6])
    t = t + d
    if d != 6:
      break
  return t

def print_board(position, length, k):
  a = ''
  b = ''
  c = ''
  for i in range(1, length + 1):
    if i == position:
      a = a + 'f'
    elif i % k == 0:
      a = a + 's'
    else:
      a = a + '.'
    b = b + str(i // 10 % 10)
    c = c + str(i % 10)
  print(a + '\n' + b + '\n' + c)

def turn(position, length, k, output):
  t = get_throw_total()
  p = position + t
  if p > length:
    p = position
  elif p % k == 0 and p < length:
    p = 1
  if output:
    print('Throw total: %d' % t)
    print_board(p, length, k)
  return p

def simulate_game(length, k, output):
  position = 1
  n = 0
  while position != length:
    turn(position, length, k, output)
    n = n + 1
  return n

def analyze_game(length, k, sim_count):
  l = []
  for i in range(sim_count):
    l = l + [simulate_game(length, k, False)]
  print('Average length:', sum(l) / len(l))
