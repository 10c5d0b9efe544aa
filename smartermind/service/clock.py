"""The time, in whole seconds. While a fetched mail is handled, it is the time of its arrival."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_arrival: ContextVar[int | None] = ContextVar("arrival", default=None)


def clock() -> int:
    return _arrival.get() or int(time.time())


@contextmanager
def as_at(arrival: int | None) -> Iterator[None]:
    """Put the clock back to when a mail arrived, so that a move sent in time is not late."""
    token = _arrival.set(arrival and min(arrival, int(time.time())))
    try:
        yield
    finally:
        _arrival.reset(token)


def is_put_back() -> bool:
    return _arrival.get() is not None


def real_time(now: int) -> int:
    """`now`, unless the clock is put back. A time limit starts then, so that none of it is lost."""
    return int(time.time()) if is_put_back() else now
