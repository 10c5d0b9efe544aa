"""The computer's levels as bots.

They play all the codes at once: games that have earned the same markers so far go on together, so
no position is worked out twice.
"""

from collections.abc import Callable, Generator, Sequence
from random import Random

import numpy as np

from smartermind.arena.games import Game
from smartermind.arena.plan import Plan
from smartermind.game.match import MAX_MOVES, Move
from smartermind.game.pegs import Pegs, spell, unspell
from smartermind.game.settings import Level
from smartermind.solver.computer import CARELESS, hard_guess
from smartermind.solver.relabel import Relabelling
from smartermind.solver.space import Codes, Space, space_for


def play(
    level: Level, plan: Plan, progress: Callable[[float], None]
) -> Generator[Game, None, None]:
    """The games, in the plan's order. `progress` is told what share has been worked out."""
    space, dice = space_for(plan.settings), f"{level}/{plan.seed}"
    # One relabelling for the whole run, so that every code together gives the strategy's total.
    relabelling = Relabelling(plan.settings, dice)

    def number(code: Pegs) -> int:
        return space.number(relabelling.from_board(Move(code, 0, 0)).guess)

    wanted = space.secrets
    if plan.sample:
        wanted = np.array(sorted(set(map(number, plan.codes()))))
    played: dict[int, str] = {}  # each code's guesses as text, which keeps a million games small

    def explore(moves: list[Move], so_far: str, possible: Codes, targets: Codes) -> None:
        guess = _guess(level, space, moves, possible, f"{dice}/{so_far}")
        so_far += f" {spell(relabelling.to_board(guess))}"
        if len(moves) + 1 == MAX_MOVES:
            played.update(dict.fromkeys(targets.tolist(), so_far))
            return
        if (solved := space.number(guess)) in targets:
            played[solved] = so_far
            progress(len(played) / len(wanted))
            if len(targets) == 1:
                return
        for move, part in space.parts(guess, targets):
            left = part if targets is possible else space.possible([move], among=possible)
            explore([*moves, move], so_far, left, part)

    explore([], "", space.secrets, wanted)
    for code in plan.codes():
        yield Game(code, list(map(unspell, played[number(code)].split())))


def _guess(level: Level, space: Space, moves: Sequence[Move], possible: Codes, dice: str) -> Pegs:
    """As `computer.choose` plays, but without going through every code again for each move."""
    if level is Level.HARD:
        return hard_guess(space, moves, possible)
    random = Random(f"{dice}/{[(move.black, move.white) for move in moves]}")
    if level is Level.EASY and len(moves) < CARELESS:
        return _careless_guess(space, moves, random)
    return space.pegs(possible[random.randrange(len(possible))])


def _careless_guess(space: Space, moves: Sequence[Move], random: Random) -> Pegs:
    """Draw ever more codes, until one that is untried fits the last markers."""
    tried, draws = {move.guess for move in moves}, 64
    while True:
        places = np.frombuffer(random.randbytes(4 * draws), "<u4") % len(space.secrets)
        for code in space.possible(moves[-1:], among=space.secrets[places]):
            if (guess := space.pegs(code)) not in tried:
                return guess
        draws *= 2
