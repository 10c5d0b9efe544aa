"""What the user asked for: which bots attack which codes, and what it takes to pass."""

import io
import math
import os
import shlex
import shutil
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from random import Random
from typing import NamedTuple

from smartermind.errors import Refusal, Why, printable
from smartermind.game import names
from smartermind.game.pegs import Pegs
from smartermind.game.settings import STRENGTH_NAMES, Settings


class Bot(NamedTuple):
    name: str
    command: tuple[str, ...] = ()
    """The program and its arguments. Empty for a built-in bot, whose name says its strength."""


class Contest(NamedTuple):
    bots: Sequence[Bot]
    settings: Settings
    seed: int
    sample: int | None
    """The number of codes to draw, or None to play every code once."""
    timeout: float = 5
    max_mean: float | None = None

    @property
    def games(self) -> int:
        pegs, colors, repeats = self.settings
        return self.sample or (colors**pegs if repeats else math.perm(colors, pegs))

    def codes(self) -> Iterator[Pegs]:
        """Return the codes to attack, in the same order on every call."""
        pegs, colors, repeats = self.settings
        rng, palette = Random(self.seed), range(colors)
        if self.sample:
            draw = rng.choices if repeats else rng.sample
            return (tuple(draw(palette, k=pegs)) for _ in range(self.sample))
        rows = product(palette, repeat=pegs) if repeats else permutations(palette, pegs)
        every_code = list(map(bytes, rows))  # half the memory of tuples
        rng.shuffle(every_code)  # or a bot could tell each code from the one before
        return map(tuple, every_code)


def read_bots(words: Sequence[str]) -> list[Bot]:
    bots: dict[str, Bot] = {}
    for bot in map(_read_bot, words):
        if bots.setdefault(names.fold(bot.name), bot) is not bot:
            raise Refusal(Why.USAGE, f'Two bots are called "{bot.name}": give each its own name.')
    return list(bots.values())


def cannot_start(bot: Bot, reason: str) -> Refusal:
    program = printable(bot.command[0], 100)
    return Refusal(Why.USAGE, f'The bot {bot.name} cannot start "{program}": {reason}.')


def _read_bot(word: str) -> Bot:
    if names.fold(word) in STRENGTH_NAMES:
        return Bot(names.fold(word))
    name, equals, command = word.partition("=")
    if not (equals and names.is_name(name)):
        raise Refusal(
            Why.USAGE,
            f'"{printable(word, 40)}" is not a bot: give a strength from 1 to 6, '
            "easy, normal, hard, or NAME=COMMAND as in mine='python3 bot.py'.",
        )
    try:
        bot = Bot(name, tuple(_split_command(command)))
    except ValueError:
        raise Refusal(
            Why.USAGE, f"The command of {name} has an unpaired quote, or ends in a backslash."
        ) from None
    if not bot.command:
        raise Refusal(Why.USAGE, f"Give {name} a command, as in {name}='python3 bot.py'.")
    if not shutil.which(bot.command[0]):
        raise cannot_start(
            bot, "name a program on your PATH, or an executable file as in ./bot. No shell is used"
        )
    return bot


def _split_command(command: str) -> Iterator[str]:
    """Split a command as a shell does: quotes group, and an unquoted ~ is a home folder."""
    source = io.StringIO(command)
    lexer = shlex.shlex(source, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    start = 0
    for word in lexer:
        as_typed, start = command[start : source.tell()].lstrip(), source.tell()
        yield os.path.expanduser(word) if as_typed.startswith("~") else word
