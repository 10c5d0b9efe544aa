"""The computer's strengths as bots.

A built-in bot plays all the codes at once: games that have earned the same markers so far go on
together, so no position is worked out twice.
"""

import numpy as np

from smartermind.arena.contest import Contest
from smartermind.arena.results import BotGame, Games, ShowProgress
from smartermind.game.match import MAX_MOVES, Move
from smartermind.game.pegs import Pegs, spell, unspell
from smartermind.game.settings import level_of
from smartermind.solver.computer import Shuffle, next_guess
from smartermind.solver.space import Codes, space_for


def play(strength: int, contest: Contest, progress: ShowProgress) -> Games:
    """Yield a built-in bot's games in the contest's order. `progress` gets the fraction solved."""
    space, seed = space_for(contest.settings), f"{level_of(strength)}/{contest.seed}"
    # One shuffle serves the whole run, so that --all gives the strategy's exact total.
    shuffle = Shuffle(contest.settings, seed)

    def number(code: Pegs) -> int:
        return space.number(shuffle.from_board(code))

    wanted = space.secrets
    if contest.sample:
        wanted = np.array(sorted(set(map(number, contest.codes()))))
    played: dict[int, str] = {}  # each code's guesses as text, which keeps a million games small

    def explore(moves: list[Move], guesses: str, possible: Codes, targets: Codes) -> None:
        """Play on from these moves. `targets` are the possible codes that the contest asks for."""
        guess = next_guess(strength, space, moves, possible, seed)
        guesses += f" {spell(shuffle.to_board(guess))}"
        if len(moves) + 1 == MAX_MOVES:
            played.update(dict.fromkeys(targets.tolist(), guesses))
            return
        if (solved := space.number(guess)) in targets:
            played[solved] = guesses
            progress(len(played) / len(wanted))
            if len(targets) == 1:
                return
        for move, part in space.parts(guess, targets):
            left = part if targets is possible else space.possible([move], among=possible)
            explore([*moves, move], guesses, left, part)

    explore([], "", space.secrets, wanted)
    for code in contest.codes():
        yield BotGame(code, list(map(unspell, played[number(code)].split())))
