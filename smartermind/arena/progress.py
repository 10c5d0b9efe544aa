"""A line on the terminal that says how far a long run has come."""

import shutil
import sys
import time
from contextlib import suppress

from smartermind.arena.plan import Bot, Plan
from smartermind.render.layout import short

_INTERVAL = 0.25  # seconds


class Progress:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._wanted = plan, sys.stderr.isatty()
        self._bot: Bot | None = None
        self._due, self._shown = 0.0, ""

    def show(self, bot: Bot, share: float) -> None:
        if self._wanted and (bot is not self._bot or time.monotonic() >= self._due):
            self._bot, self._due = bot, time.monotonic() + _INTERVAL
            place = f"bot {self._plan.bots.index(bot) + 1} of {len(self._plan.bots)}"
            self._write(f"Playing {short(bot.name)} ({place}): {share:.0%}")

    def close(self) -> None:
        if self._shown:
            self._write("")

    def _write(self, text: str) -> None:
        width = shutil.get_terminal_size().columns - 1
        with suppress(OSError):  # the terminal has hung up
            print(f"\r{text.ljust(len(self._shown))[:width]}\r", end="", file=sys.stderr)
            sys.stderr.flush()
        self._shown = text
