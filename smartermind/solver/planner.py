"""The book's search: it plans a game to its end, far more widely than a live move has time for.

As in `search`, the cost of some codes is the number of moves that solve each of them, added up.
A floor is a cost that they cannot go below. Most guesses are ruled out by floors alone.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smartermind.solver.search import promising, shortlist
from smartermind.solver.space import Codes, Space

FEW = 100  # up to this many codes, floors are near enough to the cost to be worth computing
MANY = 400  # `Widths.many` applies above this many codes, and `Widths.some` from FEW to here
EVERY_GUESS = 4096  # up to this size of game, every guess is ranked even above FEW codes
NO_LIMIT = 10**9


class Widths(NamedTuple):
    """The number of guesses to try in a position, by the number of codes that are possible.

    The estimate ranks guesses well for many codes, so that width can be the smallest.
    """

    many: int
    some: int
    few: int
    slack: int = 4
    """The margin above the lowest floor at which a guess is dropped, among few codes."""


class Planner:
    """A branch-and-bound search for the cheapest guess, which gives up at a cost of `limit`."""

    def __init__(self, space: Space, widths: Widths) -> None:
        self._space, self._widths = space, widths
        self._guesses = np.arange(space.size)
        self._floors: dict[bytes, int] = {}
        self._best: dict[bytes, int] = {}  # the best guess for codes whose floor is now exact
        self._mark_bits = lru_cache(maxsize=2000)(self._find_mark_bits)

    def guess(self, codes: Codes) -> int:
        self.cost(codes)
        return int(codes[0]) if len(codes) <= 2 else self._best[codes.tobytes()]

    def cost(self, codes: Codes, limit: int = NO_LIMIT) -> int:
        """Return the fewest total moves found to solve the codes, or a floor if `limit` or more."""
        key, floor = codes.tobytes(), self._floor(codes)
        if len(codes) <= 2 or floor >= limit or key in self._best:
            return floor
        for guess, floor in self._candidates(codes, limit):
            if floor < limit and (cost := self.cost_with(guess, codes, limit)) < limit:
                limit, self._best[key] = cost, guess
        self._floors[key] = limit
        return limit

    def cost_with(self, guess: int, codes: Codes, limit: int = NO_LIMIT) -> int:
        """Return what `cost` does, but with this guess as the next move."""
        marks = self._space.marks(np.array([guess]), codes)[0]
        sizes = np.bincount(marks)[: self._space.solved].tolist()
        if len(codes) in sizes:
            return limit
        parts = [codes[marks == mark] for mark, size in enumerate(sizes) if size > 2]
        parts.sort(key=len, reverse=True)
        # Raise the floor in steps, from the quickest to work out to the slowest.
        cost = len(codes) + sum(2 * size - 1 for size in sizes if size)
        for part in parts:
            if cost < limit:
                cost += self._floor(part) - (2 * len(part) - 1)
        for part in parts:
            if cost < limit:
                cost -= self._floor(part)
                cost += self.cost(part, limit - cost)
        return cost

    def _candidates(self, codes: Codes, limit: int) -> list[tuple[int, int]]:
        """List (guess, lower bound on its cost) for the guesses to try, the best estimate first."""
        space = self._space
        if len(codes) <= FEW:
            width, floors = self._widths.few, self._guess_floors(codes)
            guesses = np.flatnonzero(floors < min(limit, floors.min() + self._widths.slack))
        else:
            width = self._widths.many if len(codes) > MANY else self._widths.some
            floors = np.zeros(space.size, np.int16)
            guesses = self._guesses if space.size <= EVERY_GUESS else promising(space, codes)
        batches = np.array_split(guesses, 1 + len(guesses) * len(codes) // 50_000)
        sizes = np.concatenate([space.split(batch, codes) for batch in batches])
        chosen = guesses[shortlist(sizes, width)]
        return list(zip(chosen.tolist(), floors[chosen].tolist(), strict=True))

    def _floor(self, codes: Codes) -> int:
        if len(codes) <= 2:
            return 2 * len(codes) - 1
        key = codes.tobytes()
        if key not in self._floors:
            self._floors[key] = self._find_floor(codes)
        return self._floors[key]

    def _find_floor(self, codes: Codes) -> int:
        count, solved = len(codes), self._space.solved
        if count > FEW:
            return 3 * count - 1 - (solved + 1)
        if count <= solved:
            # No guess beats a possible code that leaves at most one pair to tell apart.
            seen = np.bitwise_or.reduce(np.uint32(1) << self._space.marks(codes, codes), axis=1)
            parts = np.bitwise_count(seen)
            if parts.max() >= count - 1:
                self._best[codes.tobytes()] = int(codes[parts.argmax()])
                return 3 * count - 1 - int(parts.max())
        return int(self._guess_floors(codes).min())

    def _guess_floors(self, codes: Codes) -> NDArray[np.int16]:
        """Return, for every guess of the game, a cost that these codes cannot go below.

        At best the guess is the code (1 move), one code in each part is guessed next (2 moves),
        and every other code takes 3.
        """
        seen = np.zeros(self._space.size, np.uint32)
        for code in codes.tolist():
            seen |= self._mark_bits(code)
        floors: NDArray[np.int16] = np.int16(3 * len(codes)) - np.bitwise_count(seen)
        floors[codes] -= 1
        return floors

    def _find_mark_bits(self, code: int) -> NDArray[np.uint32]:
        """Return, for every guess, one bit that stands for the mark it earns against this code."""
        marks = self._space.marks(np.array([code]), self._guesses)[0]
        bits: NDArray[np.uint32] = np.uint32(1) << marks
        return bits
