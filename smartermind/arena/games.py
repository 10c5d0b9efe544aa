"""One bot's attack on one code, and how it can go wrong."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from smartermind.game.match import UNSOLVED, Move
from smartermind.game.pegs import Pegs
from smartermind.game.rules import score


class FaultKind(StrEnum):
    TIMEOUT = auto()
    CRASH = auto()
    BAD_GUESS = auto()


class Fault(NamedTuple):
    kind: FaultKind
    cause: str
    """What happened and what probably lies behind it, for the bot's author."""
    line: str | None = None
    """What the bot wrote in place of a guess."""
    stderr: str = ""
    """The end of its standard error."""


class Game(NamedTuple):
    code: Pegs
    guesses: Sequence[Pegs] = ()
    fault: Fault | None = None

    @property
    def length(self) -> int:
        """The moves that the game counts as."""
        solved = self.guesses and self.guesses[-1] == self.code
        return len(self.guesses) if solved else UNSOLVED

    @property
    def moves(self) -> list[Move]:
        return [Move(guess, *score(self.code, guess)) for guess in self.guesses]
