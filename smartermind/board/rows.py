"""A board as lines: the code under attack, a rule, and a row for each move."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Size

from smartermind.board import drawing
from smartermind.board.drawing import ACCENT, FAINT, LARGE, LINE, SMALL, TINY, Tile, clickable
from smartermind.game.match import MAX_MOVES, Move
from smartermind.game.settings import Settings
from smartermind.play.games import ShownBoard
from smartermind.play.keypad import Click
from smartermind.play.sitting import Sitting

LABEL = 4  # columns for a row's flag and number
LARGE_FROM = 22  # lines in a pane
FEWEST_ROWS, ROWS_AHEAD = 6, 2


class Scale(NamedTuple):
    peg: int
    marker_gap: str

    def width(self, settings: Settings) -> int:
        markers = settings.pegs + (settings.pegs - 1) * len(self.marker_gap)
        return LABEL + (self.peg + 1) * settings.pegs + markers


CRAMPED = Scale(SMALL, "")
_SCALES = (Scale(LARGE, " "), Scale(SMALL, " "), CRAMPED, Scale(TINY, " "), Scale(TINY, ""))


class Row(NamedTuple):
    tiles: tuple[Tile, ...]
    move: Move | None = None
    flag: Text | None = None
    aside: Text | None = None
    """What follows the markers."""
    is_current: bool = False
    click: Click | None = None


def scale_for(settings: Settings, size: Size) -> Scale:
    """The largest that fits."""
    scales = _SCALES if size.height >= LARGE_FROM else _SCALES[1:]
    return next((scale for scale in scales if scale.width(settings) <= size.width), scales[-1])


def played(moves: Sequence[Move], ruled_out: frozenset[int] = frozenset()) -> list[Row]:
    return [Row(tuple(drawing.peg(c, c in ruled_out) for c in move.guess), move) for move in moves]


def yours(sitting: Sitting) -> list[Row]:
    """With the guesses that are on their way, and the row that is being filled in."""
    rows = played(sitting.position.moves, sitting.notes.ruled_out)
    for number in sitting.broken_clues()[:1]:  # the one that the message names
        rows[number - 1] = rows[number - 1]._replace(flag=Text.styled("✗", drawing.WARNING))
    rows += (Row(tuple(map(drawing.peg, guess))) for guess in sitting.sent)
    if sitting.takes_pegs and len(rows) < MAX_MOVES:
        rows.append(Row(entry(sitting), is_current=True))
    return rows


def entry(sitting: Sitting) -> tuple[Tile, ...]:
    """The row that is being filled in. The pegs of a code are covered."""
    tiles = []
    for index, color in enumerate(sitting.entry.holes):
        is_at_cursor = index == sitting.entry.cursor
        if color is None:
            tile = drawing.CURSOR if is_at_cursor else drawing.OPEN_HOLE
        else:
            tile = drawing.cover("*") if sitting.is_secret else drawing.peg(color)
            tile = tile._replace(is_at_cursor=is_at_cursor)
        tiles.append(tile._replace(click=Click(hole=index)))
    return tuple(tiles)


def board(
    side: ShownBoard,
    settings: Settings,
    rows: Sequence[Row],
    size: Size,
    most_rows: int,
    scrolled_back: int = 0,
    aside: int = 0,
) -> list[Text]:
    """The code, and then the newest rows unless you scroll. An open board has a few empty ones.

    Rows are as far apart as `most_rows` of them allow, so two boards side by side stay level.
    `aside` is how many columns to keep free beside the markers.
    """
    scale = scale_for(settings, Size(size.width - aside, size.height))
    is_tall = scale.peg == LARGE and 3 * most_rows + 4 <= size.height
    is_spaced = not is_tall and 2 * most_rows + 1 <= size.height
    margin = max(size.width - aside - scale.width(settings), 0) // 2
    lines = [
        Text(" " * (margin + LABEL)) + line
        for line in drawing.row(_code(side, settings), scale.peg, is_tall)
    ]
    if lines[is_tall].cell_len + len(side.caption) < size.width:
        lines[is_tall] += Text.styled(f" {side.caption}", FAINT)
    lines.append(Text.styled(" " + "─" * (size.width - 2), LINE))

    free = size.height - len(lines)
    room = max(free // 3 if is_tall else (free + 1) // 2 if is_spaced else free, 1)
    first = max(len(rows) - room - scrolled_back, 0)
    wanted = min(max(len(rows) + ROWS_AHEAD, FEWEST_ROWS), MAX_MOVES) if side.is_open else 0
    rows = [*rows, *[Row((drawing.HOLE,) * settings.pegs)] * (wanted - len(rows))]
    for number, row in enumerate(rows[first : first + room], first + 1):
        lines += (Text(" " * margin) + line for line in _draw(number, row, scale, is_tall))
        lines += [Text()] * is_spaced
    return lines[: size.height]


def _draw(number: int, row: Row, scale: Scale, is_tall: bool) -> list[Text]:
    # A flag is on the left, since a line is sent from its start up to its last change.
    ink = ACCENT if row.is_current else FAINT if row.move else LINE
    drawn = drawing.row(row.tiles, scale.peg, is_tall)
    middle = Text.assemble(row.flag or " ", (f"{number:2} ", ink), drawn[is_tall])
    if row.move:
        middle += Text(" ") + drawing.markers(row.move, scale.marker_gap) + (row.aside or "")
    lines = [Text(" " * LABEL) + line for line in drawn]
    lines[is_tall] = middle
    return [clickable(line, row.click) for line in lines]


def _code(side: ShownBoard, settings: Settings) -> tuple[Tile, ...]:
    if side.code:
        return tuple(map(drawing.peg, side.code))
    return (drawing.cover(side.cover) if side.cover else drawing.HOLE,) * settings.pegs
