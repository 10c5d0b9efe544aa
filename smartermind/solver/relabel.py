"""Playing one strategy under shuffled colors and holes.

The mean number of moves stays the same, but nobody can know which code will take the longest.
"""

from random import Random

from smartermind.game.match import Move
from smartermind.game.pegs import Pegs
from smartermind.game.settings import Settings


class Relabelling:
    """With no dice, it changes nothing."""

    def __init__(self, settings: Settings, dice: str) -> None:
        self._colors, self._holes = list(range(settings.colors)), list(range(settings.pegs))
        if dice:
            random = Random(dice)
            random.shuffle(self._colors)
            random.shuffle(self._holes)

    def to_board(self, pegs: Pegs) -> Pegs:
        """The strategy's guess as it is played."""
        return tuple(self._colors[pegs[hole]] for hole in self._holes)

    def from_board(self, move: Move) -> Move:
        """A move as the strategy knows it."""
        pegs = (move.guess[self._holes.index(hole)] for hole in range(len(self._holes)))
        return move._replace(guess=tuple(map(self._colors.index, pegs)))
