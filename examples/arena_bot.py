"""A bot that guesses any code that fits its markers so far.

smartermind arena mine='python3 examples/arena_bot.py' hard
"""

import random
import sys
from itertools import permutations, product


def markers(code, guess):
    black = sum(a == b for a, b in zip(code, guess, strict=True))
    shared = sum(min(code.count(color), guess.count(color)) for color in set(guess))
    return [black, shared - black]


random.seed(1)  # so that the arena's --seed repeats a whole run
codes, guess = [], ()
for line in sys.stdin:
    numbers = [int(word) for word in line.removeprefix("new").split()]
    if line.startswith("new"):
        pegs, colors, repeats = numbers
        palette = "RGBYOPCVMS"[:colors]
        codes = list(product(palette, repeat=pegs) if repeats else permutations(palette, pegs))
    else:
        codes = [code for code in codes if markers(code, guess) == numbers]
    guess = random.choice(codes)
    print("".join(guess), flush=True)
