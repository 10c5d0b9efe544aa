"""A board as lines: a heading, the code under attack, and a row for each move."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual.geometry import Size

from smartermind.board import drawing
from smartermind.board.drawing import ACCENT, BAD, FAINT, LARGE, SMALL, SOFT, TRAY, Tile
from smartermind.game.match import MAX_MOVES, Move
from smartermind.game.settings import Settings
from smartermind.play.games import ShownBoard
from smartermind.play.keypad import Click
from smartermind.play.sitting import Sitting

LABEL = 3  # columns for a row's number and flag
HEAD = 3  # lines above the first row: the heading, the code and a gap
WIDE_PANE = 48  # columns, from which pegs may be large


class Row(NamedTuple):
    tiles: tuple[Tile, ...]
    move: Move | None = None
    flag: Text | None = None
    aside: Sequence[Text] = ()
    """The texts beside the markers: one below the other in a tall row, or else on one line."""
    is_current: bool = False
    click: Click | None = None


class Layout(NamedTuple):
    """The sizes in a board. Two boards side by side share them, and so stay level."""

    pegs: int
    peg_width: int = SMALL
    pitch: int = 1
    """The lines from one row to the next: 3 and a gap, 1 and a gap, or just 1."""

    @property
    def width(self) -> int:
        return LABEL + (self.peg_width + 1) * self.pegs + TRAY


def layout_for(settings: Settings, size: Size, most_rows: int) -> Layout:
    """Choose the pegs' width from the pane's, and the tallest rows of which `most_rows` fit."""
    is_large = size.width >= max(Layout(settings.pegs, LARGE).width, WIDE_PANE)
    pitches = (4, 2) if is_large else (2,)
    pitch = next((pitch for pitch in pitches if HEAD + pitch * most_rows <= size.height), 1)
    return Layout(settings.pegs, LARGE if is_large else SMALL, pitch)


def played(moves: Sequence[Move], ruled_out: frozenset[int] = frozenset()) -> list[Row]:
    return [Row(tuple(drawing.peg(c, c in ruled_out) for c in move.guess), move) for move in moves]


def yours(sitting: Sitting) -> list[Row]:
    """List your rows: played moves, guesses not yet saved, and the row that is being filled in."""
    rows = played(sitting.position.moves, sitting.notes.ruled_out)
    if broken := sitting.broken_clues():  # The message names the first of them.
        rows[broken[0] - 1] = rows[broken[0] - 1]._replace(flag=Text.styled("✗", BAD))
    rows += (Row(tuple(map(drawing.peg, guess))) for guess in sitting.sent)
    if sitting.takes_pegs and len(rows) < MAX_MOVES:
        rows.append(Row(entry(sitting), is_current=True))
    return rows


def entry(sitting: Sitting) -> tuple[Tile, ...]:
    """Make the tiles of the row that is being filled in. A secret code shows as stars."""
    tiles = []
    for index, color in enumerate(sitting.entry.holes):
        is_at_cursor = index == sitting.entry.cursor
        if color is None:
            tile = drawing.CURSOR if is_at_cursor else drawing.OPEN_HOLE
        else:
            tile = drawing.cover("*") if sitting.is_secret else drawing.peg(color)
        tiles.append(tile._replace(click=Click(hole=index), is_at_cursor=is_at_cursor))
    return tuple(tiles)


def board(
    side: ShownBoard,
    rows: Sequence[Row],
    layout: Layout,
    size: Size,
    remark: str | Text,
    ink: Style | None = None,
    scrolled_back: int = 0,
    aside: int = 0,
) -> list[Text]:
    """Draw a heading, the code, and the newest rows that fit, or those `scrolled_back` earlier.

    An open board is filled up with empty rows. `remark` and `ink` go to `drawing.heading`, and
    `aside` is the number of columns to keep to the right of the markers.
    """
    width = layout.width + aside
    hidden = (drawing.cover(side.cover) if side.cover else drawing.HOLE,) * layout.pegs
    [code] = drawing.row(
        tuple(map(drawing.peg, side.code)) if side.code else hidden, layout.peg_width
    )
    arrow = "< " if len(side.caption) < TRAY + aside - 1 else ""
    caption = drawing.cut_to(Text.styled(f" {arrow}{side.caption}", SOFT), TRAY + aside + 1)
    lines = drawing.indented(
        [drawing.heading(side.name, width - LABEL, remark, ink), code + caption], LABEL
    )
    gap = Text.assemble(" " * (layout.width - TRAY), drawing.tray())
    lines.append(gap if side.moves else Text())

    room = max((size.height - HEAD) // layout.pitch, 1)
    first = max(len(rows) - room - scrolled_back, 0)
    wanted = min(room if layout.pitch > 1 else room - 1, MAX_MOVES) if side.is_open else 0
    holes = [Row((drawing.HOLE,) * layout.pegs)] * (wanted - len(rows))
    for number, row in enumerate([*rows, *holes][first : first + room], first + 1):
        lines += _draw(number, row, layout)
        if layout.pitch > 1:
            lines.append(gap if row.move else Text())
    below = HEAD + len(side.moves) - first
    if layout.pitch == 1 and HEAD < below < len(lines):  # The tray ends in a margin.
        lines[below] += Text(" ") + drawing.tray()
    return drawing.indented(lines[: size.height], (size.width - width) // 2)


def _draw(number: int, row: Row, layout: Layout) -> list[Text]:
    # A flag is on the left, since a line is sent from its start up to its last change.
    ink = ACCENT if row.is_current else SOFT if row.move else FAINT
    if row.is_current and row.move:  # It is the selected move of a review.
        ink += Style(reverse=True)
    label = Text.assemble((f"{number:2}", ink), row.flag or " ")
    height, lines = max(layout.pitch - 1, 1), []
    asides = dict(enumerate(row.aside, 1)) if height > 1 else {0: Text().join(row.aside)}
    for y, pegs in enumerate(drawing.row(row.tiles, layout.peg_width, height)):
        is_middle = y == height // 2
        line = Text.assemble(label if is_middle else " " * LABEL, pegs)
        if row.move:
            line += Text.assemble(" ", drawing.tray(row.move, is_middle))
        lines.append(drawing.clickable(line + asides.get(y, ""), row.click))
    return lines
