"""What the screens share while the live board is open."""

from collections.abc import Callable

from smartermind.board.tails import Tails
from smartermind.board.worker import Worker
from smartermind.play.games import Game, Seen
from smartermind.render.style import Style
from smartermind.service.player import Player


class BoardSession:
    def __init__(self, player: Player, shell_style: Style) -> None:
        self.player, self.shell_style = player, shell_style
        self.worker = Worker(player.store)
        self.tails = Tails()
        self.last_game: Game | None = None
        self.show: Callable[[Seen], object]
        """It switches to a game, or to the lobby if it is given none."""

    def style(self, width: int) -> Style:
        """For a text that the shell also prints. Here keys take the place of its commands."""
        return self.shell_style._replace(width=min(max(width, 20), 80), color=True, program=None)
