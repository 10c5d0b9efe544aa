"""Letters: mail that is to be sent, as the outbox keeps it."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from smartermind.game.views import Listing

SHOW_CODE = "--show-code"  # among the words of a letter about a match
KEEP_NOTE = "keep-note"  # the same, for a notice whose note must be shown even beside a result


class Purpose(StrEnum):
    ANSWER = auto()
    PUZZLED = auto()  # an answer to mail that a robot may have written
    WELCOME = auto()  # an answer to mail that came without the sender's reply address
    INVITATION = auto()  # a notice that a challenge was made or cancelled
    WARNING = auto()  # a notice that somebody else wrote to the player's reply address
    NOTICE = auto()


ANSWERS = (Purpose.ANSWER, Purpose.PUZZLED)


class Topic(StrEnum):
    """What follows a letter's note."""

    NOTHING = auto()
    MATCH = auto()
    LIST = auto()
    REVIEW = auto()
    STANDINGS = auto()
    STATS = auto()
    LEAGUE = "league show"
    COMMANDS = auto()
    HELP = auto()


class Remark(Enum):
    """What an answer has to say about the mail that it answers."""

    NOT_UNDERSTOOD = auto()
    IN_THE_SUBJECT = auto()
    UNKNOWN_OPPONENT = auto()
    GUESS_IN_DOUBT = auto()
    CODE_IN_DOUBT = auto()
    NO_MOVE_ASKED = auto()
    CHANGE_OF_MIND = auto()
    WRONG_LENGTH = auto()
    ACCEPT_FIRST = auto()
    NO_COLORS_DUE = auto()
    TOO_LATE = auto()
    MATCH_OR_LEAGUE = auto()
    LEAGUE_CLOSED = auto()
    WHICH_MATCH = auto()
    REPEATED_GUESS = auto()
    OWN_CODE_AS_GUESS = auto()
    OWN_CODE_AGAIN = auto()
    ONLY_THE_FIRST = auto()
    WELCOME = auto()
    NOT_A_REPLY = auto()
    UNKNOWN_MAIL = auto()
    NEW_ADDRESS = auto()
    OTHER_SENDER = auto()
    UNREADABLE = auto()
    OVERTAKEN = auto()
    DAMAGED = auto()
    STOPPED = auto()
    RESUMED = auto()
    LAST_ANSWER = auto()


class Letter(NamedTuple):
    """Mail to be sent. It has no board, and so no code: its topic is drawn as it leaves."""

    address: str
    purpose: Purpose
    topic: Topic
    match: int | None
    note: str
    thread: str = ""
    """The ids of the messages that it answers, the direct parent last."""
    listing: Listing = Listing()
    words: Sequence[str] = ()
    """What the topic is about, such as a name."""
    subject: str = ""
    """What happened, for a notice. An answer takes the subject of its thread."""
    offers: Sequence[str] = ()
    """Exact commands that the sender may have meant, such as "guess red red blue green"."""
    did_nothing: bool = False
    """It answers a reply that was not understood, or was refused. The outbox does not keep this."""

    @property
    def is_notice(self) -> bool:
        return self.purpose in (Purpose.INVITATION, Purpose.WARNING, Purpose.NOTICE)
