"""Looking back at a board: what each move could be expected to tell, and what it did tell.

Information is counted in bits. One bit halves the codes that are still possible.
"""

from collections.abc import Iterator, Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from smartermind.game.coach.clues import ruled_out_by
from smartermind.game.match import Move
from smartermind.game.pegs import Pegs
from smartermind.game.settings import HARD, Settings
from smartermind.solver.computer import choose
from smartermind.solver.search import estimate, sample
from smartermind.solver.space import Codes, Space, space_for

CLEAR_LOSS = 0.2  # moves: a guess that loses this much is not sound
WASTE = 0.5  # moves: a guess that loses this much, and turns out badly, is wasted
LONG_ODDS = 0.25
MOST_LISTED = 8  # codes


class Verdict(NamedTuple):
    """The review of one move. `before` and `after` count the codes that were possible."""

    move: Move
    before: int
    after: int
    consistent: bool
    """Whether the guess could have been the code."""
    ignored: tuple[int, ...]
    """The numbers of the earlier moves whose markers ruled the guess out."""
    expected_bits: float
    best: Pegs
    best_bits: float
    codes: tuple[Pegs, ...]
    """The codes that were left after the move if they are few, and otherwise empty."""
    loss: float
    """The estimated moves that the guess lost against a strong one, before it was scored."""
    better: Pegs | None
    """The strong guess, if it was clearly better and the move also turned out badly."""
    better_leaves: float
    """The number of codes that the strong guess leaves on average."""
    was_lucky: bool
    """Whether the guess hit the code or left only one, against the odds."""

    @property
    def actual_bits(self) -> float:
        return log2(self.before / self.after)

    @property
    def is_sound(self) -> bool:
        return self.loss < CLEAR_LOSS

    @property
    def grade(self) -> str:
        if self.move.solves or (self.is_sound and self.expected_bits):
            return "best"
        tells_nothing, was_costly = not self.expected_bits, self.better and self.loss >= WASTE
        return "wasted" if tells_nothing or was_costly else "fair"


def judge(settings: Settings, moves: Sequence[Move], seed: str) -> Iterator[Verdict]:
    """Yield a verdict on each move, compared with the hard computer's guess under this seed.

    If the two guesses differ and neither could be the code, the move's loss is measured against
    the best guess that could. For the computer's own board, pass the seed that it played with.
    """
    space = space_for(settings)
    codes = space.secrets
    for played, move in enumerate(moves):
        left = space.possible([move], among=codes)
        best = choose(HARD, settings, moves[:played], seed)
        is_consistent = bool(space.number(move.guess) in codes)
        # Whoever played a guess that could not be the code is offered one that could.
        is_fit_to_offer = is_consistent or move.guess == best or space.number(best) in codes
        strong = best if is_fit_to_offer else _best_possible_code(space, codes)
        loss = _moves_needed(space, move.guess, codes) - _moves_needed(space, strong, codes)
        parts = _part_sizes(space, move.guess, codes)
        leaves = _mean_codes_left(space, strong, codes)
        chance_of_one = (1 if move.solves else parts.count(1)) / len(codes)
        is_blamed = len(codes) == 1 or (len(left) > leaves and loss >= CLEAR_LOSS)
        yield Verdict(
            move,
            before=len(codes),
            after=len(left),
            consistent=is_consistent,
            ignored=tuple(ruled_out_by(move.guess, moves[:played])),
            expected_bits=_expected_bits(parts),
            best=best,
            best_bits=_expected_bits(_part_sizes(space, best, codes)),
            codes=tuple(map(space.pegs, left)) if len(left) <= MOST_LISTED else (),
            loss=loss,
            better=strong if is_blamed and not move.solves else None,
            better_leaves=leaves,
            was_lucky=len(left) == 1 and chance_of_one <= LONG_ODDS,
        )
        codes = left


def _best_possible_code(space: Space, codes: Codes) -> Pegs:
    some = sample(codes)
    return space.pegs(some[estimate(space.split(some, some)).argmin()])


def _moves_needed(space: Space, guess: Pegs, codes: Codes) -> float:
    """Estimate how many more moves it takes, on average, to solve after this guess."""
    some = sample(codes)
    return float(estimate(space.split(np.array([space.number(guess)]), some))[0]) / 100 / len(some)


def _mean_codes_left(space: Space, guess: Pegs, codes: Codes) -> float:
    return sum(size * size for size in _part_sizes(space, guess, codes)) / len(codes)


def _part_sizes(space: Space, guess: Pegs, codes: Codes) -> list[int]:
    return [size for size in np.bincount(space.marks_of(guess, codes)).tolist() if size]


def _expected_bits(sizes: list[int]) -> float:
    total = sum(sizes)
    return sum(size * log2(total / size) for size in sizes) / total
