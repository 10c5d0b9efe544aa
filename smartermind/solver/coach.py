"""A hint: what is certain, the fewest moves that prove it, and a guess.

A set of moves is written as a number, with bit 0 for move 1. A board has few enough of these sets
to work out what every one of them proves, after a single pass over the codes.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from smartermind.game.coach.clues import FEW_CODES, Deduction, Hint, Says
from smartermind.game.match import Move
from smartermind.game.settings import HARD, Settings
from smartermind.solver import computer
from smartermind.solver.space import Space, mark, space_for

MoveSets = NDArray[np.uint16]

BATCH = 8192  # codes scored at once: few enough to stay in the processor's cache


def advise(settings: Settings, moves: Sequence[Move]) -> Hint:
    space = space_for(settings)
    fitted = _moves_fitted(space, moves)
    codes = space.secrets[fitted == 2 ** len(moves) - 1]
    guess = computer.choose(HARD, settings, moves, seed="")
    return Hint(
        facts=tuple(_deductions(space, fitted, len(moves))),
        possible=len(codes),
        codes=tuple(map(space.pegs, codes)) if len(codes) <= FEW_CODES else (),
        guess=guess,
        could_be_code=bool(space.number(guess) in codes),
        leaves_at_most=int(np.bincount(space.marks_of(guess, codes)).max()),
    )


def _moves_fitted(space: Space, moves: Sequence[Move]) -> MoveSets:
    """Return, for each of `space.secrets`, a bit set of the moves whose markers it fits."""
    guesses = np.array([space.number(move.guess) for move in moves], np.intp)
    earned = np.array([mark(move.black, move.white) for move in moves], np.uint8)[:, None]
    bits = 1 << np.arange(len(moves), dtype=np.uint16)[:, None]
    batches = np.split(space.secrets, range(BATCH, len(space.secrets), BATCH))
    return np.concatenate(
        [np.bitwise_or.reduce((space.marks(guesses, codes) == earned) * bits) for codes in batches]
    )


def _deductions(space: Space, fitted: MoveSets, played: int) -> Iterator[Deduction]:
    """Yield what the moves prove about each color, with the fewest moves that prove it.

    The holes that a color cannot be in are yielded only if the color is proven to be in the code.
    """
    # Each array of booleans has an entry for each set of moves. The last is all of them.
    pegs, colors, _ = space.settings
    placed = _merge_masks(space.holes[space.secrets], fitted, played)
    lacked = _merge_masks(~space.counts[space.secrets], fitted, played)
    may_be_at = np.array(
        [[placed >> hole * colors + c & 1 for hole in range(pegs)] for c in range(colors)], bool
    )
    for color in range(colors):
        present = lacked >> color * pegs & 1 == 0
        claims: list[tuple[Says, int | None, NDArray[np.bool]]] = [
            (Says.ABSENT, None, ~may_be_at[color].any(axis=0)),
            (Says.PRESENT, None, present),
        ]
        for hole in range(pegs):
            no_other_color = np.delete(may_be_at[:, hole], color, axis=0).sum(axis=0) == 0
            claims.append((Says.AT, hole + 1, no_other_color))
            if present[-1]:
                claims.append((Says.NOT_AT, hole + 1, ~may_be_at[color, hole]))
        for says, where, proven in claims:
            if proven[-1]:
                yield Deduction(color, says, where, _moves_of_shortest_proof(proven))


def _merge_masks(masks: NDArray[np.integer], fitted: MoveSets, played: int) -> NDArray[np.uint64]:
    """Return, for each set of moves, the OR of the masks of all codes that fit those moves."""
    merged = np.zeros(2**played, np.uint64)
    np.bitwise_or.at(merged, fitted, masks)
    for move in range(played):  # a code that fits a set also fits that set without this move
        pairs = merged.reshape(-1, 2, 2**move)
        pairs[:, 0] |= pairs[:, 1]
    return merged


def _moves_of_shortest_proof(proven: NDArray[np.bool]) -> tuple[int, ...]:
    proofs = np.flatnonzero(proven)
    smallest = int(proofs[np.bitwise_count(proofs).argmin()])
    return tuple(move + 1 for move in range(smallest.bit_length()) if smallest >> move & 1)
