"""Handling one message: whom it may speak for, and whether it has been here before."""

from enum import StrEnum, auto

from smartermind.mail import commands, message
from smartermind.mail.answers import answer
from smartermind.mail.letters import Letter, Purpose, Topic
from smartermind.mail.office import Office
from smartermind.mail.queue import queue
from smartermind.mail.quotas import MOST_PUZZLED
from smartermind.service.changes import clock
from smartermind.service.player import Player
from smartermind.store import mail as mailroom
from smartermind.store.file import Store

_WELCOME = (
    "Welcome. The game takes commands only in replies to its own mail, because anyone can put "
    "your name on a message. So yours changed nothing: reply to this one with your command."
)
_UNREADABLE = (
    "Your mail could not be read, so nothing was played. Send the command again in a plain "
    "message of under 10 MB."
)
_NO_COMMAND = (
    "Your mail held no command, so nothing was played. "
    f"After {MOST_PUZZLED} such mails in a row, only commands are answered."
)
_ONE_ONLY = "A mail holds one command: the others in yours were not run."


class Outcome(StrEnum):
    HANDLED = auto()
    DUPLICATE = auto()
    IGNORED = auto()


def receive(store: Store, office: Office, raw: bytes) -> Outcome:
    """The record of the message, its move and its answer are one commit."""
    mail = message.read(raw)
    if not mail or not office.serves(mail.sender):
        return Outcome.IGNORED
    found = list(filter(None, map(commands.find, mail.lines or [])))
    token, match = _credentials(store, office, mail)
    with store.write():
        identity = f"{mail.sender} {token} {mail.identity}".encode(errors="replace")
        if not mailroom.first_sight(store, message.digest(identity), clock()):
            return Outcome.DUPLICATE
        if token:
            mailroom.note_reply(store, mail.sender)
        if not token:
            letter = Letter(mail.sender, Purpose.WELCOME, Topic.HELP, None, _WELCOME)
        elif not found:
            note = (
                _UNREADABLE
                if mail.lines is None
                else f"{_NO_COMMAND}\n{commands.advice(mail.lines)}"
            )
            letter = Letter(mail.sender, Purpose.PUZZLED, Topic.COMMANDS, match, note)
        else:
            letter = answer(Player(store, mail.sender), office, found[0], match)
            if len(found) > 1:
                letter = letter._replace(note=f"{letter.note}\n{_ONE_ONLY}")
        queue(store, letter._replace(thread=mail.thread), clock())
    return Outcome.HANDLED


def _credentials(
    store: Store, office: Office, mail: message.Incoming
) -> tuple[str | None, int | None]:
    """The token and match of the reply address that the mail came to, if it is the sender's."""
    for token in filter(None, map(office.token_in, mail.recipients)):
        if (match := mailroom.token_match(store, token, mail.sender)) is not None:
            return token, match or None
    return None, None
