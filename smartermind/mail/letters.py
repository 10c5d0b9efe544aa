"""Letters: mail that is to be sent, as the outbox keeps it."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from smartermind.game.views import Listing

SHOW_CODE = "--show-code"  # in `Letter.words`: show the reader's own code
KEEP_NOTE = "keep-note"  # in `Letter.words`: show a notice's note even beside a result


class Purpose(StrEnum):
    ANSWER = auto()
    PUZZLED = auto()  # an answer to mail that a robot may have written
    WELCOME = auto()  # an answer to mail that came without the sender's reply address
    INVITATION = auto()  # a notice that a challenge was made or cancelled
    WARNING = auto()  # a notice that somebody else wrote to the player's reply address
    NOTICE = auto()


ANSWERS = (Purpose.ANSWER, Purpose.PUZZLED)


class Topic(StrEnum):
    """The kind of content that follows a letter's note."""

    NOTHING = auto()
    MATCH = auto()
    LIST = auto()
    REVIEW = auto()
    STANDINGS = auto()
    STATS = auto()
    LEAGUE = "league show"
    COMMANDS = auto()
    HELP = auto()


class Letter(NamedTuple):
    """A mail to be sent. Its topic is drawn only as it leaves, so it stores no board or code."""

    address: str
    purpose: Purpose
    topic: Topic
    match: int | None
    note: str
    thread: str = ""
    """The ids of the messages that the letter answers, the direct parent last."""
    listing: Listing = Listing()
    words: Sequence[str] = ()
    """The topic's arguments, such as a league's name or SHOW_CODE."""
    subject: str = ""
    """The subject line of a notice. An answer takes the subject of its thread."""
    offers: Sequence[str] = ()
    """Exact commands that the sender may have meant, such as "guess red red blue green"."""
    did_nothing: bool = False
    """Whether the reply that this answers was refused or not understood. This is not stored."""

    @property
    def is_notice(self) -> bool:
        return self.purpose in (Purpose.INVITATION, Purpose.WARNING, Purpose.NOTICE)
