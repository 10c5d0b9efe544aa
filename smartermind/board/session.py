"""What the screens share while the live board is open."""

from collections.abc import Callable

from smartermind.board.drawing import as_ansi, tray
from smartermind.board.tails import Tails
from smartermind.board.worker import Worker
from smartermind.game.match import Move
from smartermind.play.games import Game, Seen
from smartermind.render.style import Style
from smartermind.service.player import Player


class BoardSession:
    def __init__(self, player: Player, shell_style: Style) -> None:
        self.player, self.shell_style = player, shell_style
        self.worker = Worker(player.store)
        self.tails = Tails()
        self.alert = ""
        """Why the bell rang. This line stays on every screen until the player goes on."""
        self.last_game: Game | None = None
        self.show: Callable[[Seen], object]
        """A function that switches to a game, or to the lobby if it is given none."""

    def style(self, width: int) -> Style:
        """Return the style for the shell's text on a page: color, no commands, 20 to 80 columns."""
        style = _PageStyle(*self.shell_style)
        return style._replace(width=min(max(width, 20), 80), color=True, program=None)


class _PageStyle(Style):
    """The shell's style, with markers as the board draws them."""

    def markers(self, move: Move) -> list[str]:
        return [as_ansi(tray(move))]
