"""Laying out the boards and the palette, in whatever room the window has."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from smartermind.board import drawing, rows
from smartermind.board.drawing import NOTE, WIDE, centered, wrapped
from smartermind.board.pane import Pane
from smartermind.game.match import MAX_MOVES
from smartermind.play.games import ShownBoard
from smartermind.play.puzzle_game import PuzzleGame
from smartermind.play.sitting import Sitting
from smartermind.render.layout import count


class Boards(Vertical):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.scrolled_back = 0
        self.shows_theirs = False
        """In a window that has room for only one board."""
        self.yours = Pane(self._paint_yours, id="yours")
        self.theirs = Pane(self._paint_theirs, id="theirs")
        self.aside = Pane(self._paint_aside, id="aside")

    def compose(self) -> ComposeResult:
        yield Horizontal(self.yours, self.theirs, self.aside, id="boards")
        yield Pane(self._paint_palette, id="palette")

    @property
    def fits_two(self) -> bool:
        return self.app.size.width >= 2 * (rows.width_of(self.sitting.position.settings) + 2)

    def flip(self) -> None:
        self.shows_theirs = not self.shows_theirs

    def scroll_back(self, moves: int) -> None:
        most = max(len(side.moves) for side in self.sitting.position.sides)
        self.scrolled_back = min(max(self.scrolled_back + moves, 0), most)

    def show_the_row(self) -> None:
        self.scrolled_back, self.shows_theirs = 0, False

    def choose_panes(self) -> None:
        sides, is_secret = self.sitting.position.sides, self.sitting.is_secret
        has_rival = len(sides) > 1 and not is_secret
        self.theirs.display = has_rival and (self.fits_two or self.shows_theirs)
        self.yours.display = self.fits_two or not self.theirs.display
        is_puzzle = isinstance(self.sitting.game, PuzzleGame)
        self.aside.display = is_puzzle and self.app.size.width >= WIDE

    def _paint_yours(self, size: Size) -> list[Text]:
        """Your note stands in the board's empty rows, or else in its border."""
        sitting, (width, height) = self.sitting, size
        if sitting.is_secret:
            self.yours.label(Text("Your secret code"))
            return [Text()] * ((height - 1) // 2) + centered([rows.entry(sitting)], width)
        note = Text.styled(sitting.notes.text, NOTE)
        below = [Text(" ") + line for line in wrapped(note, width - 2)]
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
        return wrapped(Text(self.sitting.position.scores) or drawing.how_markers_work(), size.width)

    def _paint_palette(self, size: Size) -> list[Text]:
        palette = drawing.palette(self.sitting.position.settings, self.sitting.notes.ruled_out)
        line = palette if self._legend() else palette + "   " + drawing.legend()
        return centered([line], size.width)

    def _legend(self) -> Text:
        """It goes in a board's border, unless it fits beside the palette."""
        needed = 4 * self.sitting.position.settings.colors + len(drawing.legend()) + 4
        return Text() if self.app.size.width >= needed else drawing.legend()


def _title(side: ShownBoard) -> Text:
    left = f" · {count(MAX_MOVES - len(side.moves), 'move')} left" if side.is_open else ""
    return Text.assemble(side.name, (left, "not bold color(248)"))
