"""The live board on a terminal: redrawn as the match moves on, and never deaf to a key."""

import asyncio
import shutil

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput

from smartermind.cli.live.model import LiveBoard
from smartermind.cli.live.painting import PaintedPegs
from smartermind.store import locks

REFRESH = 0.4  # seconds


class FullScreen:
    def __init__(self, live: LiveBoard) -> None:
        self.live = live
        self.top = 0
        """The first line of a page that is shown."""
        self.back = 0
        """How many guesses the Up key has gone back."""
        # It keeps no history of its own, so that no key can bring back a secret code.
        self.line = Buffer(multiline=False, accept_handler=self._enter, history=DummyHistory())
        typing = BufferControl(self.line, [PaintedPegs(live), BeforeInput(self._prompt)])
        above = Window(FormattedTextControl(self._text), dont_extend_height=True)
        self.app: Application[None] = Application(
            Layout(HSplit([above, Window(typing, wrap_lines=True)]), focused_element=typing),
            key_bindings=self._keys(),
            full_screen=True,
        )

    def run(self) -> None:
        # A locked file then holds up one action, which each refresh tries again, and no key.
        self.live.player.store.patience = locks.ATTEMPT
        self.app.run(pre_run=self._start, set_exception_handler=False)

    def _start(self) -> None:
        self.app.create_background_task(self._keep_fresh())

    async def _keep_fresh(self) -> None:
        while True:
            self.live.refresh()
            self.app.invalidate()
            await asyncio.sleep(REFRESH)

    def _text(self) -> ANSI:
        if self.live.page:
            return ANSI("\n".join(self.live.page.splitlines()[self.top :][: _room()]))
        rows = self.live.screen().splitlines()
        if len(rows) > _room():
            title, *rest = filter(None, rows)
            rows = (
                [title, *rest[max(len(rest) + 1 - _room(), 0) :]]
                if _room() > 10
                else rest[-_room() :]
            )
        return ANSI("\n".join(rows))

    def _prompt(self) -> str:
        if not self.live.page:
            return self.live.prompt()
        scrolls = len(self.live.page.splitlines()) > _room()
        return "Up, Down and Space scroll. " * scrolls + "Enter returns to the board. "

    def _enter(self, line: Buffer) -> bool:
        """Returns whether the line stays."""
        was_taken = self.live.enter(line.text)
        self.top = self.back = 0
        if self.live.over:
            self.app.exit()
        elif self.live.page:
            self.app.renderer.clear()  # a review has written its progress over the screen
        return not was_taken

    def _recall(self, older: int) -> None:
        guesses = ["", *reversed(self.live.guesses)]
        if guesses[1:] and not self.live.question:
            self.back = min(max(self.back + older, 0), len(guesses) - 1)
            self.line.document = Document(guesses[self.back])

    def _scroll(self, rows: int) -> None:
        self.top = max(min(self.top + rows, len(self.live.page.splitlines()) - _room()), 0)

    def _keys(self) -> KeyBindings:
        keys, on_page = KeyBindings(), Condition(lambda: bool(self.live.page))

        def close_page(event: KeyPressEvent) -> None:
            self.live.page = ""

        for key in ("c-c", "c-d"):
            keys.add(key)(lambda event: event.app.exit())
        keys.add("c-z")(lambda event: event.app.suspend_to_background())
        keys.add("up", filter=~on_page)(lambda _: self._recall(1))
        keys.add("down", filter=~on_page)(lambda _: self._recall(-1))

        keys.add(Keys.Any, filter=on_page)(lambda _: None)
        keys.add("up", filter=on_page)(lambda _: self._scroll(-1))
        keys.add("down", filter=on_page)(lambda _: self._scroll(1))
        keys.add("pageup", filter=on_page)(lambda _: self._scroll(-_room()))
        for key in ("pagedown", "space"):
            keys.add(key, filter=on_page)(lambda _: self._scroll(_room()))
        for key in ("enter", "c-j", "q"):
            keys.add(key, filter=on_page)(close_page)
        return keys


def _room() -> int:
    """The rows above the prompt."""
    return max(shutil.get_terminal_size().lines - 1, 1)
