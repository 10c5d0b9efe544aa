"""Times and spans of time, as people say them."""

import time

from smartermind.game.match import DAY, HOUR


def moment(at: int) -> str:
    return time.strftime("%a %d %b %H:%M UTC", time.gmtime(at))


def span(seconds: int) -> str:
    """Rounded down, so that nobody is promised time that they do not have.

    >>> span(2 * DAY + 3 * HOUR + 59), span(HOUR + 60), span(59)
    ('2d 3h', '1h 1m', '0m 59s')
    """
    if seconds >= DAY:
        return f"{seconds // DAY}d {seconds % DAY // HOUR}h"
    if seconds >= HOUR:
        return f"{seconds // HOUR}h {seconds % HOUR // 60}m"
    return "{}m {}s".format(*divmod(max(seconds, 0), 60))
