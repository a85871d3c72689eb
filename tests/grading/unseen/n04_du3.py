from random import *

def get_throw_total():
    vysledek=0
    hazej=True
    while hazej:
        cislo=randint(1,6)
        vysledek+=cislo
        if cislo!=6:
            hazej=False
    return vysledek

def print_board(position,length,k):
    plan=""
    des=""
    jed=""
    for n in range(1,length):
        if n==position:
            plan+="f"
        elif n%k==0:
            plan+="s"
        else:
            plan+="."
    for n in range(1,length+1):
        des+=str(n//10%10)
        jed+=str(n%10)
    print(plan)
    print(jed)
    print(des)

def turn(position,length,k,output):
    hozeno=get_throw_total()
    zbyva=length-position
    if hozeno<=zbyva:
        position+=hozeno
        if hozeno<zbyva and position%k==0:
            position=1
    if output:
        print("Throw total:",hozeno)
        print_board(position,length,k)
    return position

def simulate_game(length,k,output):
    figurka=1
    kol=0
    while figurka<length:
        kol+=1
        figurka=turn(figurka,length,k,output)
    return kol

def analyze_game(length,k,sim_count):
    kol=0
    n=0
    while n<sim_count:
        kol+=simulate_game(length,k,False)
        n+=1
    prumer=kol/length
    print("Average length:",prumer)

#print_board(6,42,5)
#analyze_game(20,5,100)
