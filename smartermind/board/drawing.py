"""Pegs, markers and charts, as styled text. No text here is ever read as markup.

Every shape is the background of its cells, so that a terminal's line spacing leaves no seams.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.console import Console
from rich.style import Style
from rich.text import Text

from smartermind.game.match import Move
from smartermind.game.pegs import INITIALS, unspell
from smartermind.game.rules import score
from smartermind.play.keypad import Click
from smartermind.render.board import markers_in_words
from smartermind.render.style import PAINTS

# Like the pegs, these are among the 256 colors that no terminal theme changes.
BOLD, SOFT, FAINT = Style(bold=True), Style(color="color(248)"), Style(color="color(240)")
ACCENT = Style(color="color(222)", bold=True)
GOOD, BAD = Style(color="color(114)"), Style(color="color(210)")
NOTE = Style(color="color(222)", italic=True)
SELECTED = Style(bgcolor="color(236)")
_TRAY = "color(248) on color(239)"
_BLACK, _WHITE = "color(231) on color(16)", "color(16) on color(231)"
_DOT = "color(242)"  # A black marker, on black.
_CONSOLE = Console()  # Rich wraps text only with one, though it prints nothing.

SMALL, LARGE, TRAY = 3, 5, 12  # the columns that a peg takes, and the markers of a move


class Tile(NamedTuple):
    """A peg, or whatever stands in the place of one."""

    letter: str
    ink: int
    ground: int
    click: Click | None = None
    is_at_cursor: bool = False


HOLE, OPEN_HOLE, CURSOR = Tile("·", 240, 235), Tile("·", 248, 238), Tile(" ", 222, 238)


def peg(color: int, is_ruled_out: bool = False) -> Tile:
    if is_ruled_out:
        return HOLE._replace(letter=INITIALS[color].lower(), ink=248)
    return Tile(INITIALS[color], *PAINTS[color])


def cover(letter: str) -> Tile:
    return OPEN_HOLE._replace(letter=letter)


@lru_cache(maxsize=256)  # Every key draws every row.
def row(tiles: tuple[Tile, ...], width: int = SMALL, height: int = 1) -> list[Text]:
    """Draw tiles side by side, with their letters on the middle line."""

    def draw(tile: Tile, has_letter: bool) -> Text:
        face = f"[{tile.letter}]" if tile.is_at_cursor else tile.letter
        style = f"bold color({tile.ink}) on color({tile.ground})"
        return clickable(Text.styled((face if has_letter else "").center(width), style), tile.click)

    return [Text(" ").join(draw(t, y == height // 2) for t in tiles) for y in range(height)]


def tray(move: Move | None = None, has_counts: bool = True) -> Text:
    """Draw a move's black and white counts on gray. Without `has_counts`, draw only backgrounds."""
    black, white = (move.black, move.white) if move else (0, 0)
    line = Text.styled(" ", _TRAY)
    for number, mark, style in [(black, "●", _BLACK), (white, "○", _WHITE)]:
        face = (f"{number} {mark}" if number else "·") if move and has_counts else ""
        line.append(face.center(LARGE), f"bold {style}" if number else _TRAY)
    line.highlight_words(["●"], _DOT)
    return line.append(" ", _TRAY)


def legend() -> Text:
    black, white = (" ● ", f"{_DOT} on color(16)"), (" ○ ", _WHITE)
    return Text.assemble(" ", black, " right place ", white, " wrong place ", style="on color(239)")


def heading(title: str, width: int, remark: str | Text = "", ink: Style | None = None) -> Text:
    """Draw a title, a rule and a remark on one line. `ink` colors the title and a heavy rule."""
    end = Text.assemble(" ", remark, style=SOFT) if remark else Text()
    rule = ("━" if ink else "─") * max(width - Text(title).cell_len - 1 - end.cell_len, 1)
    return cut_to(Text.assemble((title, BOLD + ink), " ", (rule, ink or FAINT), end), width)


def how_markers_work(width: int) -> list[Text]:
    code, guess = unspell("PRBG"), unspell("RGBY")
    move = Move(guess, *score(code, guess))
    shown, tried = (row(tuple(map(peg, pegs)))[0] for pegs in (code, guess))
    return [
        heading("How markers work", width),
        Text.assemble(shown, (" < the code", SOFT)),
        Text(),
        Text.assemble(tried, " ", tray(move)),
        Text(),
        *wrapped(Text(f"{markers_in_words(move)} They do not say which.", SOFT), width),
    ]


def banner(picture: Iterable[str], scale: int) -> list[Text]:
    """Draw each color's initial in `picture` as `scale` blocks, and all else as spaces."""
    paints = {
        letter: f"color({ground}) on color({ground})"
        for letter, (_, ground) in zip(INITIALS, PAINTS, strict=True)
    }
    return [
        Text.assemble(
            *(("█" * scale, paints[dot]) if dot in paints else " " * scale for dot in line)
        )
        for line in picture
    ]


def bar(share: float, width: int, label: str = "") -> Text:
    """Draw a bar over `share` (0 to 1) of `width`, at least one column, with `label` inside it."""
    length = max(round(width * share), 1)
    drawn = Text(label.ljust(length))
    drawn.stylize("on color(23)", 0, length)
    return drawn


def chart(title: str, solves: Mapping[int, int], width: int) -> list[Text]:
    """Draw a bar chart of `solves`, which maps a number of moves to a count of boards."""
    tallest, lines = max(solves.values()), [heading(title, width)]
    for moves in range(min(solves), max(solves) + 1):
        times = solves.get(moves, 0)
        drawn = bar(times / tallest, width - 9).append(f" {times:,}", SOFT) if times else ""
        lines.append(Text.assemble((f"{moves:2} ", SOFT), drawn))
    return lines


def as_ansi(text: Text) -> str:
    return "".join(
        style.render(part) if style else part for part, style, _ in text.render(_CONSOLE)
    )


def clickable(text: Text, click: Click | None) -> Text:
    if click:
        text.apply_meta({"click": tuple(click)})
    return text


def wrapped(text: Text, width: int) -> list[Text]:
    return list(text.wrap(_CONSOLE, max(width, 1))) if text else []


def indented(lines: Iterable[Text], columns: int) -> list[Text]:
    return [Text.assemble(" " * columns, line) for line in lines]


def centered(lines: Iterable[Text], width: int) -> list[Text]:
    return [Text.assemble(" " * ((width - line.cell_len) // 2), line) for line in lines]


def cut_to(line: Text, width: int) -> Text:
    line.truncate(width, overflow="ellipsis")
    return line
