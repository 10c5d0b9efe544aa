"""Parsing what a sender wrote, before the state of their match is taken into account."""

import re
from collections.abc import Callable
from typing import NamedTuple

from smartermind.game.notation import are_pegs
from smartermind.mail.reading import commands, quotes, sentences
from smartermind.mail.reading.commands import Command
from smartermind.mail.reading.sentences import Sentence
from smartermind.mail.reading.vocabulary import THANKS

# A quote or a footer may have any line, so these commands count only on the first line.
_FIRST_LINE_ONLY = ("accept", "giveup", "decline", "league leave", "stop")


class Reply(NamedTuple):
    command: Command | None = None
    """The first command in the mail that may be run."""
    is_first_line: bool = False
    """Whether `command` is the first line after any greeting, or came from a button."""
    other_commands: tuple[Command, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    """The sender's sentences after any greeting."""
    has_greeting: bool = False
    """Whether the mail opens with a greeting that is more than thanks."""
    has_move_in_subject: bool = False
    takes_no_bare_move: bool = False
    """Whether this answers a mail that asked for no move, so that bare pegs are never a guess."""

    @property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence.words]

    def mentions(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)


def parse(own_lines: list[str], subject: str, is_player: Callable[[str], bool]) -> Reply:
    """Find the commands and sentences in a sender's lines. No command is taken from `subject`."""
    lines = [line for line in own_lines if not quotes.is_phone_signature(line)]
    folded = list(map(sentences.fold, lines))
    top = _first_line_past_quotes_and_greetings(folded)
    said = [*map(sentences.without_greeting, folded[top : top + 1]), *folded[top + 1 :]]
    found = tuple(
        sentence
        for text, line in zip(said, lines[top:], strict=True)
        for sentence in sentences.split(text, line)
    )

    def may_run(at: int, command: Command) -> bool:
        if at <= top or command.name in ("guess", "setcode"):
            return True
        # A bare row on the first line is itself the mail's first command.
        return command.name not in _FIRST_LINE_ONLY and not (found and are_pegs(found[0].words))

    listed = _commands_in(lines, is_player)
    tapped = [at for at in listed if quotes.ends_the_subject(lines[at], subject)]
    first = min(tapped or [at for at in listed if may_run(at, listed[at])], default=None)
    return Reply(
        command=None if first is None else listed[first],
        is_first_line=first is not None and (first <= top or first in tapped),
        other_commands=tuple(command for at, command in listed.items() if at != first),
        sentences=found,
        has_greeting=any(map(_greets_beyond_thanks, folded[: top + 1])),
        has_move_in_subject=_is_row_or_command(_without_prefixes(subject)),
    )


def asks_to_stop(subject: str) -> bool:
    """Return whether a subject asks to unsubscribe, and was not written by one of our buttons."""
    command = commands.find(_without_prefixes(subject))
    return command is not None and command.name == "stop" and "SmarterMind:" not in subject


def _commands_in(lines: list[str], is_player: Callable[[str], bool]) -> dict[int, Command]:
    """Return the commands by line index. Set `next_sentence` unless a different command is next."""
    found = {at: c for at, line in enumerate(lines) if (c := commands.find(line, is_player))}
    for at, command in found.items():
        if at + 1 not in found or found[at + 1].name == command.name:
            below = (
                s for line in lines[at + 1 :] for s in sentences.split(sentences.fold(line), line)
            )
            found[at] = command._replace(next_sentence=next(below, None))
    return found


def _first_line_past_quotes_and_greetings(folded: list[str]) -> int:
    rests = map(sentences.without_greeting, folded)
    with_own_words = (at for at, rest in enumerate(rests) if rest not in ("", quotes.QUOTED))
    return next(with_own_words, len(folded))


def _greets_beyond_thanks(folded: str) -> bool:
    greeting = folded.removesuffix(sentences.without_greeting(folded))
    return greeting.rstrip(",.!: ") not in ("", *THANKS)


def _is_row_or_command(line: str) -> bool:
    is_a_row = any(are_pegs(s.words) for s in sentences.split(sentences.fold(line), line))
    return is_a_row or commands.find(line) is not None


def _without_prefixes(subject: str) -> str:
    return re.sub(r"^(\[[^]]*] ?|\w{2,3}: |SmarterMind: )+", "", subject)
