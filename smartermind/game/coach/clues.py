"""What the markers on a board tell. Each move is a clue: the code must earn the same markers."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from smartermind.game.match import Move
from smartermind.game.pegs import Pegs
from smartermind.game.rules import score

LEADING_FACTS = 2
FEW_CODES = 5  # a hint lists the possible codes if there are no more than this


class Says(StrEnum):
    """What is known about a color, from the most useful to the least."""

    AT = auto()
    PRESENT = auto()
    ABSENT = auto()
    NOT_AT = auto()


class Deduction(NamedTuple):
    """Something that is true of every code that is still possible."""

    color: int
    says: Says
    hole: int | None
    """The hole, counted from 1, or None for `PRESENT` and `ABSENT`."""
    because: tuple[int, ...]
    """The numbers of the fewest moves that prove the deduction. Empty if the settings alone do."""


class Hint(NamedTuple):
    facts: tuple[Deduction, ...]
    possible: int
    """The number of codes that fit every clue."""
    codes: tuple[Pegs, ...]
    """The codes that fit every clue if they are few, and otherwise empty."""
    guess: Pegs
    could_be_code: bool
    leaves_at_most: int
    """The number of codes left after the guess, if it earns the least helpful markers."""

    @property
    def leading(self) -> list[list[Deduction]]:
        """The facts to tell, best first: up to LEADING_FACTS groups that differ only in color."""
        placed = {fact.color for fact in self.facts if fact.says is Says.AT}
        news = [f for f in self.facts if f.because and (f.says is Says.AT or f.color not in placed)]
        news.sort(key=lambda f: (list(Says).index(f.says), len(f.because), -f.because[-1]))
        alike: dict[object, list[Deduction]] = {}
        for fact in news:
            alike.setdefault((fact.says, fact.hole, fact.because), []).append(fact)
        return list(alike.values())[:LEADING_FACTS]

    @property
    def told(self) -> list[Deduction]:
        return [fact for alike in self.leading for fact in alike]


def ruled_out_by(guess: Pegs, moves: Sequence[Move]) -> list[int]:
    """Return the numbers of the moves whose markers show that this guess is not the code.

    >>> ruled_out_by((0, 1, 2, 3), [Move((0, 0, 0, 0), 1, 0), Move((1, 1, 1, 1), 0, 0)])
    [2]
    """
    return [
        number
        for number, move in enumerate(moves, 1)
        if score(guess, move.guess) != (move.black, move.white)
    ]


def fit_all_clues(moves: Sequence[Move]) -> bool:
    """Tell whether each guess could have been the code, by the markers before it."""
    return not any(ruled_out_by(move.guess, moves[:at]) for at, move in enumerate(moves))
