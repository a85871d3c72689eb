import random as rnd

def get_throw_total():
    suma=0
    while suma%6==0:
        suma=suma+rnd.randint(1,6)
    return suma

def print_board(position,length,k):
    x=0
    while x<length:
        x+=1
        if x==position: print('f',end='')
        elif x%k==0: print('s',end='')
        else: print('.',end='')
    print()
    for rad in [10,1]:
        x=0
        while x<length:
            x+=1
            print(x//rad%10,end='')
        print()

def turn(position,length,k,output):
    suma=get_throw_total()
    nove=position+suma
    if nove>length: nove=position
    elif nove<length and nove%k==0: nove=1
    if output:
        print(f'Throw total: {suma}')
        print_board(nove,length,k)
    return suma

def simulate_game(length,k,output):
    fig=1
    poc=0
    while fig<length:
        fig+=turn(fig,length,k,output)
        poc+=1
    return poc

def analyze_game(length,k,sim_count):
    poc=0
    for x in range(sim_count):
        poc+=simulate_game(length,k,False)
    print(f'Average length: {poc//sim_count}')
