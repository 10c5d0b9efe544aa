"""What the header of a message says. The body is left alone until its sender is known."""

import hashlib
import re
from typing import NamedTuple

from smartermind.mail.reading.headers import Headers, split_head
from smartermind.mail.reading.robots import is_robot

LONGEST_HEAD = 200_000  # bytes

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
# The sender's own headers come first, since they are the same in every delivery.
_RECIPIENT_HEADERS = ("To", "Cc", "X-Original-To", "Delivered-To", "Envelope-To")


class Incoming(NamedTuple):
    sender: str
    is_robot: bool
    recipients: list[str]
    subject: str
    thread: str
    """The References of an answer (RFC 5322, 3.6.4)."""
    identity: str
    """The same for every delivery of one message."""


def read(raw: bytes) -> Incoming | None:
    """None for mail with no one clear sender."""
    head, _ = split_head(raw[:LONGEST_HEAD])
    headers = Headers(head)
    senders = headers.addresses("From")
    if len(senders) != 1:
        return None

    def ids(name: str) -> list[str]:
        return _MESSAGE_ID.findall(headers.get(name))

    own_id = ids("Message-ID")[:1]
    parents = ids("References") or ids("In-Reply-To")[:1]
    # Servers add headers on the way, so a message with no id is known by its date and body.
    marks = [headers.get("Date"), headers.get("In-Reply-To")]
    envelope = re.match(rb"From +([^\s:]+)", head)  # the line that a pipe puts first
    return Incoming(
        senders[0],
        is_robot(headers, senders[0], envelope[1].decode("latin-1") if envelope else None),
        [address for name in _RECIPIENT_HEADERS for address in headers.addresses(name)],
        headers.text("Subject"),
        " ".join(parents[:1] + parents[1:][-8:] + own_id) if own_id else "",
        headers.get("Message-ID") or f"{marks}{digest(raw[len(head) :])}",
    )


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
