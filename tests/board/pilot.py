"""The live board without a terminal, driven by Textual's pilot on a real file."""

import asyncio
import time
from contextlib import asynccontextmanager, closing
from functools import wraps

from textual import events

from smartermind.board.app import BoardApp
from smartermind.board.session import BoardSession
from smartermind.play.match_game import MatchGame
from smartermind.play.turns import as_each_sees_it
from smartermind.render.style import Style
from smartermind.service.player import Player
from smartermind.store.file import Store


def piloted(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@asynccontextmanager
async def live(seat, match=None, size=(80, 24), personal=False):
    """The board of this match, or else the lobby."""
    player, style = Player(Store(seat.db, personal), seat.name), Style()
    player.store.create()
    seen = as_each_sees_it(MatchGame(player, player.status(match))) if match else []
    session = BoardSession(player, style)
    with closing(session.worker):
        app = BoardApp(session, seen)
        try:
            async with app.run_test(size=size) as pilot:
                yield await Window(pilot).shows("Quit" if match else "Enter Open")
        finally:
            if app.bug:
                raise app.bug


class Window:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        """With single spaces."""
        return " ".join(" ".join(self.lines).split())

    async def shows(self, *phrases):
        give_up_at = time.monotonic() + 20
        while not all(words in self.text for words in phrases):
            assert time.monotonic() < give_up_at and not self.app.bug, "\n".join(self.lines)
            await asyncio.sleep(0.02)
        return self

    async def press(self, *keys):
        """All at once, as a fast typist would: the pilot's own `press` rests after each."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause()

    async def play(self, typed):
        await self.press(*typed, "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    def place_of(self, words, last=True):
        """Their second character, where they stand last or first."""
        found = [(y, line) for y, line in enumerate(self.lines) if words in line]
        y, line = found[-1 if last else 0]
        return line.rindex(words) + 1, y

    async def click(self, words):
        await self.pilot.click(offset=self.place_of(words))
