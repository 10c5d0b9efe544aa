"""The computer's guesses, made from only the settings, its own moves and a seed."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from smartermind.game.coach.clues import ruled_out_by
from smartermind.game.match import MAX_MOVES, Move
from smartermind.game.pegs import Pegs, spell, unspell
from smartermind.game.settings import HARD, NORMAL, Settings
from smartermind.solver.search import best_guess
from smartermind.solver.space import Codes, Space, space_for

BOOK = Path(__file__).with_name("book.json")
# The chance that each of the lower strengths heeds an earlier move, at the start of a game.
CARE = {1: 0.01, 2: 0.11, 3: 0.3, 4: 0.53}


def choose(
    strength: int, settings: Settings, moves: Sequence[Move], seed: str, must_solve: bool = False
) -> Pegs:
    """Choose the computer's next guess. The same moves and seed always give the same one.

    With `must_solve` a miss loses, so the hard computer plays no guess that cannot be the code.
    """
    space, shuffle = space_for(settings), Shuffle(settings, seed)
    moves = [move._replace(guess=shuffle.from_board(move.guess)) for move in moves]
    possible = space.possible(moves)
    guess = next_guess(strength, space, moves, possible, seed)
    can_solve = settings.allows_code(guess) and not ruled_out_by(guess, moves)
    if must_solve and strength == HARD and not can_solve:
        guess = next_guess(NORMAL, space, moves, possible, seed)
    return shuffle.to_board(guess)


def next_guess(
    strength: int, space: Space, moves: Sequence[Move], possible: Codes, seed: str
) -> Pegs:
    """Choose a guess at this strength. The caller applies any `Shuffle` to the moves and result.

    `possible` has the codes that fit all the moves. The caller passes it in because the arena
    narrows it move by move, which is far quicker than going through every code again.
    """
    if strength == HARD:
        booked = _book()[space.settings.label].get(position(moves))
        return unspell(booked) if booked else space.pegs(best_guess(space, possible, len(moves)))
    rng = Random(f"{seed}/{position(moves)}")
    heeded = _heeded_moves(strength, moves, rng)
    if len(heeded) == len(moves):
        return space.pegs(possible[rng.randrange(len(possible))])
    assert len(possible), "No code fits these moves, so the draw might never end."
    return _draw_code(space, heeded, {move.guess for move in moves}, rng)


def _heeded_moves(strength: int, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
    """Pick the moves whose markers the next guess will fit.

    A lower strength errs as people do: it heeds its last markers, but may overlook any before.
    Its care grows as the moves run out, so that it still solves the large games.
    """
    if strength not in CARE:
        return moves
    care = CARE[strength] + (len(moves) / MAX_MOVES) ** 4
    return [*(move for move in moves[:-1] if rng.random() < care), *moves[-1:]]


def _draw_code(space: Space, heeded: Sequence[Move], tried: set[Pegs], rng: Random) -> Pegs:
    """Draw a random code that fits the heeded moves and has not been tried.

    Usually many codes fit, so testing random batches is quicker than testing every code.
    """
    batch_size = 64
    while True:
        indexes = np.frombuffer(rng.randbytes(4 * batch_size), "<u4") % len(space.secrets)
        for code in space.possible(heeded, among=space.secrets[indexes]):
            if (guess := space.pegs(code)) not in tried:
                return guess
        batch_size *= 2


class Shuffle:
    """A reordering of the colors and the holes, so that a strategy's guesses vary with the seed.

    The mean number of moves stays the same, and a player cannot tell which colors or holes are
    slow to find. It does not hide a code's pattern of repeats. An empty seed changes nothing.
    """

    def __init__(self, settings: Settings, seed: str) -> None:
        self._colors, self._holes = list(range(settings.colors)), list(range(settings.pegs))
        if seed:
            rng = Random(seed)
            rng.shuffle(self._colors)
            rng.shuffle(self._holes)

    def to_board(self, pegs: Pegs) -> Pegs:
        return tuple(self._colors[pegs[hole]] for hole in self._holes)

    def from_board(self, pegs: Pegs) -> Pegs:
        return tuple(self._colors.index(pegs[self._holes.index(hole)]) for hole in range(len(pegs)))


def position(moves: Sequence[Move]) -> str:
    """Write the moves as text, which is their key in book.json, the precomputed guesses.

    >>> position([]), position([Move((0, 0, 1, 2), 1, 0)])
    ('start', 'RRGB 1 0')
    """
    return ", ".join(f"{spell(move.guess)} {move.black} {move.white}" for move in moves) or "start"


@cache
def _book() -> dict[str, dict[str, str]]:
    book: dict[str, dict[str, str]] = json.loads(BOOK.read_text())
    return book
