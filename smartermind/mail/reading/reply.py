"""What a sender wrote, before the state of their match is taken into account."""

import re
from collections.abc import Callable
from typing import NamedTuple

from smartermind.game.notation import are_pegs
from smartermind.mail.reading import commands, quotes, sentences
from smartermind.mail.reading.commands import Command
from smartermind.mail.reading.sentences import Sentence
from smartermind.mail.reading.vocabulary import THANKS

# A quote or a footer may have any line, so these count only as the first.
_FIRST_LINE_ONLY = ("accept", "giveup", "decline", "league leave", "stop")


class Reply(NamedTuple):
    command: Command | None = None
    """The first one that counts."""
    is_first_line: bool = False
    """Whether that command is the first line after any greeting, or a button's."""
    other_commands: tuple[Command, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    """Those after any greeting."""
    has_greeting: bool = False
    """Whether it opens with a greeting that is more than thanks."""
    has_move_in_subject: bool = False
    takes_no_bare_move: bool = False
    """It replies to a mail that did not ask for a move, so its bare pegs are never a guess."""

    @property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence.words]

    def mentions(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)


def parse(own_lines: list[str], subject: str, is_player: Callable[[str], bool]) -> Reply:
    """`is_player` says whether a name is known at the table."""
    lines = [line for line in own_lines if not quotes.is_phone_signature(line)]
    folded = list(map(sentences.fold, lines))
    top = _top(folded)
    said = [*map(sentences.without_greeting, folded[top : top + 1]), *folded[top + 1 :]]
    found = tuple(
        sentence
        for text, line in zip(said, lines[top:], strict=True)
        for sentence in sentences.split(text, line)
    )

    def counts(at: int, command: Command) -> bool:
        if at <= top or command.name in ("guess", "setcode"):
            return True
        # A bare row on the first line is itself the mail's first command.
        return command.name not in _FIRST_LINE_ONLY and not (found and are_pegs(found[0].words))

    listed = _commands_in(lines, is_player)
    reply = Reply(
        other_commands=tuple(listed.values()),
        sentences=found,
        has_greeting=any(map(_greets, folded[: top + 1])),
        has_move_in_subject=_is_a_move(_without_re(subject)),
    )
    tapped = [at for at in listed if quotes.ends_the_subject(lines[at], subject)]
    counting = tapped or [at for at, command in listed.items() if counts(at, command)]
    if not counting:
        return reply
    command, is_first_line = listed.pop(counting[0]), counting[0] <= top or bool(tapped)
    others = tuple(listed.values())
    return reply._replace(command=command, is_first_line=is_first_line, other_commands=others)


def asks_to_stop(subject: str) -> bool:
    """A mail client's unsubscribe button puts its command in the subject."""
    command = commands.find(_without_re(subject))
    return command is not None and command.name == "stop" and "SmarterMind:" not in subject


def _commands_in(lines: list[str], is_player: Callable[[str], bool]) -> dict[int, Command]:
    """By the numbers of their lines, and each with the sentence that follows it."""
    found = {at: c for at, line in enumerate(lines) if (c := commands.find(line, is_player))}
    for at, command in found.items():
        if at + 1 not in found or found[at + 1].name == command.name:
            below = (
                s for line in lines[at + 1 :] for s in sentences.split(sentences.fold(line), line)
            )
            found[at] = command._replace(next_sentence=next(below, None))
    return found


def _top(folded: list[str]) -> int:
    """The number of the first line that is neither a quote nor only a greeting."""
    rests = map(sentences.without_greeting, folded)
    return next(
        (at for at, rest in enumerate(rests) if rest not in ("", quotes.QUOTED)), len(folded)
    )


def _greets(folded: str) -> bool:
    greeting = folded.removesuffix(sentences.without_greeting(folded))
    return greeting.rstrip(",.!: ") not in ("", *THANKS)


def _is_a_move(line: str) -> bool:
    is_a_row = any(are_pegs(s.words) for s in sentences.split(sentences.fold(line), line))
    return is_a_row or commands.find(line) is not None


def _without_re(subject: str) -> str:
    return re.sub(r"^(\[[^]]*] ?|\w{2,3}: |SmarterMind: )+", "", subject)
