"""The grid of colors by holes, in which a player keeps what they have worked out."""

from rich.style import Style
from rich.text import Text

from smartermind.board.drawing import FAINT, GOOD, WARNING, clickable, peg
from smartermind.game.notes import Cell, Mark, Notes
from smartermind.game.settings import Settings
from smartermind.play.keypad import Click

_CURSOR = Style(bold=True, color="color(214)")


def lines(settings: Settings, notes: Notes, cursor: Cell | None) -> list[Text]:
    """A heading, and a line for each color."""
    holes = range(settings.pegs)
    found = [Text.styled(" " * 7 + "".join(f" {hole + 1}  " for hole in holes), FAINT)]
    for color in range(settings.colors):
        line = Text()
        for cell in [Cell(color), *(Cell(color, hole) for hole in holes)]:
            drawn = _color(notes, color) if cell.hole is None else _hole(notes, cell)
            if cell == cursor:
                drawn.plain = f"[{drawn.plain[1]}]{drawn.plain[3:]}"
                drawn.stylize_before(_CURSOR)
            line += clickable(drawn + " ", Click(cell=(cell.color, cell.hole)))
        found.append(line)
    return found


def _color(notes: Notes, color: int) -> Text:
    mark = notes.marks.get(Cell(color))
    sign = {None: ("   ", FAINT), Mark.IN: (" ✓ ", GOOD), Mark.OUT: (" ✗ ", WARNING)}[mark]
    return Text.assemble(peg(color, mark is Mark.OUT), sign)


def _hole(notes: Notes, cell: Cell) -> Text:
    mark = notes.marks.get(cell)
    if mark is Mark.IN:
        return peg(cell.color)
    if mark is Mark.OUT:
        return Text.assemble(" ", ("✗", WARNING), " ")
    return Text.assemble(" ", (" " if cell.color in notes.ruled_out else "·", FAINT), " ")
