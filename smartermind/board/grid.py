"""The grid of colors by holes, in which a player keeps what they have worked out."""

from rich.text import Text
from textual.geometry import Size

from smartermind.board import drawing
from smartermind.board.drawing import LARGE, SMALL, Tile
from smartermind.game.coach.notes import Cell, Mark, Notes
from smartermind.game.settings import Settings
from smartermind.play.keypad import Click

_BLANK, _OUT, _IN = Tile("·", 146), Tile("✗", 217), Tile("✓", 120)


def lines(settings: Settings, notes: Notes, cursor: Cell | None, size: Size) -> list[Text]:
    """A heading, and a row for each color: its peg, a cell for the whole code and one per hole."""
    pegs, colors, _ = settings
    is_tall = size.height > 3 * colors + 4 and size.width >= (LARGE + 1) * (pegs + 2)
    width = LARGE if is_tall else SMALL
    heads = ["", "in?", *map(str, range(1, pegs + 1))]
    found = [Text.styled(" ".join(head.center(width) for head in heads), drawing.FAINT)]
    for color in range(colors):
        name = drawing.peg(color, color in notes.ruled_out)._replace(
            click=Click(cell=(color, None))
        )
        cells = (Cell(color, hole) for hole in (None, *range(pegs)))
        tiles = (name, *(_tile(notes, cell, cell == cursor) for cell in cells))
        found += [Text()] * (not is_tall and size.height > 2 * colors)
        found += drawing.row(tiles, width, is_tall)
    return drawing.centered(found, size.width)


def _tile(notes: Notes, cell: Cell, is_at_cursor: bool) -> Tile:
    tile = {None: _BLANK, Mark.OUT: _OUT, Mark.IN: _IN}[notes.marks.get(cell)]
    if tile is _IN and cell.hole is not None:
        tile = drawing.peg(cell.color)
    elif is_at_cursor:
        tile = drawing.CURSOR._replace(letter=tile.letter)
    return tile._replace(click=Click(cell=(cell.color, cell.hole)), is_at_cursor=is_at_cursor)
