"""The command in a real pseudo-terminal, and the screen that a person would see."""

import re
import termios
import time

import pexpect
import pyte

from tests.support import PROGRAM, environment

ALTERNATE_SCREEN, MOUSE, CURSOR, WRAPPING = 1049, 1000, 25, 7
_UNKNOWN_TO_PYTE = rb"\x1b\[([<>]\d*u|\?\d+\$p)"  # It would print a part of these.


class Terminal:
    def __init__(self, *args, program=PROGRAM, size=(24, 80), **env):
        self.screen = pyte.Screen(size[1], size[0])
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        env = environment(**{"TERM": "xterm-256color"} | env)
        self.child = pexpect.spawn(program, list(map(str, args)), env=env, dimensions=size)
        self.child.ptyproc.delayafterclose = 0.01

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def modes(self):
        """The private modes that differ from those of a new terminal."""
        last = {int(n): how == b"h" for n, how in re.findall(rb"\x1b\[\?(\d+)([hl])", self.raw)}
        return {mode for mode, is_on in last.items() if is_on != (mode in (CURSOR, WRAPPING))}

    @property
    def reads_lines(self):
        wanted = termios.ECHO | termios.ICANON | termios.ISIG
        return termios.tcgetattr(self.child.child_fd)[3] & wanted == wanted

    @property
    def printed_after(self):
        """What came after the alternate screen was left, without its escape sequences."""
        last = self.raw.decode().rpartition(f"\x1b[?{ALTERNATE_SCREEN}l")[2]
        return re.sub(r"\x1b\[[\d;?]*\w|\r", "", last).strip()

    def until(self, condition):
        give_up_at = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < give_up_at, self.text
            assert self._read() or condition(), self.text
        return self

    def shows(self, words):
        return self.until(lambda: words in self.text)

    def type(self, keys):
        self.child.send(keys)
        return self

    def click(self, words):
        """On the first character of the last place that shows these words."""
        self.shows(words)
        row, line = [found for found in enumerate(self.screen.display, 1) if words in found[1]][-1]
        place = f"\x1b[<0;{line.rindex(words) + 1};{row}"
        return self.type(f"{place}M{place}m")

    def stall(self):
        """Have the board draw far more than the terminal can hold, and read none of it."""
        for _ in range(60):
            self.child.send("?\r")

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def exit_status(self):
        self.until(lambda: not self._read())
        assert (self.modes, self.reads_lines) == (set(), True), "The terminal is not as it was."
        self.child.close()
        assert b"Traceback" not in self.raw
        return self.child.exitstatus

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, timeout=0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self.stream.feed(re.sub(_UNKNOWN_TO_PYTE, b"", data))
        return True
