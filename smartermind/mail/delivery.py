"""What a transport is, and the ways in which it can fail."""

from collections.abc import Callable

TIMEOUT = 30  # seconds

Transport = Callable[[str, str, bytes], None]
"""Takes the sender, the recipient and the message. An OSError means that all mail must wait."""


class Deferred(Exception):
    """Mail to this address must wait."""


class Rejected(Exception):
    """This message is refused for good."""
