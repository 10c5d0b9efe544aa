"""The interface of a transport, and the meaning of a server's refusal of a letter."""

from collections.abc import Callable
from typing import NamedTuple

from smartermind.errors import printable
from smartermind.mail.servers.failures import Failure

TIMEOUT = 30  # seconds
FINAL_TIMEOUT = 600  # for a server to take a whole message (RFC 5321, 4.5.3.2.6)

# RFC 3463 and 7505: an unknown, malformed, moved or disabled address, or a domain with no mail.
_NO_SUCH_RECIPIENT = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")


class Transport(NamedTuple):
    name: str
    send: Callable[[str, str, bytes], None]
    """A function of sender, recipient and message. After a Failure or OSError, all mail waits."""
    close: Callable[[], None] = lambda: None

    def failure(self, reason: Exception, recipient: str = "") -> Failure:
        fix = "Check --via, and then send again"
        if isinstance(reason, Refused):
            fix = (
                "Wait if that is a passing fault or a sending limit. Otherwise check that --via "
                "has a USER who may send from the game's address"
            )
        doing = f"Sending to {recipient}" if recipient else "Sending"
        return Failure(f"{doing} through {self.name}", reason, fix)


class Bounced(Exception):
    """The server says that there is no such recipient."""


class Refused(Exception):
    """A refusal of one letter that is not a bounce. The fault may be ours, so the letter waits."""


def refusal(code: int, text: str, is_of_recipient: bool = False) -> Bounced | Refused:
    """Return Bounced if the SMTP codes say that the recipient is invalid, or else Refused.

    >>> refusal(550, "5.1.1 No such user", is_of_recipient=True)
    Bounced('the server answered 550 5.1.1 No such user')
    """
    reason = f"the server answered {code} {printable(text, 200)}".strip()
    is_bounce = is_of_recipient and code >= 500 and text.partition(" ")[0] in _NO_SUCH_RECIPIENT
    return Bounced(reason) if is_bounce else Refused(reason)
