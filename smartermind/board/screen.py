"""What all screens share: a table of keys, a message, the footer, and jobs for the worker."""

from asyncio import shield
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from smartermind.board import bottom
from smartermind.board.drawing import ACCENT, heading, indented, wrapped
from smartermind.board.pane import Pane
from smartermind.board.session import BoardSession
from smartermind.errors import Refusal
from smartermind.game.coach.notes import is_text
from smartermind.play.games import Game, Seen
from smartermind.play.keypad import Click, Key, Keypad, Message
from smartermind.play.turns import as_each_sees_it
from smartermind.render.layout import paragraphs
from smartermind.render.style import Style
from smartermind.store.locks import WAITING

T = TypeVar("T")


class KeyedScreen(Screen[str]):
    """The base of every screen. Keys and clicks both go through `press`."""

    def __init__(self, session: BoardSession) -> None:
        super().__init__()
        self.session = session
        self.keypad = Keypad(self.keys, self.other_key)
        self.is_opening = False
        """Whether a game is being started, so that a second press must not start another."""
        self._said_before = Message()
        self._panes: list[Pane] = []
        self.message_pane = Pane(self._paint_message, id="message")

    # What each screen fills in

    def body(self) -> ComposeResult:
        """List the widgets that stand above the message."""
        yield from ()

    def keys(self) -> Iterator[Key]:
        """List the keys that do something now, the most useful first."""
        yield Key("q", "Quit", self.app.exit)

    def other_key(self, key: str | Click) -> None:
        """Act on a key or a click that `keys` does not list. Subclasses fill this in."""

    def pasted(self, text: str) -> None:
        """Take text that is pasted while no question asks for text. Subclasses fill this in."""

    def choose_panes(self) -> None:
        """Show, hide and size the panes before each redraw. Subclasses fill this in."""

    def advice(self) -> Message:
        """Return the text to show when the last key left no message."""
        return Message()

    async def poll(self) -> None:
        """Reload from the file what the screen shows. Subclasses fill this in."""

    def take_back(self) -> None:
        """Undo on the screen a change that was shown, then refused. Subclasses fill this in."""

    @property
    def indent(self) -> int:
        """The column in which the message begins."""
        return 1

    # What each screen can use

    def press(self, key: str | Click) -> None:
        """Pass a key or a click to the keypad and redraw, unless another screen is now on top."""
        if self.app.screen is not self:
            return
        self._said_before = self._message()
        if key in ("enter", "escape", "tab", "f2") and not self.keypad.question:
            self.session.alert = ""
        self.keypad.press(key)
        self.redraw()

    def start(
        self, job: Callable[[], T], then: Callable[[T], object], is_change: bool = False
    ) -> None:
        """Run `job` on the worker, pass its result to `then` or show its refusal, and reload.

        `is_change` says that the job writes to the file, so that a refusal also calls `take_back`.
        """
        outcome = self.session.worker.do(job, is_change)

        async def finish() -> None:
            try:
                result = await shield(outcome)  # Leaving the screen must not cancel a move.
                if not self.is_in_use:
                    return
                then(result)
                await self.poll()
            except Refusal as refusal:
                await self.poll()  # An earlier move that is saved by now must not be taken back.
                self.is_opening = False
                self.keypad.warn(refusal.problem)
                if is_change:
                    self.take_back()
            self.redraw()

        self.run_worker(finish())

    def open_game(self, find: Callable[[], Game]) -> None:
        """Have the worker find or start a game, and then switch to it."""
        find_once = cache(find)  # If the file is locked when it looks, it must not start another.

        def switch(seen: Seen) -> None:
            self.is_opening = False
            if self.app.screen is self:
                self.session.show(seen)

        if not self.is_opening:
            self.is_opening = True
            self.start(lambda: as_each_sees_it(find_once()), switch)

    def lobby_key(self, key: str) -> Key:
        return Key(key, "Lobby", partial(self.session.show, []))

    def help_key(self, rules: Callable[[Style], str]) -> Key:
        """Make the key that opens the help: the last message in full, all keys and these rules."""

        def write(style: Style) -> str:
            keys = bottom.all_keys(self.keys())
            return paragraphs(self._said_before.words, keys, rules(style))

        return Key("?", "Help", partial(self.open_page, "Keys and rules", write))

    def open_page(self, title: str, write: Callable[[Style], str]) -> None:
        if self.app.screen is self:
            self.app.push_screen(Page(self.session, title, write))

    @property
    def is_in_use(self) -> bool:
        """Whether the screen is still open and can be drawn. A job may end after it has closed."""
        return self.is_mounted and self.app.is_running and self in self.app.screen_stack

    def redraw(self) -> None:
        if self.is_in_use:
            self.choose_panes()
            self._panes = self._panes or list(self.query(Pane))
            for pane in self._panes:
                pane.redraw()

    # Textual's side

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield self.message_pane
        yield Pane(self._paint_footer, id="footer")

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        typed = event.character if "+" not in event.key else None  # as in alt+g
        key = typed if typed and all(map(is_text, typed)) else event.key
        if self.keypad.takes_text or not self.session.tails.take(key):
            self.press(key)

    def on_click(self, event: events.Click) -> None:
        if target := event.style.meta.get("click"):
            click = Click(*target)
            if not (click.key and event.chain > 1):  # Another key may have come to that place.
                self.press(click.key or click)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.press("pageup")

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.press("pagedown")

    def on_paste(self, event: events.Paste) -> None:
        if self.keypad.takes_text:
            self.keypad.type(" ".join(event.text[:1000].split()))
        else:
            self.keypad.question, self.keypad.message = None, Message()
            self.pasted(event.text)
        self.redraw()

    def on_resize(self) -> None:
        self.choose_panes()
        self.call_after_refresh(self.redraw)  # Each pane draws itself, but one may affect another.

    def _paint_message(self, size: Size) -> list[Text]:
        width = size.width - self.indent - 1
        lines = wrapped(Text.styled(self.session.alert, ACCENT), width)[:1]
        if asked := self.keypad.question:  # A long question pushes the alert out of sight.
            lines = (lines + bottom.question(asked, width))[-size.height :]
        else:
            lines += bottom.message(self._message(), Size(width, size.height - len(lines)))
        return [Text()] * (size.height - len(lines)) + indented(lines, self.indent)

    def _message(self) -> Message:
        if self.session.worker.is_waiting:
            return Message(WAITING, is_warning=True)
        return self.keypad.message if self.keypad.message.words else self.advice()

    def _paint_footer(self, size: Size) -> list[Text]:
        return [bottom.footer(self.keypad.shown_keys(), size.width)]


class Page(KeyedScreen):
    """A long text that scrolls, such as the help."""

    def __init__(self, session: BoardSession, name: str, write: Callable[[Style], str]) -> None:
        super().__init__(session)
        self.heading, self.write = name, write
        self.page = Pane(self._paint, id="page")

    def body(self) -> ComposeResult:
        yield self.page

    def keys(self) -> Iterator[Key]:
        yield Key("escape", "Back", self.dismiss)
        yield Key("enter", "", self.dismiss)
        yield from scrolling_keys(self.page)
        yield from super().keys()

    def _paint(self, size: Size) -> list[Text]:
        style = self.session.style(size.width)
        lines = [heading(self.heading, style.width, ink=ACCENT), Text()]
        lines += wrapped(Text.from_ansi(self.write(style)), size.width)
        return indented(lines, (size.width - style.width) // 2)


def scrolling_keys(pane: Pane) -> Iterator[Key]:
    half = max(pane.size.height // 2, 1)
    yield Key("down", "Scroll" if pane.hidden_lines else "", partial(pane.scroll_by, 1))
    for key, lines in {"up": -1, " ": 2 * half, "pagedown": half, "pageup": -half}.items():
        yield Key(key, "", partial(pane.scroll_by, lines))
