"""Signals while the live board runs.

A signal to suspend waits until we have no lock on the file. A signal to end waits until the board
has put the terminal back as it was, unless a stalled link makes that take too long.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from smartermind.store.locks import stop_signals, unstoppable

HAS_JOB_CONTROL = sys.platform != "win32"
WATCH = 0.2  # seconds between looks for a signal or a closed terminal
TIME_TO_LEAVE = 2  # seconds. A terminal that has stalled may never take our last words.


@contextmanager
def put_off(leave: Callable[[], object]) -> Iterator[None]:
    """Delay a fatal signal until the block ends, or for `TIME_TO_LEAVE` seconds at most.

    When one comes or the terminal closes, another thread calls `leave`, which should end the block.
    """
    if not HAS_JOB_CONTROL:
        yield
        return
    _wait_for_foreground()
    has_left, caught = Event(), list[int]()

    def catch(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        caught.append(number)

    def watch() -> None:
        while not caught:
            if has_left.wait(WATCH):
                return
            if not os.isatty(0):  # It has closed, and nobody may send us a signal for that.
                os.kill(os.getpid(), signal.SIGHUP)
        with suppress(Exception):
            leave()
        if not has_left.wait(TIME_TO_LEAVE):
            os.kill(os.getpid(), caught[0])

    with _handling_endings(catch), unstoppable():
        Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            has_left.set()
            if caught:
                os.kill(os.getpid(), caught[0])


def take_back_from_textual() -> None:
    """Remove Textual's handlers for Ctrl-Z and `fg`, which could stop us with the file locked."""
    if HAS_JOB_CONTROL:
        for number in (signal.SIGTSTP, signal.SIGCONT):
            signal.signal(number, signal.SIG_DFL)


def is_stop_pending() -> bool:
    return HAS_JOB_CONTROL and not signal.sigpending().isdisjoint(stop_signals())


def stop_until_foreground() -> None:
    """Suspend our process group, sudo included, until `fg`. Meanwhile `kill` ends it at once."""
    with _handling_endings(signal.SIG_DFL):
        os.killpg(0, signal.SIGTSTP)
        blocked = signal.pthread_sigmask(signal.SIG_UNBLOCK, stop_signals())
        _wait_for_foreground()
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


@contextmanager
def _handling_endings(handler: Callable[[int, object], None] | signal.Handlers) -> Iterator[None]:
    endings = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)
    earlier = {number: signal.signal(number, handler) for number in endings}
    try:
        yield
    finally:
        for number in endings:
            signal.signal(number, earlier[number])


def _wait_for_foreground() -> None:
    import termios

    with suppress(termios.error):
        termios.tcdrain(0)  # In the background, this stops the job until it is brought back.
