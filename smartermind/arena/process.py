"""A bot's process, which may hang, flood its output, never read, die, or leave children behind."""

import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from smartermind.game.notation import LONGEST

LONGEST_LINE = 4 * (LONGEST + 1)  # bytes: too long for a guess, in any alphabet
STDERR_KEPT = 2000  # bytes
_PIPE_SIZE = 65536
_LONGEST_WAIT = 0.05  # seconds between checks that a silent process is still alive
_SUSPENDED = 0.2  # seconds: if one wait took this long, the arena itself was not running
_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_PR_SET_CHILD_SUBREAPER = 36


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        # A session of its own keeps it off our terminal, and makes one group of its children.
        self._child = child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
        assert child.stdin and child.stdout and child.stderr
        self._stdin, self._stdout, self._stderr = child.stdin, child.stdout, child.stderr
        self._ready = select.poll()
        for stream in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(stream.fileno(), False)
        self._ready.register(self._stdout, select.POLLIN)
        self._ready.register(self._stderr, select.POLLIN)
        self.unsent_input = b""
        self.unread = b""
        """Output that has not yet been taken as an answer."""
        self.stderr_tail = b""
        self.answers = 0

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a line, and return the bot's next line, with no newline and at most LONGEST_LINE.

        Raise TimeoutError after `seconds`, or EOFError if the bot has ended or closed its output.
        """
        waits = _countdown(seconds)
        self.unsent_input = line
        while not self._try_to_send():
            time.sleep(min(next(waits), 0.001))
            self._read_stderr()
            if self._reap() is not None:
                raise EOFError
        while b"\n" not in self.unread and len(self.unread) < LONGEST_LINE:
            self._receive(next(waits))
        answer, _, self.unread = self.unread.partition(b"\n")
        self.answers += 1
        return answer[:LONGEST_LINE]

    def finish(self, seconds: float) -> int | None:
        """Close the bot's input and wait. Return its exit status, or None if it takes too long."""
        waits = _countdown(seconds)
        self._stdin.close()
        with suppress(TimeoutError):
            while self._reap() is None:
                self._read_stderr()
                time.sleep(min(next(waits), 0.001))
        return self._child.returncode

    def kill(self) -> None:
        """Kill the bot and its process group, and keep the end of its standard error."""
        with self._child:  # on the way out, this closes the pipes and waits
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._read_stderr()

    def _try_to_send(self) -> bool:
        with suppress(BrokenPipeError):  # it has stopped reading, but may have answered first
            if self._stdin.write(self.unsent_input) is None:  # a line goes whole or not at all
                return False
        self.unsent_input = b""
        return True

    def _receive(self, seconds: float) -> None:
        ready = dict(self._ready.poll(seconds * 1000))
        if self._stderr.fileno() in ready and self._read_stderr() == b"":
            self._ready.unregister(self._stderr)
        dead = self._reap() is not None  # its children can keep the pipe open after it has died
        output = self._stdout.read(LONGEST_LINE)
        if output:
            self.unread += output
        elif dead or output == b"":
            raise EOFError

    def _read_stderr(self) -> bytes | None:
        """Add waiting standard error to `stderr_tail`. Return it: None if none, b"" at its end."""
        words: bytes | None = self._stderr.read(_PIPE_SIZE)
        self.stderr_tail = (self.stderr_tail + (words or b""))[-STDERR_KEPT:]
        return words

    def _reap(self) -> int | None:
        """Reap every child that has ended. Return the bot's exit status, or None if it runs."""
        with suppress(ChildProcessError):  # no child is left
            while True:  # over every child, or adopted orphans would pile up as zombies
                pid, status = os.waitpid(-1, os.WNOHANG)
                if not pid:
                    break
                if pid == self._child.pid:
                    self._child.returncode = os.waitstatus_to_exitcode(status)
        return self._child.poll()


def _countdown(seconds: float) -> Iterator[float]:
    """Yield how long to wait next until the time is used up, and then raise TimeoutError.

    Time for which the arena was suspended, as by Ctrl-Z, does not count against the bot.
    """
    while seconds > 0:
        start = time.monotonic()
        yield min(seconds, _LONGEST_WAIT)
        if (waited := time.monotonic() - start) < _SUSPENDED:
            seconds -= waited
    yield 0  # one last look, for an answer that came during a brief suspension
    raise TimeoutError


class _Signalled(BaseException):
    """An exception that unwinds the run, so that it cleans up before a signal takes effect."""


@contextmanager
def cleanup_before_signals() -> Iterator[None]:
    """On SIGINT, TERM, HUP or QUIT, break off the block, let it clean up, then raise the signal."""
    caught: list[int] = []

    def unwind(number: int, _: object) -> None:
        caught.append(number)
        if len(caught) == 1:  # a second Ctrl-C must not cut the cleaning short
            raise _Signalled

    handled = [
        number for number in _ENDING_SIGNALS if signal.getsignal(number) is not signal.SIG_IGN
    ]
    before = {number: signal.signal(number, unwind) for number in handled}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def orphans_adopted() -> Iterator[Callable[[], None]]:
    """Kill, at the end of the block, every process started in it, even one whose parent has died.

    This catches a child that has left its bot's process group, as a daemon does. Only Linux can
    do it. Yield a function that kills them at once.
    """
    spared = _child_pids()

    def kill_all() -> None:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING_SIGNALS)
        try:
            while doomed := _child_pids() - spared:  # killing one makes its children ours
                spared.update(pid for pid in doomed if not _try_to_kill(pid))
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


def _child_pids() -> set[int]:
    children = set()
    for file in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):  # it has just ended
            _state, parent, *_ = (file / "stat").read_bytes().rpartition(b")")[2].split()
            if int(parent) == os.getpid():
                children.add(int(file.name))
    return children


def _try_to_kill(pid: int) -> bool:
    try:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
    except OSError:  # the process is not ours to kill, as when a bot has used sudo
        return False
    return True
