"""The time in whole seconds, which is put back to a fetched mail's arrival while it is handled."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from smartermind.game.match import Match

_arrival: ContextVar[int | None] = ContextVar("arrival", default=None)


def clock() -> int:
    return _arrival.get() or int(time.time())


@contextmanager
def as_at(arrival: int | None) -> Iterator[None]:
    """Put the clock back to a mail's `arrival`, if given, so a move sent in time is not late."""
    token = _arrival.set(arrival and min(arrival, int(time.time())))
    try:
        yield
    finally:
        _arrival.reset(token)


def clock_in(match: Match) -> int:
    """Return the time to date a change with: `clock()`, but for a mail not before the last fact."""
    return max(clock(), match.facts[-1].at) if _arrival.get() else clock()


def real_time(now: int) -> int:
    """Return the system's time if the clock is put back for a mail, and otherwise `now`."""
    return int(time.time()) if _arrival.get() else now
