"""Whose turn it is at the keyboard. A window has one player, or two who take turns."""

from collections.abc import Sequence

from smartermind.play.controls import Controls, Start
from smartermind.play.games import Game, Position, Seen
from smartermind.play.keypad import Keypad
from smartermind.play.match_game import MatchGame
from smartermind.play.sitting import Sitting


def as_each_sees_it(game: Game) -> Seen:
    seen = [(game, game.look())]
    if isinstance(game, MatchGame) and game.is_for_two:
        other = game.hand_over()
        seen.append((other, other.look()))
    return seen


class Turns:
    def __init__(self, seen: Seen, keypad: Keypad, start: Start) -> None:
        self._all = [Controls(Sitting(*found), keypad, start, self.hand_over) for found in seen]
        self.current = self._all[0]
        self.update([position for _, position in seen])

    @property
    def are_two(self) -> bool:
        return len(self._all) == 2

    @property
    def is_on_the_right(self) -> bool:
        """Whether the turn is with the player who did not open the window, shown on the right."""
        game = self.current.sitting.game
        return self.are_two and isinstance(game, MatchGame) and game.view.you != game.first_here

    @property
    def are_over(self) -> bool:
        return all(position.ending for _, position in self.seen)

    @property
    def seen(self) -> Seen:
        return [(each.sitting.game, each.sitting.position) for each in self._all]

    def look(self) -> list[Position]:
        return [game.look() for game, _ in self.seen]

    def update(self, positions: Sequence[Position]) -> None:
        for each, position in zip(self._all, positions, strict=True):
            each.sitting.update(position)
        if self.current.sitting.position.ending:
            self.hand_over()

    def hand_over(self) -> None:
        """Give the keyboard to the other player, if there is one whose board is open."""
        other = next((each for each in self._all if each is not self.current), None)
        if other and not other.sitting.position.ending:
            self.current.marking.stop()
            self.current.sitting.shows_code = False
            self.current, other.sitting.swaps = other, 0  # Both can see the last move's markers.

    def take_back(self) -> None:
        """Return a refused guess to its row, and the turn to its player."""
        for each in self._all:
            self.current = each if each.sitting.sent else self.current
            each.sitting.take_back()
