import random
def get_throw_total():
  a=random.randint(1,6)
  b=a
  while a==6:
    a=random.randint(1,6)
    b=b+a
  return b
def print_board(position,length,k):
  for a in range(1,length+1):
    if a==position:
      print("F",end="")
    elif a%k==0:
      print("s",end="")
    else:
      print(".",end="")
  print("\n")
  for a in range(1,length+1):
    print(a//10%10,end="")
  print()
  for a in range(1,length+1):
    print(a%10,end="")
  print()
def turn(position,length,k,output):
  a=get_throw_total()
  b=position+a
  if b>length:
    b=position
  elif b!=length and b%k==0:
    b=1
  if output==True:
    print("Throw total:",a)
    print_board(b,length,k)
  return b
def simulate_game(length,k,output):
  a=1
  b=0
  while a<length:
    a=turn(a,length,k,output)
    b=b+1
    return b
def analyze_game(length,k,sim_count):
  b=0
  for a in range(sim_count):
    b=b+simulate_game(length,k,False)
  print("Average length:",b/sim_count)
