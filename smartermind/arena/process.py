"""Trading lines with a process that may hang, flood its output, never read, or die."""

import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

from smartermind.game.notation import LONGEST

LONGEST_LINE = 4 * (LONGEST + 1)  # bytes: too long for a guess, in any alphabet
STDERR_KEPT = 2000  # bytes
_PIPE_SIZE = 65536
_GLANCE = 0.05  # seconds between checks that a silent process is still alive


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
        self.unsent = b""
        """Input for which the pipe has had no room."""
        self.unread = b""
        """Output that has not yet been taken as an answer."""
        self.stderr_tail = b""
        self.answers = 0

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a line, and give the next line of output, cut off if it is endless.

        Raises TimeoutError, or EOFError if no line can come any more.
        """
        deadline = time.monotonic() + seconds
        self.unsent = line
        while not self._send():
            time.sleep(0.001)
            self._read_stderr()
            self._time_left(deadline)
            if self._child.poll() is not None:
                raise EOFError
        while b"\n" not in self.unread and len(self.unread) < LONGEST_LINE:
            self._receive(min(self._time_left(deadline), _GLANCE))
        answer, _, self.unread = self.unread.partition(b"\n")
        self.answers += 1
        return answer[:LONGEST_LINE]

    def finish(self, seconds: float) -> int | None:
        """End its input and let it exit. Gives its exit status, or None if it takes longer."""
        deadline = time.monotonic() + seconds
        self._stdin.close()
        while self._child.poll() is None and time.monotonic() < deadline:
            self._read_stderr()
            time.sleep(0.001)
        return self._child.returncode

    def kill(self) -> None:
        """End it and its process group, and keep its last words."""
        with self._child:  # on the way out, this closes the pipes and waits
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._read_stderr()

    def _send(self) -> bool:
        with suppress(BrokenPipeError):  # it has stopped reading, but may have answered first
            if self._stdin.write(self.unsent) is None:  # a line is written whole or not at all
                return False
        self.unsent = b""
        return True

    def _receive(self, seconds: float) -> None:
        ready = dict(self._ready.poll(seconds * 1000))
        if self._stderr.fileno() in ready and self._read_stderr() == b"":
            self._ready.unregister(self._stderr)
        # Its children can hold the pipe open after it has died.
        dead = self._stdout.fileno() not in ready and self._child.poll() is not None
        output = self._stdout.read(LONGEST_LINE)
        if output:
            self.unread += output
        elif dead or output == b"":
            raise EOFError

    def _read_stderr(self) -> bytes | None:
        """None if nothing is there yet, and empty at the end."""
        words: bytes | None = self._stderr.read(_PIPE_SIZE)
        self.stderr_tail = (self.stderr_tail + (words or b""))[-STDERR_KEPT:]
        return words

    @staticmethod
    def _time_left(deadline: float) -> float:
        if (left := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return left
