"""The screen on which a match or a puzzle is played."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size

from smartermind.board.boards import Boards
from smartermind.board.drawing import FAINT, cut_to
from smartermind.board.ending import EndingScreen
from smartermind.board.pane import Pane
from smartermind.board.review import ReviewScreen
from smartermind.board.screen import KeyedScreen
from smartermind.board.session import BoardSession
from smartermind.errors import Refusal
from smartermind.play.controls import Controls
from smartermind.play.games import Game, Position, Review
from smartermind.play.keypad import Click, Key, Message
from smartermind.play.match_game import MatchGame, next_match
from smartermind.play.sitting import Sitting


class PlayScreen(KeyedScreen):
    def __init__(
        self, session: BoardSession, game: Game, position: Position, message: str = ""
    ) -> None:
        super().__init__(session)
        self.keypad.say(message)
        self.sitting = Sitting(game, position)
        self.controls = Controls(self.sitting, self.keypad, self.start)
        self.boards = Boards(self.sitting, self.controls.marking)
        self._headline_shown = ""
        session.last_game = game

    def body(self) -> ComposeResult:
        yield Pane(self._paint_title, id="title")
        yield self.boards

    def choose_panes(self) -> None:
        self.boards.choose_panes()

    def advice(self) -> Message:
        return self.controls.advice()

    def on_screen_resume(self) -> None:
        self._show_a_new_ending()

    async def poll(self) -> None:
        try:
            self.sitting.update(await self.session.worker.do(self.sitting.game.look))
        except Refusal as refusal:
            self.keypad.warn(str(refusal))
        self._show_a_new_ending()

    def refused(self, refusal: Refusal) -> None:
        super().refused(refusal)
        self.sitting.take_back()

    def keys(self) -> Iterator[Key]:
        position, game = self.sitting.position, self.sitting.game
        keys = list(self.controls.keys())
        yield from keys[:1]
        if not self.controls.marking.cursor:
            yield from self._swapping_keys()
        yield from keys[1:]
        if not self.controls.marking.cursor:
            if position.ending and position.ending.again:
                label, again = position.ending.again, partial(open_game, self, game.again)
                yield Key("a", label, partial(self.keypad.confirm_in_a_word, f"{label}?", again))
            if position.can_review and self.sitting.takes_pegs:
                yield Key("f2", "Review", self._review, in_footer=False)
            elif position.can_review:
                yield Key("r", "Review", self._review)
            if position.ending:
                yield Key("s", "Ending", self._show_ending)
            yield Key("escape", "Lobby", partial(self.app.call_next, self.app.run_action, "lobby"))
            if not position.hands_over_to:
                yield Key("tab", "Next match", self._open_next, not self.sitting.takes_pegs)
            yield Key("pageup", "Earlier moves", partial(self.boards.scroll_back, 3), False)
            yield Key("pagedown", "", partial(self.boards.scroll_back, -3))
        yield self.help_key(game.rules)
        yield from super().keys()

    def _swapping_keys(self) -> Iterator[Key]:
        game = self.sitting.game
        if isinstance(game, MatchGame) and self.sitting.position.hands_over_to:
            yield Key("tab", "Hand over", partial(open_game, self, game.hand_over))
        if len(self.boards.panes_to_swap) > 1:
            yield Key("z", "Swap", self.boards.swap)

    def other_key(self, key: str | Click) -> None:
        if not (self.controls.marking.cursor or (isinstance(key, Click) and key.cell)):
            self.boards.show_the_row()
        self.controls.other(key)

    def pasted(self, text: str) -> None:
        self.boards.show_the_row()
        self.controls.paste(text)

    def _paint_title(self, size: Size) -> list[Text]:
        title, terms = self.sitting.position.title, " · ".join(self.sitting.position.terms)
        return [cut_to(Text.assemble((title, "bold"), (f"  {terms}", FAINT)), size.width)]

    def _review(self) -> None:
        def show(review: Review) -> None:
            self.keypad.say("" if review.boards else "There is no move to learn from yet.")
            if review.boards and self.app.screen is self:
                self.app.push_screen(ReviewScreen(self.session, review))

        self.keypad.say("Going through the moves...")
        self.start(self.sitting.game.review, show)

    def _open_next(self) -> None:
        open_game(self, partial(next_match, self.session.player, self.sitting.game))

    def _show_a_new_ending(self) -> None:
        """When your board closes, and again when the match is decided."""
        ending = self.sitting.position.ending
        if ending and ending.headline != self._headline_shown:
            self._show_ending()

    def _show_ending(self) -> None:
        if self.app.is_running and self.app.screen is self:
            self.keypad.question = None
            self.controls.marking.stop()
            self._note_the_headline()
            self.app.push_screen(EndingScreen(self.session, self.sitting), self._after_ending)

    def _note_the_headline(self) -> None:
        ending = self.sitting.position.ending
        self._headline_shown = ending.headline if ending else ""

    def _after_ending(self, key: object) -> None:
        self._note_the_headline()  # It may have changed on that screen.
        if isinstance(key, str):
            self.press(key)


def open_game(screen: KeyedScreen, find: Callable[[], Game]) -> None:
    """Have the worker find or start a game, and then switch to it."""
    find_once = cache(find)  # If the file is locked when it looks, it must not start another.

    def prepare() -> tuple[Game, Position]:
        return find_once(), find_once().look()

    def open_it(found: tuple[Game, Position]) -> None:
        screen.is_opening = False
        if screen.app.screen is screen:
            screen.app.switch_screen(PlayScreen(screen.session, *found))

    if not screen.is_opening:
        screen.is_opening = True
        screen.start(prepare, open_it)
