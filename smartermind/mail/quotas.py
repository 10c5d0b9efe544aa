"""How much mail one address may get."""

from collections.abc import Sequence
from itertools import takewhile

from smartermind.mail.letters import Purpose

MOST_TO_STRANGER = 3  # a day, to an address that has never replied
MOST_TO_PLAYER = 200
MOST_UNASKED = 30  # welcomes, and as many invitations: others cannot use up a player's share
MOST_PUZZLED = 5  # in a row, which ends a loop with a robot that does not say it is one


def may_send(purpose: Purpose, recent: Sequence[Purpose], has_replied: bool) -> bool:
    """`recent` is the mail to the address that waits or left within a day, newest first."""
    if len(recent) >= (MOST_TO_PLAYER if has_replied else MOST_TO_STRANGER):
        return False
    if purpose is Purpose.PUZZLED:
        since_command = list(takewhile(lambda other: other is not Purpose.ANSWER, recent))
        return since_command.count(purpose) < MOST_PUZZLED
    unasked = purpose in (Purpose.WELCOME, Purpose.INVITATION)
    return not unasked or recent.count(purpose) < MOST_UNASKED
