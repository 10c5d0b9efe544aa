"""Pegs, markers and charts, as styled text. No text here is ever read as markup."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.console import Console
from rich.style import Style
from rich.text import Text

from smartermind.game.match import Move
from smartermind.game.pegs import INITIALS, Pegs, unspell
from smartermind.game.rules import score
from smartermind.play.keypad import Click
from smartermind.render.board import markers_in_words
from smartermind.render.style import PAINTS

# All from the 256 colors, like the pegs. A board is light enough for black markers to show on it.
FAINT = Style(color="color(252)")
ACCENT = Style(color="color(220)", bold=True)
WARNING = Style(color="color(217)", bold=True)
GOOD = Style(color="color(120)", bold=True)
NOTE = Style(color="color(229)", italic=True)
LINE = Style(color="color(103)")
_BLACK = ("●", Style(color="color(16)"))
_WHITE = ("○", Style(color="color(231)", bold=True))
_CONSOLE = Console()  # Rich wraps text only with one, though it prints nothing.
_BARS = " ▏▎▍▌▋▊▉█"

WIDE = 76  # columns, from which there is room for a panel at the side
TINY, SMALL, LARGE = 1, 3, 5  # the columns that a peg takes


class Tile(NamedTuple):
    """A peg, or whatever stands in the place of one."""

    letter: str
    ink: int
    ground: int | None = None
    click: Click | None = None
    is_at_cursor: bool = False


HOLE, OPEN_HOLE, CURSOR = Tile("◌", 60, 103), Tile("◌", 252, 237), Tile("◌", 16, 231)


def peg(color: int, is_ruled_out: bool = False) -> Tile:
    """One that is ruled out is in lower case, so that it shows without color too."""
    if is_ruled_out:
        return Tile(INITIALS[color].lower(), 146)
    return Tile(INITIALS[color], *PAINTS[color])


def cover(letter: str) -> Tile:
    return Tile(letter, 252, 235)


@lru_cache(maxsize=256)  # Every key draws every row.
def row(tiles: tuple[Tile, ...], width: int = SMALL, is_tall: bool = False) -> list[Text]:
    """One line, or three if the pegs are tall and so can be round."""
    middle = Text(" ").join(_middle(tile, width) for tile in tiles)
    if not is_tall:
        return [middle]
    top, bottom = (Text(" ").join(_rim(tile, rim) for tile in tiles) for rim in (" ▄▄▄ ", " ▀▀▀ "))
    return [top, middle, bottom]


def _middle(tile: Tile, width: int) -> Text:
    face = f"[{tile.letter}]" if tile.is_at_cursor else f" {tile.letter} "
    ground = f" on color({tile.ground})" if tile.ground else ""
    drawn = Text.styled(tile.letter if width == TINY else face, f"bold color({tile.ink}){ground}")
    if width == LARGE:
        drawn = Text.assemble(_rim(tile, "▐"), drawn, _rim(tile, "▌"))
    return clickable(drawn, tile.click)


def _rim(tile: Tile, blocks: str) -> Text:
    drawn = Text.styled(blocks, f"color({tile.ground})") if tile.ground else Text(" " * len(blocks))
    return clickable(drawn, tile.click)


def pegs(colors: Pegs, width: int = SMALL) -> Text:
    return row(tuple(map(peg, colors)), width)[0]


def markers(move: Move, gap: str = " ") -> Text:
    none = len(move.guess) - move.black - move.white
    marks = [_BLACK] * move.black + [_WHITE] * move.white + [("·", LINE)] * none
    return Text(gap).join(Text.styled(*mark) for mark in marks)


def legend() -> Text:
    black, white = (
        (f" {mark} ", ink + Style(bgcolor="color(60)")) for mark, ink in (_BLACK, _WHITE)
    )
    return Text.assemble(black, " right place  ", white, " wrong place")


def how_markers_work() -> Text:
    code, guess = unspell("PRBG"), unspell("RGBY")
    move = Move(guess, *score(code, guess))
    return Text("\n\n").join(
        [
            Text("How markers work", "bold"),
            Text.assemble(("If the code is\n", FAINT), pegs(code)),
            Text.assemble(("then this guess earns\n", FAINT), pegs(guess), "  ", markers(move)),
            Text(f"{markers_in_words(move)} The markers do not say which."),
        ]
    )


def bar(share: float, width: int) -> Text:
    """It grows by eighths of a column, and shows for any share above 0."""
    full, eighths = divmod(max(round(8 * width * share), share > 0), 8)
    return Text.styled(_BARS[-1] * full + _BARS[eighths].strip(), "color(116)")


def chart(title: str, solves: Mapping[int, int]) -> Text:
    """How many boards took each number of moves."""
    tallest, lines = max(solves.values()), [Text(title, "bold")]
    for moves in range(min(solves), max(solves) + 1):
        times = solves.get(moves, 0)
        label = (f" {times:,}" if times else "", FAINT)
        lines.append(Text.assemble(f"{moves:2} ", bar(times / tallest, 16), label))
    return Text("\n").join(lines)


def clickable(text: Text, click: Click | None) -> Text:
    if click:
        text.apply_meta({"click": tuple(click)})
    return text


def wrapped(text: Text, width: int) -> list[Text]:
    return list(text.wrap(_CONSOLE, max(width, 1)))


def with_margins(text: Text, width: int) -> list[Text]:
    return [Text(" ") + line for line in wrapped(text, width - 2)]


def centered(lines: Iterable[Text], width: int) -> list[Text]:
    return [Text(" " * ((width - line.cell_len) // 2)) + line for line in lines]


def cut_to(line: Text, width: int) -> Text:
    line.truncate(width, overflow="ellipsis")
    return line
