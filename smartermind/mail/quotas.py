"""How much mail one address may get."""

from collections.abc import Sequence
from itertools import takewhile

from smartermind.mail.letters import Purpose

MOST_TO_STRANGER = 3  # a day, to an address that has never replied
MOST_TO_PLAYER = 200
MOST_UNASKED = 30  # welcomes, and as many invitations: others cannot use up a player's share
MOST_PUZZLED = 5  # in a row, which ends a loop with a robot that does not say it is one


def is_over_quota(purpose: Purpose, recent: Sequence[Purpose], has_replied: bool) -> bool:
    """`recent` is the mail to the address that was queued within a day, newest first."""
    if len(recent) >= (MOST_TO_PLAYER if has_replied else MOST_TO_STRANGER):
        return True
    is_unasked = purpose in (Purpose.WELCOME, Purpose.INVITATION)
    return is_unasked and recent.count(purpose) >= MOST_UNASKED


def puzzled_in_a_row(recent: Sequence[Purpose]) -> int:
    since_command = takewhile(lambda purpose: purpose is not Purpose.ANSWER, recent)
    return list(since_command).count(Purpose.PUZZLED)
