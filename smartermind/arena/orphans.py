"""Leaving no process behind, however the run ends."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_PR_SET_CHILD_SUBREAPER = 36


class _Signalled(BaseException):
    """Unwinds the run, so that it cleans up before the signal takes effect."""


@contextmanager
def signals_unwind() -> Iterator[None]:
    """Let a signal that ends the program first run the `finally` blocks inside this one."""
    caught: list[int] = []

    def unwind(number: int, _: object) -> None:
        caught.append(number)
        if len(caught) == 1:  # a second Ctrl-C must not cut the cleaning short
            raise _Signalled

    heeded = [number for number in _ENDINGS if signal.getsignal(number) is not signal.SIG_IGN]
    before = {number: signal.signal(number, unwind) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def adopted() -> Iterator[Callable[[], None]]:
    """Adopt the orphans of whatever is started inside, and kill them all at the end.

    This catches a child that has left its bot's process group, as a daemon does. Only Linux can
    do it. The function that is yielded kills them sooner.
    """
    spared = _children()

    def kill_all() -> None:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDINGS)
        try:
            while doomed := _children() - spared:  # each death hands us the next generation
                spared.update(pid for pid in doomed if not _kill(pid))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    _adopt_orphans(True)
    try:
        yield kill_all
    finally:
        kill_all()
        _adopt_orphans(False)


def _adopt_orphans(wanted: bool) -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(wanted), 0, 0, 0)


def _children() -> set[int]:
    children = set()
    for file in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):  # it has just ended
            _state, parent, *_ = (file / "stat").read_bytes().rpartition(b")")[2].split()
            if int(parent) == os.getpid():
                children.add(int(file.name))
    return children


def _kill(pid: int) -> bool:
    """False if it is not ours to kill, as when a bot has used sudo."""
    try:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
    except OSError:
        return False
    return True
