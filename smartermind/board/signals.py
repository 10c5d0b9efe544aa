"""Signals while the live board runs. It has several threads, and any of them could take one.

So signals are blocked in all of them. Those that stop a job are acted on when no lock is held.
Those that end it are noticed by a thread of their own, which no stalled terminal can hold up.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from smartermind.store.locks import stop_signals, unstoppable

HAS_JOB_CONTROL = sys.platform != "win32"
WATCH = 0.2  # seconds between looks for a signal
TIME_TO_LEAVE = 2  # seconds. A terminal that has stalled may never take our last words.


@contextmanager
def put_off(leave: Callable[[], object]) -> Iterator[None]:
    """Block the signals, also in threads that start inside. One to end takes effect afterwards.

    Another thread calls `leave` on such a signal, so that the terminal is put back as it was.
    """
    if not HAS_JOB_CONTROL:
        yield
        return
    _wait_for_foreground()
    has_left = Event()
    handlers = {number: signal.signal(number, signal.SIG_DFL) for number in _endings()}
    with unstoppable():  # which at its end unblocks these too
        signal.pthread_sigmask(signal.SIG_BLOCK, _endings())
        Thread(target=_watch, args=(leave, has_left), daemon=True).start()
        try:
            yield
        finally:
            has_left.set()
    for number, handler in handlers.items():
        signal.signal(number, handler)


def _watch(leave: Callable[[], object], has_left: Event) -> None:
    while signal.sigpending().isdisjoint(_endings()):
        if has_left.wait(WATCH):
            return
        if not os.isatty(0):  # It has closed, and nobody may send us a signal for that.
            os.kill(os.getpid(), signal.SIGHUP)
    try:
        leave()
        has_left.wait(TIME_TO_LEAVE)
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _endings())  # The signal now ends the process.


def take_back_from_textual() -> None:
    """Its handlers would stop us at once."""
    if HAS_JOB_CONTROL:
        for number in (signal.SIGTSTP, signal.SIGCONT):
            signal.signal(number, signal.SIG_DFL)


def is_stop_pending() -> bool:
    return HAS_JOB_CONTROL and not signal.sigpending().isdisjoint(stop_signals())


def stop_until_foreground() -> None:
    """Stop the whole job, which may include sudo. Meanwhile `kill` ends it at once."""
    os.killpg(0, signal.SIGTSTP)
    blocked = signal.pthread_sigmask(signal.SIG_UNBLOCK, stop_signals() | _endings())
    _wait_for_foreground()
    signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _wait_for_foreground() -> None:
    import termios

    with suppress(termios.error):
        termios.tcdrain(0)  # In the background, this stops the job until it is brought back.


def _endings() -> set[signal.Signals]:
    return {signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT}
