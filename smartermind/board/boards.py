"""Laying out the boards and the palette, in whatever room the window has."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from smartermind.board import drawing, grid, rows
from smartermind.board.drawing import NOTE, centered, wrapped
from smartermind.board.pane import Pane
from smartermind.game.match import MAX_MOVES
from smartermind.play.games import ShownBoard
from smartermind.play.marking import Marking
from smartermind.play.sitting import Sitting
from smartermind.render.layout import count


class Boards(Vertical):
    def __init__(self, sitting: Sitting, marking: Marking) -> None:
        super().__init__()
        self.sitting, self.marking = sitting, marking
        self.scrolled_back = 0
        self.swaps = 0
        self.yours = Pane(self._paint_yours, id="yours")
        self.theirs = Pane(self._paint_theirs, id="theirs")
        self.aside = Pane(self._paint_aside, id="aside")

    def compose(self) -> ComposeResult:
        yield Horizontal(self.yours, self.theirs, self.aside, id="boards")
        yield Pane(self._paint_palette, id="palette")

    @property
    def fits_two(self) -> bool:
        return self.app.size.width >= 2 * (rows.width_of(self.sitting.position.settings) + 2)

    @property
    def panes_to_swap(self) -> list[Pane]:
        """Those that share one place: beside your board, or in a narrow window instead of it."""
        if self.sitting.is_secret:
            return [self.yours]
        theirs = [self.theirs] if len(self.sitting.position.sides) > 1 else []
        return [*theirs, self.aside] if self.fits_two else [self.yours, *theirs, self.aside]

    def swap(self) -> None:
        self.swaps += 1

    def scroll_back(self, moves: int) -> None:
        most = max(len(side.moves) for side in self.sitting.position.sides)
        self.scrolled_back = min(max(self.scrolled_back + moves, 0), most)
        self.aside.scroll_by(-moves)

    def show_the_row(self) -> None:
        self.scrolled_back = 0
        self.swaps = self.swaps if self.fits_two else 0

    def choose_panes(self) -> None:
        panes = self.panes_to_swap
        shown = self.aside if self.marking.cursor else panes[self.swaps % len(panes)]
        self.yours.display = self.fits_two or shown is self.yours
        self.theirs.display, self.aside.display = shown is self.theirs, shown is self.aside

    def _paint_yours(self, size: Size) -> list[Text]:
        """Your note stands in the board's empty rows, or else in its border."""
        sitting, (width, height) = self.sitting, size
        if sitting.is_secret:
            name = sitting.position.sides[0].name
            self.yours.label(Text("Your secret code" if name == "You" else f"{name}'s secret code"))
            return [Text()] * ((height - 1) // 2) + centered([rows.entry(sitting)], width)
        note = Text.styled(sitting.notes.text, NOTE)
        below = _with_margins(note, width)
        if not note or len(sitting.guesses) + 2 + len(below) > height:
            below = []
        self.yours.label(
            _title(sitting.position.sides[0]), self._legend() if below or not note else note
        )
        lines = rows.yours(sitting, size, self.scrolled_back)
        return lines[: height - len(below)] + below

    def _paint_theirs(self, size: Size) -> list[Text]:
        position = self.sitting.position
        self.theirs.label(_title(position.sides[-1]), self._legend())
        return rows.theirs(position.sides[-1], position.settings, size, self.scrolled_back)

    def _paint_aside(self, size: Size) -> list[Text]:
        """The grid, and today's scores. A newcomer to a puzzle is told of the markers instead."""
        position, notes, cursor = self.sitting.position, self.sitting.notes, self.marking.cursor
        if position.explains_markers and not (notes.marks or cursor):
            self.aside.label(Text())
            lines = _with_margins(drawing.how_markers_work(), size.width)
        else:
            self.aside.label(Text("Your grid"), Text("x or a click marks it"))
            margin = Text(" " * ((size.width - 4 * position.settings.pegs - 6) // 2))
            lines = [margin + line for line in grid.lines(position.settings, notes, cursor)]
        if cursor:
            self.aside.top = cursor.color + 3 - size.height
        scores = _with_margins(Text(position.scores), size.width)
        return [*lines, Text(), *scores] if position.scores else lines

    def _paint_palette(self, size: Size) -> list[Text]:
        palette = drawing.palette(self.sitting.position.settings, self.sitting.notes.ruled_out)
        line = palette if self._legend() else palette + "   " + drawing.legend()
        return centered([line], size.width)

    def _legend(self) -> Text:
        """It goes in a board's border, unless it fits beside the palette."""
        needed = 4 * self.sitting.position.settings.colors + len(drawing.legend()) + 4
        return Text() if self.app.size.width >= needed else drawing.legend()


def _with_margins(text: Text, width: int) -> list[Text]:
    return [Text(" ") + line for line in wrapped(text, width - 2)]


def _title(side: ShownBoard) -> Text:
    left = f" · {count(MAX_MOVES - len(side.moves), 'move')} left" if side.is_open else ""
    return Text.assemble(side.name, (left, "not bold color(248)"))
