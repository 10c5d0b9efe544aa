"""The grid of colors by holes, in which a player keeps what they have worked out."""

from rich.text import Text
from textual.geometry import Size

from smartermind.board import drawing
from smartermind.board.drawing import ACCENT, HOLE, LARGE, SMALL, SOFT, Tile
from smartermind.board.rows import WIDE_PANE
from smartermind.game.coach.notes import Cell, Mark, Notes
from smartermind.game.settings import Settings
from smartermind.play.keypad import Click

_TILES = {None: HOLE, Mark.OUT: Tile("✗", 210, 235), Mark.IN: Tile("✓", 114, 235)}


def lines(settings: Settings, notes: Notes, cursor: Cell | None, size: Size) -> list[Text]:
    """Draw a row for each color: its peg, a cell for the whole code, and a cell for each hole."""
    pegs, colors, _ = settings
    width = LARGE if size.width >= WIDE_PANE else SMALL
    heads = " ".join(head.center(width) for head in ["", "in?", *map(str, range(1, pegs + 1))])
    title, how = ("Marking", "Esc ends it") if cursor else ("Your grid", "x marks it")
    found = [drawing.heading(title, len(heads), how, cursor and ACCENT), Text.styled(heads, SOFT)]
    gap = [Text()] if size.height > 2 * colors + 1 else []
    for color in range(colors):
        click = Click(cell=(color, None))
        name = drawing.peg(color, color in notes.ruled_out)._replace(click=click)
        cells = (Cell(color, hole) for hole in (None, *range(pegs)))
        found += gap
        found += drawing.row((name, *(_tile(notes, cell, cell == cursor) for cell in cells)), width)
    return drawing.centered(found, size.width)


def _tile(notes: Notes, cell: Cell, is_at_cursor: bool) -> Tile:
    mark = notes.marks.get(cell)
    tile = drawing.CURSOR._replace(letter=_TILES[mark].letter) if is_at_cursor else _TILES[mark]
    if mark is Mark.IN and cell.hole is not None:
        tile = drawing.peg(cell.color)
    return tile._replace(click=Click(cell=(cell.color, cell.hole)), is_at_cursor=is_at_cursor)
