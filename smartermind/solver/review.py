"""Looking back at a board: what each move could be expected to tell, and what it did tell.

Information is counted in bits. One bit halves the codes that are still possible.
"""

from collections.abc import Iterator, Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from smartermind.game.match import Move
from smartermind.game.pegs import Pegs
from smartermind.game.rules import score
from smartermind.game.settings import Settings
from smartermind.solver.computer import hard_guess
from smartermind.solver.space import Codes, Space, space_for


class Verdict(NamedTuple):
    move: Move
    before: int
    after: int
    consistent: bool
    """The guess could have been the code."""
    ignored: tuple[int, ...]
    """The numbers of the earlier moves whose markers ruled the guess out."""
    expected_bits: float
    best: Pegs
    best_bits: float

    @property
    def actual_bits(self) -> float:
        return log2(self.before / self.after)

    @property
    def luck(self) -> float:
        return self.actual_bits - self.expected_bits


def judge(settings: Settings, moves: Sequence[Move]) -> Iterator[Verdict]:
    space = space_for(settings)
    codes = space.secrets
    for played, move in enumerate(moves):
        left = space.possible([move], among=codes)
        best = hard_guess(space, moves[:played], codes)
        yield Verdict(
            move,
            before=len(codes),
            after=len(left),
            consistent=bool(space.number(move.guess) in codes),
            ignored=tuple(
                number
                for number, clue in enumerate(moves[:played], 1)
                if score(move.guess, clue.guess) != (clue.black, clue.white)
            ),
            expected_bits=_expected_bits(space, move.guess, codes),
            best=best,
            best_bits=_expected_bits(space, best, codes),
        )
        codes = left


def _expected_bits(space: Space, guess: Pegs, codes: Codes) -> float:
    sizes = np.bincount(space.marks_of(guess, codes)).tolist()
    return sum(size * log2(len(codes) / size) for size in sizes if size) / len(codes)
