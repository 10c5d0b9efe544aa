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

# Each peg's letter and ground, from the 256 colors that no terminal theme changes. The grounds stay
# far apart for red-blind and green-blind eyes too, which a test measures.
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
# Markers have a gray ground of their own: on a dark terminal's, a black one would not show.
_MARKER_GROUND = 245
_MARKER_INKS = {"●": _BLACK, "○": _WHITE, "·": 240}
UNWRAPPED = 10_000  # columns: for text that something else will wrap
_ESCAPE = re.compile(r"\x1b\[[\d;]*m")


class Style(NamedTuple):
    color: bool = False
    width: int = 80
    program: str | None = "smartermind"
    """What the reader types before a command's own words. None if they can type no command."""
    local_time: bool = False
    dimmed: frozenset[int] = frozenset()
    """Colors that are ruled out."""
    draws_markers: bool = False
    """Markers are drawn and pegs stand apart. Otherwise markers are counted, in two columns."""
    ascii_only: bool = False
    is_wrapped: bool = False
    """The reader plays through a wrapper, which can neither prompt them nor wait for them."""

    def command(self, words: str) -> str:
        code = "CODE" if self.is_wrapped and words.startswith("setcode") else ""
        return self.bold(" ".join(filter(None, [self.program, words, code])))

    def offer(self, purpose: str, words: str) -> str:
        """A command and what it is for, unless the reader has no shell to type it in."""
        return f"{purpose}: {self.command(words)}" if self.program is not None else ""

    def bold(self, text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m" if self.color else text

    def paint(self, peg: int, text: str) -> str:
        if peg in self.dimmed:  # in lower case too, so that it shows without color
            return f"\x1b[2m{text.lower()}\x1b[0m" if self.color else text.lower()
        letter, ground = PAINTS[peg]
        return f"\x1b[38;5;{letter};48;5;{ground}m{text}\x1b[0m" if self.color else text

    def pegs(self, pegs: Pegs, tight: bool = False) -> str:
        """Draw a row of pegs. Each carries its letter, so that color is never needed."""
        if tight:
            gap = " " if self.draws_markers else ""
            return gap.join(self.paint(peg, INITIALS[peg]) for peg in pegs)
        return self._row(self.paint(peg, self._hole(INITIALS[peg])) for peg in pegs)

    def markers(self, move: Move) -> list[str]:
        """What a move earned, as the cells under `marker_heads`."""
        if not self.draws_markers:
            return [str(move.black), str(move.white)]
        return [self._on_ground(("●" * move.black + "○" * move.white).ljust(len(move.guess), "·"))]

    @property
    def marker_heads(self) -> list[str]:
        return [""] if self.draws_markers else ["black", "white"]

    @property
    def marker_alignment(self) -> str:
        return "l" if self.draws_markers else "cc"

    def legend(self) -> str:
        """What drawn markers mean, on one line where it fits."""
        if not self.draws_markers:
            return ""
        black = f"{self._on_ground('●')} right color, right place"
        white = f"{self._on_ground('○')} right color, wrong place"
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
        """Columns under a bold heading."""
        return layout.columns([list(map(self.bold, head)), *rows], align)

    def _hole(self, letter: str) -> str:
        return f" {letter} " if self.color else letter

    def _row(self, holes: Iterable[str]) -> str:
        return (" " if self.draws_markers or not self.color else "").join(holes)

    def _on_ground(self, markers: str) -> str:
        if not self.color:
            return markers
        inked = "".join(f"\x1b[38;5;{_MARKER_INKS[marker]}m{marker}" for marker in markers)
        return f"\x1b[48;5;{_MARKER_GROUND}m {inked} \x1b[0m"


def uncolored(text: str) -> str:
    return _ESCAPE.sub("", text)
