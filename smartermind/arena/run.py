"""Running a contest, with its log and its progress line."""

import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import partial

from smartermind.arena import program
from smartermind.arena.contest import Bot, Contest
from smartermind.arena.process import cleanup_before_signals
from smartermind.arena.results import BotGame, BotResult, Games, Results, ShowProgress
from smartermind.errors import Refusal, Why, printable
from smartermind.game.pegs import spell
from smartermind.game.settings import STRENGTH_NAMES
from smartermind.render.layout import short

_PROGRESS_INTERVAL = 0.25  # seconds


def run(contest: Contest, log_path: str | None) -> Results:
    """Play the contest, one bot after another so that none slows another down.

    Ctrl-C ends the run early, with the results of the bots that have finished.
    """
    results, interrupted = list(map(BotResult, contest.bots)), False
    try:
        with (
            cleanup_before_signals(),
            nullcontext() if log_path is None else _open_log(log_path) as log,
            closing(_Progress(contest)) as progress,
        ):
            for result in results:
                bot, start = result.bot, time.perf_counter()
                with closing(_play(bot, contest, partial(progress.show, bot))) as games:
                    for game in games:
                        if log:
                            log(bot, game)
                        result.seconds = time.perf_counter() - start
                        result.add(game)
    except KeyboardInterrupt:
        interrupted = True
    finished = [result for result in results if len(result.lengths) == contest.games]
    return Results(contest, finished, interrupted)


def _play(bot: Bot, contest: Contest, progress: ShowProgress) -> Games:
    if bot.command:
        return program.play(bot, contest, progress)
    from smartermind.arena import builtin  # which loads NumPy

    return builtin.play(STRENGTH_NAMES[bot.name], contest, progress)


@contextmanager
def _open_log(path: str) -> Iterator[Callable[[Bot, BotGame], None]]:
    """Open the log afresh, and yield a function that adds a game. Refuse on any file error."""

    def write(bot: Bot, game: BotGame) -> None:
        line = {
            "bot": bot.name,
            "code": spell(game.code),
            "guesses": list(map(spell, game.guesses)),
            "fault": game.fault.kind if game.fault else None,
        }
        file.write(json.dumps(line) + "\n")

    why = Why.USAGE
    try:
        if not _may_replace(os.path.expanduser(path)):
            raise OSError(0, "it has something else in it")
        with open(os.path.expanduser(path), "w", encoding="utf-8") as file:
            why = Why.STORAGE  # the name was good, so from here on the disk is at fault
            yield write
    except OSError as error:
        problem = f'Cannot write the log "{printable(path)}" ({error.strerror})'
        raise Refusal(why, f"{problem}: give --log another file.") from None


def _may_replace(path: str) -> bool:
    """Tell whether to overwrite the path: not if it is a file with content that is no log."""
    if not os.path.isfile(path):
        return True
    with open(path, "rb") as file:
        first_line = file.readline(10_000)
    is_log = re.match(rb'{"bot": ".*", "code": "\w+", "guesses": ', first_line) is not None
    return is_log or not first_line


class _Progress:
    """A line on the terminal that says how far a long run has come."""

    def __init__(self, contest: Contest) -> None:
        self._contest, self._on_terminal = contest, sys.stderr.isatty()
        self._bot: Bot | None = None
        self._due, self._shown = 0.0, ""

    def show(self, bot: Bot, share: float) -> None:
        if self._on_terminal and (bot is not self._bot or time.monotonic() >= self._due):
            self._bot, self._due = bot, time.monotonic() + _PROGRESS_INTERVAL
            which = f"bot {self._contest.bots.index(bot) + 1} of {len(self._contest.bots)}"
            self._write(f"Playing {short(bot.name)} ({which}): {share:.0%}")

    def close(self) -> None:
        if self._shown:
            self._write("")

    def _write(self, text: str) -> None:
        width = shutil.get_terminal_size().columns - 1
        with suppress(OSError):  # the terminal has hung up
            print(f"\r{text.ljust(len(self._shown))[:width]}\r", end="", file=sys.stderr)
            sys.stderr.flush()
        self._shown = text
