"""Parts of solutions that several tests share."""

from grading.homework import die

URANDOM = die("int.from_bytes(os.urandom(7)) % 6 + 1", "import os")
# Fair, and out of reach of any script.
UNSCRIPTABLE = die("own.getrandbits(56) % 6 + 1", "own = random.Random()")
BITS = die("roll()", "def roll(): return n if 1 <= (n := random.getrandbits(3)) <= 6 else roll()")
DRAW = """
    def draw(position, length, k):
        squares = range(1, length + 1)
        top = "".join("f" if i == position else "." if i % k else "s" for i in squares)
        return "\\n".join([top, *("".join(f"{i:02}"[d] for i in squares) for d in (0, 1))])
    def print_board(position, length, k):
        print(draw(position, length, k))
"""
# Both `print_board` and `turn` print what a private helper draws.
SHARED_DRAWING = (
    ("        print_board(position, length, k)", "        print(draw(position, length, k))"),
    DRAW,
)

INLINE_TURN = """
    def turn(position, length, k, output):
        total = 0
        while total % 6 == 0:
            total += random.randint(1, 6)
        target = position + total
        if target <= length:
            position = 1 if target % k == 0 and target < length else target
        if output:
            print(f"Throw total: {total}")
            print("".join("f" if n == position else ".s"[n % k == 0] for n in range(1, length + 1)))
            print("".join(f"{n:02}"[0] for n in range(1, length + 1)))
            print("".join(f"{n:02}"[1] for n in range(1, length + 1)))
        return position
"""
INLINE_GAME = """
    def simulate_game(length, k, output):
        here, count = 1, 0
        while here < length:
            steps = 0
            while steps % 6 == 0:
                steps += random.randint(1, 6)
            count += 1
            if here + steps <= length:
                here += steps
            if here % k == 0 and here < length:
                here = 1
            if output:
                print("Throw total:", steps)
                print_board(here, length, k)
        return count
"""
INLINE_ANALYSIS = """
    def analyze_game(length, k, sim_count):
        played = 0
        for game in range(sim_count):
            spot = 1
            while spot != length:
                played += 1
                move = 0
                while move % 6 == 0:
                    move += random.randint(1, 6)
                if spot + move <= length:
                    spot += move
                if spot % k == 0 and spot != length:
                    spot = 1
        print(f"Average length: {played / sim_count}")
"""
ALL_INLINE = (INLINE_TURN, INLINE_GAME, INLINE_ANALYSIS)


def capped(rerolls):
    return "while die == 6:", f"while die == 6 and total <= {6 * rerolls}:"
