"""Laying out the boards, the grid and the palette, in whatever room the window has."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from smartermind.board import drawing, grid, rows
from smartermind.board.drawing import LARGE, NOTE, SMALL, centered, with_margins
from smartermind.board.pane import Pane
from smartermind.game.match import MAX_MOVES
from smartermind.play.games import ShownBoard
from smartermind.play.keypad import Click
from smartermind.play.sitting import Sitting
from smartermind.play.turns import Turns
from smartermind.render.layout import count

TALL = 34  # lines, from which a window has room for a large palette

Painter = Callable[[Pane, Size], list[Text]]


class Boards(Vertical):
    """Each of its two panes shows your board, the other's, or your grid."""

    def __init__(self, turns: Turns) -> None:
        super().__init__()
        self.turns, self.scrolled_back = turns, 0
        self.left = Pane(lambda size: self._shown[0](self.left, size), id="left")
        self.right = Pane(lambda size: self._shown[-1](self.right, size), id="right")
        self.palette = Pane(self._paint_palette, id="palette")

    @property
    def sitting(self) -> Sitting:
        return self.turns.current.sitting

    def compose(self) -> ComposeResult:
        yield Horizontal(self.left, self.right, id="boards")
        yield self.palette

    @property
    def fits_two(self) -> bool:
        return self.app.size.width >= 2 * (rows.CRAMPED.width(self.sitting.position.settings) + 2)

    @property
    def to_swap(self) -> list[Painter]:
        """What shares one place: beside your board, or in a narrow window instead of it."""
        others: list[Painter] = [self._paint_theirs] * (len(self.sitting.position.sides) - 1)
        others += [self._paint_grid] * (not self.sitting.is_secret)
        return others if self.fits_two and others else [self._paint_yours, *others]

    @property
    def _shown(self) -> list[Painter]:
        """From left to right. Two players at one keyboard each keep their side."""
        other = self.to_swap[self.sitting.swaps % len(self.to_swap)]
        other = self._paint_theirs if self.sitting.shows_code else other
        other = self._paint_grid if self.turns.current.marking.cursor else other
        if not self.fits_two or other == self._paint_yours:
            return [other]
        return (
            [other, self._paint_yours] if self.turns.is_on_the_right else [self._paint_yours, other]
        )

    def swap(self) -> None:
        self.sitting.swaps += 1
        self.sitting.shows_code = False

    def scroll_back(self, moves: int) -> None:
        self.scrolled_back = min(max(self.scrolled_back + moves, 0), self._most_rows)
        for pane in (self.left, self.right):
            pane.scroll_by(-moves)

    def show_the_row(self) -> None:
        self.scrolled_back = 0
        if not self.fits_two:
            self.sitting.swaps, self.sitting.shows_code = 0, False

    def choose_panes(self) -> None:
        """The pane that takes the keys stands out."""
        active = self._paint_grid if self.turns.current.marking.cursor else self._paint_yours
        self.right.display = len(self._shown) == 2
        self.left.set_class(self._shown[0] == active, "active")
        self.right.set_class(self._shown[-1] == active, "active")
        self.palette.set_class(self.app.size.height >= TALL, "tall")

    @property
    def _most_rows(self) -> int:
        sides = self.sitting.position.sides
        most = max(len(self.sitting.guesses), *(len(side.moves) for side in sides))
        return min(most + 1, MAX_MOVES)

    def _paint_yours(self, pane: Pane, size: Size) -> list[Text]:
        """Your note stands below the rows, or else in the border."""
        sitting, side = self.sitting, self.sitting.position.sides[0]
        if sitting.is_secret:
            whose = "Your" if side.name == "You" else f"{side.name}'s"
            pane.label(Text(f"{whose} secret code"))
            row = drawing.row(rows.entry(sitting), LARGE, is_tall=True)
            is_cramped = row[0].cell_len > size.width
            row = drawing.row(rows.entry(sitting)) if is_cramped else row
            return [Text()] * ((size.height - len(row)) // 2) + centered(row, size.width)
        note = Text.styled(sitting.notes.text, NOTE)
        below = with_margins(note, size.width) if note else []
        below = below if self._most_rows + 2 + len(below) <= size.height else []
        pane.label(_title(side, self.turns.are_two), self._legend() if below or not note else note)
        above = Size(size.width, size.height - len(below))
        lines = self._board(side, rows.yours(sitting), above)
        return lines + [Text()] * (above.height - len(lines)) + below

    def _paint_theirs(self, pane: Pane, size: Size) -> list[Text]:
        side = self.sitting.position.theirs(self.sitting.shows_code)
        pane.label(_title(side), self._legend())
        return self._board(side, rows.played(side.moves), size)

    def _board(self, side: ShownBoard, drawn: list[rows.Row], size: Size) -> list[Text]:
        settings = self.sitting.position.settings
        return rows.board(side, settings, drawn, size, self._most_rows, self.scrolled_back)

    def _paint_grid(self, pane: Pane, size: Size) -> list[Text]:
        """The grid, and today's scores. A newcomer to a puzzle is told of the markers instead."""
        position, notes = self.sitting.position, self.sitting.notes
        cursor = self.turns.current.marking.cursor
        if position.explains_markers and not (notes.marks or cursor):
            pane.label(Text())
            lines = [Text(), *with_margins(drawing.how_markers_work(), size.width)]
        else:
            title, how = ("Marking", "Esc ends it") if cursor else ("Your grid", "x marks it")
            pane.label(Text(title), Text(how))
            lines = grid.lines(position.settings, notes, cursor, size)
        if cursor:
            pane.top = cursor.color + 3 - size.height
        scores = with_margins(Text(position.scores), size.width)
        return [*lines, Text(), *scores] if position.scores else lines

    def _paint_palette(self, size: Size) -> list[Text]:
        colors, ruled_out = (
            range(self.sitting.position.settings.colors),
            self.sitting.notes.ruled_out,
        )
        tiles = tuple(drawing.peg(c, c in ruled_out)._replace(click=Click(color=c)) for c in colors)
        is_tall = size.height > 1 and size.width >= (LARGE + 1) * len(colors)
        lines = drawing.row(tiles, LARGE if is_tall else SMALL, is_tall)
        if not self._legend():
            beside = Text("   ") + drawing.legend()
            blank = Text(" " * len(beside))
            lines = [line + (beside if at == is_tall else blank) for at, line in enumerate(lines)]
        return centered(lines, size.width)

    def _legend(self) -> Text:
        """It goes in a board's border, unless it fits beside the palette."""
        peg = LARGE if self.app.size.height >= TALL else SMALL
        needed = (peg + 1) * self.sitting.position.settings.colors + len(drawing.legend()) + 4
        return Text() if self.app.size.width >= needed else drawing.legend()


def _title(side: ShownBoard, has_the_turn: bool = False) -> Text:
    left = f" · {count(MAX_MOVES - len(side.moves), 'move')} left" if side.is_open else ""
    name = (f" ▶ {side.name} ", "color(16) on color(220)") if has_the_turn else side.name
    return Text.assemble(name, (left, "not bold color(252)"))
