import random
def get_throw_total():
    k=random.randint(1,6)
    v=k
    while k==6:
        k=random.randint(1,6)
        v+=k
    return v

def print_board(position,length,k):
    for a in range(1,length+1):
        if a==position:
            print("f",end="")
        elif a%k==0:
            print("s",end="")
        else:
            print(".",end="")
    print()
    for b in range(1,length+1):
        print(b//10%10,end="")
    print()
    for c in range(1,length+1):
        print(c%10,end="")
    print()

def turn(position,length,k,output):
    v=get_throw_total()
    if position+v<length and (position+v)%k==0:
        position=0 #zpatky na start
    elif position+v<=length:
        position+=v
    if output==True:
        print("Throw total:",v)
        print_board(position,length,k)
    return position

def simulate_game(length,k,output):
    position=1
    tah=0
    while position!=length:
        position=turn(position,length,k,output)
        tah=+1
    return tah

def analyze_game(length,k,sim_count):
    v=0
    for a in range(sim_count):
        v+=simulate_game(length,k,False)
    print("Average length:",v/sim_count)
