"""How many moves the computer needs, through the code that plays.

python -m benchmarks.strength          every code of the smaller games, a sample of the others
python -m benchmarks.strength --all    every code of all 30 games
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import mean, stdev

import numpy as np

from benchmarks.timing import show
from smartermind.game.match import MAX_MOVES, Move
from smartermind.game.rules import score
from smartermind.game.settings import ALL_SETTINGS, Level, Settings
from smartermind.solver.computer import choose, hard_guess
from smartermind.solver.space import Codes, space_for

ALL_CODES = 40_000  # larger games are sampled
SAMPLE = 2000

# The best published means. docs/benchmarks.md names their sources.
PUBLISHED = {Settings(4, 10, False): 5.213} | {
    Settings(pegs, colors, True): published
    for pegs, row in {
        4: (4.340, 4.676, 5.052, 5.325, 5.623),
        5: (4.772, 5.141, 5.471, 5.807, 6.107),
        6: (5.197, 5.595, 5.953, 6.285, 6.597),
    }.items()
    for colors, published in enumerate(row, 6)
}


def hard_lengths(settings: Settings, targets: Codes) -> Counter[int]:
    """How many of these codes take how many moves. Games that start alike share their work."""
    space = space_for(settings)
    lengths: Counter[int] = Counter()

    def play(moves: list[Move], possible: Codes, targets: Codes) -> None:
        guess = hard_guess(space, moves, possible)
        if space.number(guess) in targets:
            lengths[len(moves) + 1] += 1
        for move, part in space.parts(guess, targets):
            left = part if targets is possible else space.possible([move], among=possible)
            play([*moves, move], left, part)

    play([], space.secrets, targets)
    return lengths


def length(level: Level, settings: Settings, seed: int) -> int:
    """The moves that one seeded game takes; one more than allowed if it fails."""
    space = space_for(settings)
    code = space.pegs(space.secrets[Random(seed).randrange(len(space.secrets))])
    moves: list[Move] = []
    while len(moves) < MAX_MOVES and (guess := choose(level, settings, moves, str(seed))) != code:
        moves.append(Move(guess, *score(code, guess)))
    return len(moves) + 1


def hard_row(settings: Settings, everything: bool) -> list[object]:
    secrets = space_for(settings).secrets
    sampled = len(secrets) > ALL_CODES and not everything
    targets = np.random.default_rng(1).choice(secrets, SAMPLE, False) if sampled else secrets
    lengths = list(hard_lengths(settings, targets).elements())
    published = PUBLISHED.get(settings)
    return [
        settings.label,
        f"{len(lengths):,}",
        f"{mean(lengths):.3f}" + f" +- {stdev(lengths) / len(lengths) ** 0.5:.3f}" * sampled,
        f"{published:.3f}" if published else "",
        f"{mean(lengths) / published - 1:+.2%}" if published else "",
        max(lengths),
    ]


def level_row(level: Level, settings: Settings) -> list[object]:
    lengths = [length(level, settings, seed) for seed in range(SAMPLE)]
    return [level, settings.label, f"{mean(lengths):.2f} +- {stdev(lengths) / SAMPLE**0.5:.2f}"]


def main() -> None:
    everything = "--all" in sys.argv
    games = [settings for settings in ALL_SETTINGS if everything or settings in PUBLISHED]
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(partial(hard_row, everything=everything), games))
    show(rows, "Hard", "Codes", "Mean", "Published", "Difference", "Worst")
    weaker = [
        level_row(level, settings)
        for level in (Level.EASY, Level.NORMAL)
        for settings in (Settings(4, 6, False), Settings(4, 6, True))
    ]
    show(weaker, "Level", "Game", "Mean")


if __name__ == "__main__":
    main()
