from random import randint

def get_throw_total():
    vysledek = 0
    while True:
        hod = randint(1,6)
        vysledek = vysledek+hod
        if hod in (1,2,3,4,5):
            return vysledek

def print_board(position,length,k):
    for i in range(1,length+1):
        if i==position:
            print("f",end="")
        elif i%k==0:
            print("s",end="")
        else:
            print(".",end="")
    print()
    for i in range(1,length+1):
        print(i//10,end="")
    print()
    for i in range(1,length+1):
        print(i%10,end="")

def turn(position,length,k,output):
    hod = get_throw_total()
    if position+hod<=length:
        position = position+hod
        if position%k==0 and position<length:
            position = 1
    if output==True:
        print("Throw total:",hod)
        print_board(position,length,k)
    return position

def simulate_game(length,k,output):
    pozice = 1
    tahy = 0
    while pozice!=length:
        hod = get_throw_total()
        if pozice+hod>length:
            continue
        pozice = pozice+hod
        if pozice%k==0:
            pozice = 1
        tahy = tahy+1
        if output==True:
            print("Throw total:",hod)
            print_board(pozice,length,k)
    return tahy

def analyze_game(length,k,sim_count):
    x = 0
    for i in range(sim_count):
        x = x+simulate_game(length,k,False)
    x = x/sim_count
    print("Average length:",x)
