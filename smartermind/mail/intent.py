"""Which command a mail gives. Where that is in doubt it gives none, and the answer says why."""

import re
from typing import NamedTuple

from smartermind.errors import Refusal, Unusable
from smartermind.game import notation
from smartermind.game.agenda import Step
from smartermind.game.views import View
from smartermind.mail.reading import commands, speech
from smartermind.mail.reading.commands import Command
from smartermind.service.player import Player

WRAPPED = 60  # a line this long may have been broken by the sender's client

# Words that happen to be spelled with the colors' initials.
_EXCLAMATION = re.compile(r"[Oo]ops|[Ss]orry|[Gg]rrr+|[Bb]rrr+|[Bb]ooo+|[Bb]oom|[Pp]oor|[Mm]mmm+")
_NO_COMMAND = "Your mail held no command, so nothing was played."
_IN_SUBJECT = (
    "The subject of a mail is not read for commands, so nothing was played. "
    "Write your command in the mail itself."
)
_ONE_ONLY = "A mail holds one command: the others in yours were not run."
_OLD_GUESS = (
    "The guess in your mail repeats an earlier move, and may be a quote of your old mail, so "
    "nothing was played. To play it again all the same, make it the first line."
)
_OWN_CODE = (
    "Those pegs are one of your own secret codes, so nothing was played. To play them as a move, "
    'which your opponent would see, write "guess" before them.'
)


class Intent(NamedTuple):
    command: Command | None
    note: str = ""
    is_puzzled: bool = False
    """The mail held nothing that was meant for the game."""


class Words(NamedTuple):
    """What a sender wrote, read as far as that can be done without the table."""

    first_line: str
    """After a greeting, if there is one."""
    found: list[tuple[str, Command]]
    """Each line that is a command."""
    advice: str


def read(lines: list[str], subject: str) -> Words:
    found = [
        (line, command)
        for before, line in zip(["", *lines], lines, strict=False)
        if (command := commands.find(line)) and not _ends_a_sentence(before, line)
    ]
    if lines and speech.is_greeting(_lower(lines[0])) and not commands.find(lines[0]):
        lines = lines[1:]
    return Words(lines[0] if lines else "", found, "" if found else _advice(lines, subject))


def decide(player: Player, match: int | None, words: Words) -> Intent:
    """`match` is that of the reply address."""
    line, command = words.found[0] if words.found else ("", None)
    is_old = command and line != words.first_line and _repeats_a_move(player, match, command)
    gives_pegs = command and command.name in ("guess", "setcode") and not is_old
    pegs = None if gives_pegs else _bare_pegs(words.first_line)
    if match and pegs and (intent := _for_bare_pegs(player, player.status(match), pegs)):
        return intent
    if is_old:
        return Intent(None, _OLD_GUESS)
    if not command:
        return Intent(None, words.advice, is_puzzled=True)
    return Intent(command, _ONE_ONLY if words.found[1:] else "")


def asks_to_stop(subject: str) -> bool:
    """A client's unsubscribe button writes the word there."""
    command = commands.find(_without_re(subject))
    return command is not None and command.name == "stop"


def _for_bare_pegs(player: Player, view: View, typed: str) -> Intent | None:
    """They do what the match waits for. They may be a code, so no answer repeats them."""
    if view.next not in (Step.SETCODE, Step.GUESS):
        return None
    try:
        pegs = notation.read_code(typed, view.settings._replace(repeats=True))
    except Refusal as refusal:
        return Intent(None, str(refusal).replace(" of your code", ""))
    if pegs in player.own_codes():
        again = ' To use them as this code too, write "my code is" before them.'
        return Intent(None, _OWN_CODE + (again if view.next is Step.SETCODE else ""))
    return Intent(Command(view.next, [" ".join(notation.split(typed))], {}))


def _bare_pegs(line: str) -> str | None:
    """The line without its pleasantries, if it holds nothing but three or more colors."""
    if _EXCLAMATION.fullmatch(line.strip(".,! ")):
        return None
    typed = speech.without_pleasantries(_lower(line).strip("* "))
    words = notation.split(typed)
    return typed if len(words) >= 3 and None not in map(notation.color_of, words) else None


def _repeats_a_move(player: Player, match: int | None, command: Command) -> bool:
    """No rule finds every quote, and this catches most of the rest."""
    if command.name != "guess" or "--move" in command.options:
        return False
    try:
        number, typed = notation.split_match(command.words)
        return player.has_guessed(match if number is None else number, typed)
    except Unusable:
        raise
    except Refusal:  # running the command will say what is wrong with it
        return False


def _ends_a_sentence(before: str, line: str) -> bool:
    """As in "I will never", and on the next line "give up"."""
    said = re.match("(i )?give up", _lower(line))
    if not said or not before[-1:].isalpha() or speech.is_greeting(_lower(before)):
        return False
    return not said[1] or len(before) >= WRAPPED


def _advice(lines: list[str], subject: str) -> str:
    """For mail with no command: what came close to one. It repeats nothing that was written."""
    subject = _without_re(subject)
    if commands.find(subject) or _bare_pegs(subject):
        return _IN_SUBJECT
    for line in lines[:20]:
        if _bare_pegs(line):
            return (
                f"{_NO_COMMAND} Pegs alone count only as the first line of a reply about a match "
                "that waits for your code or your guess."
            )
        if close := commands.close_to(line):
            return f'{_NO_COMMAND} If you meant "{close}", give it a line of its own.'
    return _NO_COMMAND


def _without_re(subject: str) -> str:
    return re.sub(r"^(\w{2,3}: )+", "", subject)


def _lower(line: str) -> str:
    return notation.plain(line).lower()
