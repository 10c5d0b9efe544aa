"""How text looks where it is read: its colors, its width, and the way a command is given."""

import re
import textwrap
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from smartermind.game.match import Move
from smartermind.game.pegs import INITIALS, NAMES, Pegs
from smartermind.game.settings import Settings
from smartermind.render import layout

# The colors of each peg's letter and background, from the 256 that no terminal theme changes. The
# backgrounds stay far apart for red-blind and green-blind eyes too, which a test measures.
_BLACK, _WHITE = 16, 231
PAINTS = (
    (_WHITE, 160),
    (_BLACK, 35),
    (_WHITE, 21),
    (_BLACK, 226),
    (_BLACK, 208),
    (_BLACK, 213),
    (_BLACK, 123),
    (_BLACK, 135),
    (_WHITE, 125),
    (_BLACK, 248),
)
# Markers have a gray background, since a black marker would not show on a dark terminal.
_MARKER_GROUND = 245
_MARKER_INKS = {"●": _BLACK, "○": _WHITE, "·": 240}
UNWRAPPED = 10_000  # the width for text that something else will wrap
_ESCAPE = re.compile(r"\x1b\[[\d;]*m")


class Style(NamedTuple):
    color: bool = False
    width: int = 80
    program: str | None = "smartermind"
    """The words that the reader types before each command, or None if they can type none."""
    local_time: bool = False
    dimmed: frozenset[int] = frozenset()
    """The peg colors that are ruled out, and so are drawn dim."""
    draws_markers: bool = False
    """Whether markers are drawn as symbols, with pegs spaced apart, rather than counted."""
    ascii_only: bool = False
    is_wrapped: bool = False
    """Whether the reader plays through a wrapper program, which can neither prompt nor wait."""

    def command(self, words: str) -> str:
        """Write the whole command that the reader would type for these words, in bold."""
        code = "CODE" if self.is_wrapped and words.startswith("setcode") else ""
        return self.bold(" ".join(filter(None, [self.program, words, code])))

    def offer(self, purpose: str, words: str) -> str:
        """Write "purpose: command" for these words, or "" if the reader can type no command."""
        return f"{purpose}: {self.command(words)}" if self.program is not None else ""

    def bold(self, text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m" if self.color else text

    def paint(self, peg: int, text: str) -> str:
        """Color text like a peg, if the style allows. A ruled-out color is dim and lowercase."""
        if peg in self.dimmed:  # in lower case too, so that it shows without color
            return f"\x1b[2m{text.lower()}\x1b[0m" if self.color else text.lower()
        letter, ground = PAINTS[peg]
        return f"\x1b[38;5;{letter};48;5;{ground}m{text}\x1b[0m" if self.color else text

    def pegs(self, pegs: Pegs, tight: bool = False) -> str:
        """Draw a row of pegs as letters, colored if the style allows. `tight` drops the padding."""
        margin = " " if self.color and not tight else ""
        gap = " " if self.draws_markers or not (self.color or tight) else ""
        return gap.join(self.paint(peg, margin + INITIALS[peg] + margin) for peg in pegs)

    def markers(self, move: Move) -> list[str]:
        """Return a move's markers as cells: black and white counts, or one cell of symbols."""
        if not self.draws_markers:
            return [str(move.black), str(move.white)]
        return [self._on_gray(("●" * move.black + "○" * move.white).ljust(len(move.guess), "·"))]

    @property
    def marker_heads(self) -> list[str]:
        return [""] if self.draws_markers else ["black", "white"]

    def legend(self) -> str:
        """Explain the marker symbols, on one line if it fits. Return "" if markers are counted."""
        if not self.draws_markers:
            return ""
        black = f"{self._on_gray('●')} right color, right place"
        white = f"{self._on_gray('○')} right color, wrong place"
        both = f"{black}   {white}"
        return both if len(uncolored(both)) <= self.width else layout.lines(black, white)

    def palette(self, settings: Settings) -> str:
        colors = enumerate(NAMES[: settings.colors])
        names = self.wrap(
            " ".join(f"({n})" if peg in self.dimmed else n.title() for peg, n in colors)
        )
        return re.sub("[A-Z]", lambda first: self.paint(INITIALS.index(first[0]), first[0]), names)

    def moment(self, at: int, form: str = "%a %d %b %H:%M") -> str:
        if self.local_time:
            return time.strftime(f"{form} %Z", time.localtime(at))
        return time.strftime(f"{form} UTC", time.gmtime(at))

    def wrap(self, text: str) -> str:
        return textwrap.fill(text, self.width, break_long_words=False, break_on_hyphens=False)

    def table(self, head: Iterable[str], rows: Iterable[Sequence[object]], align: str) -> str:
        return layout.columns([list(map(self.bold, head)), *rows], align)

    def _on_gray(self, markers: str) -> str:
        if not self.color:
            return markers
        inked = "".join(f"\x1b[38;5;{_MARKER_INKS[marker]}m{marker}" for marker in markers)
        return f"\x1b[48;5;{_MARKER_GROUND}m {inked} \x1b[0m"


def uncolored(text: str) -> str:
    return _ESCAPE.sub("", text)
