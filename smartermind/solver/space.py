"""Every code of one size, in a form that scores a million of them in milliseconds."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from smartermind.game.match import Move
from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings

Codes = NDArray[np.intp]
"""Codes by number: the pegs are the digits, and the count of colors is the base."""

Marks = NDArray[np.uint8]
"""Black and white marker counts, each pair packed by `mark`. All black is the highest."""


def mark(black: int, white: int) -> int:
    """Pack the counts of black and white markers into one small number."""
    total = black + white
    return total * (total + 1) // 2 + black


_MARKERS = {mark(black, white): (black, white) for black in range(7) for white in range(7)}


class Space:
    """Every code of one size, each as two bit masks, so that scoring is two ANDs and two counts.

    `holes` has one bit for each peg, chosen by hole and color: shared bits are black markers.
    `counts` has, for each color, one bit per peg of it: shared bits are markers of either kind.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = pegs, colors, repeats = settings
        self.size: int = colors**pegs
        self.solved = mark(pegs, 0)
        self._weights = colors ** np.arange(pegs)[::-1]

        color = np.arange(colors, dtype=np.uint64)
        first_bit = 1 << color * pegs
        all_bits = first_bit * (2**pegs - 1)
        holes: NDArray[np.integer] = np.zeros(1, np.uint64)
        counts = holes
        for hole in range(pegs):
            holes = (holes[:, None] | 1 << color + hole * colors).ravel()
            counts = (counts[:, None] + first_bit + (counts[:, None] & all_bits)).ravel()
        self.holes, self.counts = holes, counts

        self.secrets: Codes = (
            np.arange(self.size)
            if repeats
            else np.flatnonzero(np.bitwise_count(counts & first_bit.sum()) == pegs)
        )

    def number(self, pegs: Pegs) -> int:
        return int(self._weights @ pegs)

    def pegs(self, number: int) -> Pegs:
        return tuple((number // self._weights % self.settings.colors).tolist())

    def marks(self, guesses: Codes, codes: Codes) -> Marks:
        """Score each guess (a row) against each code (a column), packed as by `mark`."""
        black = np.bitwise_count(self.holes[guesses, None] & self.holes[codes])
        total = np.bitwise_count(self.counts[guesses, None] & self.counts[codes])
        marks: Marks = (total * (total + 1) >> 1) + black
        return marks

    def marks_of(self, guess: Pegs, codes: Codes) -> Marks:
        marks: Marks = self.marks(np.array([self.number(guess)]), codes)[0]
        return marks

    def part_sizes(self, marks: Marks) -> NDArray[np.intp]:
        rows, width = len(marks), self.solved + 1
        cells = marks + np.arange(0, rows * width, width)[:, None]
        return np.bincount(cells.ravel(), minlength=rows * width).reshape(rows, width)

    def split(self, guesses: Codes, codes: Codes) -> NDArray[np.intp]:
        """Count, for each guess, how many of the codes earn each mark."""
        return self.part_sizes(self.marks(guesses, codes))

    def possible(self, moves: Iterable[Move], among: Codes | None = None) -> Codes:
        """Return the codes that fit the moves' markers, out of `among` or else all legal codes."""
        codes = self.secrets if among is None else among
        for move in moves:
            codes = codes[self.marks_of(move.guess, codes) == mark(move.black, move.white)]
        return codes

    def parts(self, guess: Pegs, codes: Codes) -> Iterator[tuple[Move, Codes]]:
        """Yield each way in which a guess can miss, with the codes that it then leaves."""
        marks = self.marks_of(guess, codes)
        for found in np.flatnonzero(np.bincount(marks)[: self.solved]).tolist():
            yield Move(guess, *_MARKERS[found]), codes[marks == found]

    def neighbors(self, codes: Codes) -> Codes:
        """Return every row of pegs that differs from one of these codes in at most one peg."""
        colors = self.settings.colors
        emptied = codes[:, None] - codes[:, None] // self._weights % colors * self._weights
        changed: Codes = emptied[:, :, None] + self._weights[:, None] * np.arange(colors)
        return changed.ravel()


space_for = lru_cache(maxsize=1)(Space)
