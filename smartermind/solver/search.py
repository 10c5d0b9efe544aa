"""Finding a strong guess: rank many by a quick estimate, then look ahead with the best few.

A guess splits the possible codes into parts, one for each pair of markers. Its cost is the
number of moves that it takes to solve every one of those codes, added up. All of it is integer
arithmetic with no randomness, so the same markers always give the same guess.
"""

import numpy as np
from numpy.typing import NDArray

from smartermind.solver.space import Codes, Marks, Space

SMALL_GAME = 2500  # up to this many codes, every one is tried as a guess
SAMPLE = 1000  # more possible codes than this are judged by a sample
PROBES = 400  # guesses sampled from the possible codes, and as many again from all codes
LOOK_AHEAD = 100  # up to this many possible codes are searched to the end
WIDTH = 16  # guesses tried at each level of that search
WORST_CASE = 9  # the most moves that any code should take
TOO_SLOW = 100  # the extra cost of a code that takes longer than that
LARGEST_PART = 10_000  # codes; above SAMPLE because the book's search does not sample

# What a part of n codes costs, in hundredths of a move. Exact up to n = 2; above that, a
# curve through the means that strong play reaches.
_n = np.arange(LARGEST_PART + 1)
_COST = np.rint(100 * (2 * _n - 1 + 0.45 * _n * np.log1p((_n - 2).clip(0) / 12))).astype(np.intp)
_COST[0] = 0


def best_guess(space: Space, codes: Codes, played: int) -> int:
    """Return a strong guess, as a code's number, when `codes` are left after `played` moves."""
    if len(codes) <= 2:
        return int(codes[0])
    if len(codes) <= space.solved and (row := _separator(space.marks(codes, codes))) is not None:
        return int(codes[row])
    guesses = np.arange(space.size) if space.size <= SMALL_GAME else promising(space, codes)
    if len(codes) > LOOK_AHEAD:
        return int(guesses[estimate(space.split(guesses, sample(codes))).argmin()])
    guesses = np.concatenate([codes, guesses])
    search = _Search(space, space.marks(guesses, codes))
    # A person who asks for a hint may be past the computer's worst case already.
    left = WORST_CASE - played if played < WORST_CASE - 1 else WORST_CASE
    return int(guesses[search.best(np.arange(len(codes)), left)[1]])


def estimate(sizes: NDArray[np.intp]) -> NDArray[np.intp]:
    """Estimate, in hundredths, the total moves left after each guess, a row of `Space.split`."""
    costs: NDArray[np.intp] = _COST[sizes[:, :-1]].sum(axis=1)
    return costs


def shortlist(sizes: NDArray[np.intp], width: int, among: int | None = None) -> list[int]:
    """Pick the `width` guesses, as rows of `sizes`, with the lowest estimated cost.

    Rows with equal part sizes are usually the same guess by symmetry, so only one is kept.
    If `among` is given, only that many of the best rows are looked at.
    """
    rows: dict[bytes, int] = {}
    for row in estimate(sizes).argsort(kind="stable")[:among].tolist():
        rows.setdefault(sizes[row].tobytes(), row)
        if len(rows) == width:
            break
    return list(rows.values())


def _separator(marks: Marks) -> int | None:
    """Return the first row (a guess) whose marks differ for every column (a code), or None."""
    seen = np.bitwise_or.reduce(np.uint32(1) << marks, axis=1)
    perfect = np.flatnonzero(np.bitwise_count(seen) == marks.shape[1])
    return int(perfect[0]) if len(perfect) else None


def _spread(size: int, count: int) -> NDArray[np.intp]:
    """Pick up to `count` numbers below `size`, scattered evenly by the golden ratio."""
    if size <= count:
        return np.arange(size)
    return (np.arange(count) * 0x9E3779B9 % 2**32 * size) >> 32


def sample(codes: Codes) -> Codes:
    """Return all the codes if there are at most SAMPLE, and otherwise that many, evenly spread."""
    return codes[_spread(len(codes), SAMPLE)]


def promising(space: Space, codes: Codes) -> Codes:
    """Return up to PROBES guesses, best first, found by improving a sample one peg at a time."""
    codes = sample(codes)
    fresh = np.concatenate([codes[_spread(len(codes), PROBES)], _spread(space.size, PROBES)])
    guesses = costs = np.empty(0, np.intp)
    for _ in range(4):
        guesses, first = np.unique(np.concatenate([guesses, fresh]), return_index=True)
        costs = np.concatenate([costs, estimate(space.split(fresh, codes))])[first]
        ranked = guesses[costs.argsort(kind="stable")]
        fresh = space.neighbors(ranked[:4])
    return ranked[:PROBES]


class _Search:
    """Branch and bound over a matrix of marks: a row for each guess, a column for each code.

    The possible codes are also the first guesses, so column n and row n are the same code.
    """

    def __init__(self, space: Space, marks: Marks) -> None:
        self.space, self.marks = space, marks
        self.known: dict[tuple[bytes, int], tuple[int, int]] = {}

    def best(self, columns: Codes, left: int) -> tuple[int, int]:
        """Return the fewest total moves found to solve these codes, and the row of the next guess.

        Each code that needs more than `left` moves adds TOO_SLOW to the total.
        """
        key = columns.tobytes(), left
        if key not in self.known:
            self.known[key] = self._find(columns, left)
        return self.known[key]

    def _find(self, columns: Codes, left: int) -> tuple[int, int]:
        count = len(columns)
        if left == 1:
            return count + TOO_SLOW * (count - 1), columns[0]
        perfect = 0 if count == 2 else _separator(self.marks[columns[:, None], columns])
        if perfect is not None:
            return 2 * count - 1, columns[perfect]

        marks = self.marks[:, columns]
        best = (TOO_SLOW + WORST_CASE) * count, columns[0]
        for row in shortlist(self.space.part_sizes(marks), WIDTH, among=20 * WIDTH):
            sizes = np.bincount(marks[row])[: self.space.solved].tolist()
            # The lowest possible cost: each code of a part is solved within two more moves.
            cost = count + sum(2 * size - 1 for size in sizes if size)
            for mark, size in enumerate(sizes):
                if size > 1 and cost < best[0]:
                    cost += self.best(columns[marks[row] == mark], left - 1)[0] - (2 * size - 1)
            if cost < best[0]:
                best = cost, row
        return best
