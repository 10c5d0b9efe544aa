"""Opening the live board on the terminal, and what is said on leaving it."""

import codecs
import os
import sys
import threading
from contextlib import closing
from functools import partial

from smartermind.board import signals
from smartermind.board.session import BoardSession
from smartermind.game.puzzles.puzzle import PuzzleView
from smartermind.game.views import View
from smartermind.play.games import Game
from smartermind.play.match_game import MatchGame
from smartermind.play.puzzle_game import PuzzleGame
from smartermind.play.turns import as_each_sees_it
from smartermind.render.layout import paragraphs
from smartermind.render.style import Style
from smartermind.service.player import Player


def run(
    player: Player, view: View | PuzzleView | None, style: Style, mouse: bool, message: str = ""
) -> str:
    """Play `view`, or open the lobby if None. Return the text to print once the player leaves."""
    _prepare_for_textual()
    from smartermind.board.app import BoardApp

    # The store lifts the umask for a moment, for all threads, so no other may create a file.
    sys.dont_write_bytecode = True
    game: Game | None = None
    if isinstance(view, View):
        game = MatchGame(player, view)
    elif view:
        game = PuzzleGame(player, view)
    seen = as_each_sees_it(game) if game else []
    session = BoardSession(player, style)
    app = BoardApp(session, seen, message)
    with signals.put_off(app.exit), closing(session.worker):
        app.run(mouse=mouse)
    if app.bug:
        raise app.bug
    lost = "The file was locked, so your last move was not played."
    return paragraphs(
        session.last_game.parting_words(style) if session.last_game else "",
        lost if session.worker.lost_a_change else "",
    )


def _prepare_for_textual() -> None:
    os.environ["TEXTUAL_COLOR_SYSTEM"] = "256"  # as in the shell, whatever sudo and ssh pass on
    # With kitty's protocol, Shift and Alt are keys of their own, and Ctrl-C depends on the layout.
    os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
    for name in ("COLUMNS", "LINES"):  # These go stale when the window changes.
        os.environ.pop(name, None)
    if not os.environ.get("NO_COLOR"):  # An empty value does not count.
        os.environ.pop("NO_COLOR", None)
    vars(sys)["__stderr__"] = sys.__stdout__  # Textual draws there, and it may be redirected.
    # The thread that draws fails when the window is closed, and then the board ends.
    threading.excepthook = lambda _: None
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # A key that is not UTF-8 would end the thread that reads the keyboard.
        decoder = partial(codecs.getincrementaldecoder("utf-8"), "replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder
