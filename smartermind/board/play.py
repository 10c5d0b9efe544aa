"""The screen on which a match or a puzzle is played."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size

from smartermind.board.boards import Boards
from smartermind.board.drawing import BOLD, SOFT, centered, cut_to
from smartermind.board.ending import EndingScreen
from smartermind.board.pane import Pane
from smartermind.board.screen import KeyedScreen
from smartermind.board.session import BoardSession
from smartermind.errors import Refusal
from smartermind.play.controls import Controls
from smartermind.play.games import Seen
from smartermind.play.keypad import Click, Key, Message
from smartermind.play.match_game import next_match
from smartermind.play.turns import Turns


def screen_for(session: BoardSession, seen: Seen, message: str = "") -> KeyedScreen:
    session.last_game = seen[0][0]
    if all(position.ending for _, position in seen):
        return EndingScreen(session, *seen[0])
    return PlayScreen(session, seen, message)


class PlayScreen(KeyedScreen):
    def __init__(self, session: BoardSession, seen: Seen, message: str) -> None:
        super().__init__(session)
        self.keypad.say(message)
        self.turns = Turns(seen, self.keypad, self.start)
        self.boards = Boards(self.turns)

    @property
    def controls(self) -> Controls:
        return self.turns.current

    def body(self) -> ComposeResult:
        yield Pane(self._paint_title, id="title")
        yield self.boards

    def choose_panes(self) -> None:
        self.boards.choose_panes()

    @property
    def indent(self) -> int:
        return self.boards.indent

    def advice(self) -> Message:
        return self.controls.advice()

    async def poll(self) -> None:
        try:
            self.turns.update(await self.session.worker.do(self.turns.look))
        except Refusal as refusal:
            self.keypad.warn(refusal.problem)
        if self.turns.are_over and self.is_in_use and self.app.screen is self:
            self.keypad.keep_text()
            self.session.show(self.turns.seen)

    def take_back(self) -> None:
        self.turns.take_back()

    def keys(self) -> Iterator[Key]:
        """List the keys in the footer's order. In a narrow window, Enter and Swap come first."""
        keys = list(self.controls.keys())
        if not self.controls.marking.cursor:
            keys += self._window_keys()
            keys.sort(key=lambda key: key.key == "f")
            keys.sort(key=lambda key: not self.boards.fits_two and key.key not in ("enter", "z"))
        yield from keys
        yield self.help_key(self.controls.sitting.game.rules)
        yield from super().keys()

    def _window_keys(self) -> Iterator[Key]:
        sitting, game = self.controls.sitting, self.controls.sitting.game
        yield self.lobby_key("f2")
        if self.turns.are_two:
            yield Key("tab", "Hand over", self.turns.hand_over)
        else:
            open_next = partial(self.open_game, partial(next_match, self.session.player, game))
            yield Key("tab", "Next match", open_next, not sitting.takes_pegs)
        if len(self.boards.to_swap) > 1:
            yield Key("z", "Swap", self.boards.swap)
        yield Key("pageup", "Earlier moves", partial(self.boards.scroll_back, 3), False)
        yield Key("pagedown", "", partial(self.boards.scroll_back, -3))

    def other_key(self, key: str | Click) -> None:
        if not (self.controls.marking.cursor or (isinstance(key, Click) and key.cell)):
            self.boards.show_the_row()
        self.controls.other(key)

    def pasted(self, text: str) -> None:
        self.boards.show_the_row()
        self.controls.paste(text)

    def _paint_title(self, size: Size) -> list[Text]:
        position = self.controls.sitting.position
        terms = (f"  {' · '.join(position.terms)}", SOFT)
        title = cut_to(Text.assemble((position.title, BOLD), terms), size.width)
        return centered([title], size.width)
