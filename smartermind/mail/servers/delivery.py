"""What a transport is, and what a server's refusal means for a letter."""

import re
from collections.abc import Callable

from smartermind.errors import printable

TIMEOUT = 30  # seconds
FINAL_TIMEOUT = 600  # for a server to take a whole message (RFC 5321, 4.5.3.2.6)

Transport = Callable[[str, str, bytes], None]
"""Takes the sender, the recipient and the message. An OSError means that all mail must wait."""


class Rejected(Exception):
    """This recipient or this message is refused for good."""


class Deferred(Exception):
    """This recipient cannot take mail now."""


class Blocked(Exception):
    """The fault lies with us or our server, so the mail waits until the operator mends it."""


_ABOUT_US = re.compile(
    r"client host|sender|relay|authenticat|not authori|log ?in|helo|spf|dkim|dmarc|black ?list"
    r"|block|sending|daily|rate limit|too many|unsolicited|access denied|policy",
    re.IGNORECASE,
)
# RFC 3463: a bad address, a mailbox's state, a message's size or content. X.1.7 and X.1.8 are ours.
_ABOUT_THE_LETTER = re.compile(r"1\.([1-46]|10)|2\.\d+|3\.4|6\.\d+")


def refusal(code: int, text: str) -> Exception:
    """What an SMTP reply to RCPT or DATA means. In doubt, the letter waits.

    >>> refusal(550, "5.1.1 No such user")
    Rejected('the server answered 550 5.1.1 No such user')
    """
    reason = f"the server answered {code} {printable(' '.join(text.split()), 200)}".strip()
    words = re.sub(r"<[^<>]*>", "", text)  # an address may hold any word
    status = re.match(r"[45]\.(\d+\.\d+)", text)
    if code < 500:
        return Blocked(reason) if code == 421 or _ABOUT_US.search(words) else Deferred(reason)
    if status and status[1] not in ("0.0", "1.0", "7.0", "7.1"):
        is_the_letter = _ABOUT_THE_LETTER.fullmatch(status[1]) and "sender" not in words.lower()
    elif status and status[1].startswith("7"):
        is_the_letter = re.search("content|spam|virus", words, re.I) and not _ABOUT_US.search(words)
    else:
        is_the_letter = code >= 550 and not _ABOUT_US.search(words)
    return Rejected(reason) if is_the_letter else Blocked(reason)
