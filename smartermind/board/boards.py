"""Laying out the boards, the grid and the palette, in whatever room the window has."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from smartermind.board import drawing, grid, rows
from smartermind.board.drawing import ACCENT, LARGE, NOTE, SMALL, SOFT, centered, indented, wrapped
from smartermind.board.pane import Pane
from smartermind.game.match import MAX_MOVES
from smartermind.play.games import ShownBoard
from smartermind.play.keypad import Click
from smartermind.play.sitting import Sitting
from smartermind.play.turns import Turns
from smartermind.render.layout import count

Painter = Callable[[Pane, Size], list[Text]]


class Boards(Vertical):
    """The middle of a game's screen: two panes for boards or the grid, above the palette."""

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
        return self.app.size.width >= 2 * rows.Layout(self.sitting.position.settings.pegs).width

    @property
    def to_swap(self) -> list[Painter]:
        """The views that the Swap key cycles through, beside your board or else in its place."""
        others: list[Painter] = [] if self.sitting.is_secret else [self._paint_grid]
        if len(self.sitting.position.sides) == 2:
            others.insert(0, self._paint_theirs)
        return others if self.fits_two and others else [self._paint_yours, *others]

    @property
    def _shown(self) -> list[Painter]:
        """The views to draw, from left to right. Two players at one keyboard keep their sides."""
        other = self.to_swap[self.sitting.swaps % len(self.to_swap)]
        other = self._paint_theirs if self.sitting.shows_code else other
        other = self._paint_grid if self.turns.current.marking.cursor else other
        if not self.fits_two or other == self._paint_yours:
            return [other]
        yours = self._paint_yours
        return [other, yours] if self.turns.is_on_the_right else [yours, other]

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
        self.right.display = len(self._shown) == 2

    @property
    def indent(self) -> int:
        """The column of the left board's first peg, or 1 if only one pane is shown."""
        margin = (self.left.size.width - self._layout.width) // 2
        return self.left.region.x + margin + rows.LABEL if self.right.display else 1

    @property
    def _most_rows(self) -> int:
        sides = self.sitting.position.sides
        most = max(len(self.sitting.guesses), *(len(side.moves) for side in sides))
        return min(most + 1, MAX_MOVES)

    @property
    def _layout(self) -> rows.Layout:
        return rows.layout_for(self.sitting.position.settings, self.left.size, self._most_rows)

    def _paint_yours(self, pane: Pane, size: Size) -> list[Text]:
        """Draw your board with your note, or only the covered row while you type your code."""
        sitting, side, layout = self.sitting, self.sitting.position.sides[0], self._layout
        if sitting.is_secret:
            row = drawing.row(rows.entry(sitting), LARGE, 3)
            whose = "Your" if side.name == "You" else f"{side.name}'s"
            title = drawing.heading(f"{whose} secret code", row[0].cell_len, ink=ACCENT)
            return centered([title, Text(), *row], size.width)
        note = Text.styled(sitting.notes.text, NOTE)
        below = [*wrapped(note, layout.width - rows.LABEL), Text()] if note else []
        if rows.HEAD + layout.pitch * self._most_rows + len(below) > size.height:
            below = []
        above = Size(size.width, size.height - len(below))
        remark = note if note and not below else _moves_left(side)
        ink = None if self.turns.current.marking.cursor else ACCENT
        lines = rows.board(
            side, rows.yours(sitting), layout, above, remark, ink, self.scrolled_back
        )
        lines += [Text()] * (above.height - len(lines))
        return lines + indented(below, (size.width - layout.width) // 2 + rows.LABEL)

    def _paint_theirs(self, pane: Pane, size: Size) -> list[Text]:
        side = self.sitting.position.theirs(self.sitting.shows_code)
        played, left = rows.played(side.moves), _moves_left(side)
        return rows.board(side, played, self._layout, size, left, None, self.scrolled_back)

    def _paint_grid(self, pane: Pane, size: Size) -> list[Text]:
        """Draw the grid and any scores. A newcomer sees a guide instead of an unused grid."""
        position, notes = self.sitting.position, self.sitting.notes
        cursor, width = self.turns.current.marking.cursor, min(size.width - 4, 34)
        lines = grid.lines(position.settings, notes, cursor, size)
        if position.explains_markers and not (notes.marks or cursor):
            lines = indented(drawing.how_markers_work(width), (size.width - width) // 2)
        if cursor:
            pane.top = cursor.color + 4 - size.height
        scores = indented(wrapped(Text(position.scores, SOFT), width), (size.width - width) // 2)
        return [*lines, Text(), *scores] if scores else lines

    def _paint_palette(self, size: Size) -> list[Text]:
        """Draw the colors to click, and the markers' legend if two panes are shown and it fits."""
        colors, ruled_out = self.sitting.position.settings.colors, self.sitting.notes.ruled_out
        tiles = tuple(
            drawing.peg(c, c in ruled_out)._replace(click=Click(color=c)) for c in range(colors)
        )
        is_large = self.right.display and self._layout.peg_width == LARGE
        [pegs], legend = drawing.row(tiles, LARGE if is_large else SMALL), drawing.legend()
        gap = size.width - 2 * self.indent + rows.LABEL - 1 - pegs.cell_len - legend.cell_len
        if gap < 1 or not self.right.display:
            return centered([pegs], size.width)
        return indented([Text.assemble(pegs, " " * gap, legend)], self.indent)


def _moves_left(side: ShownBoard) -> str:
    return f"{count(MAX_MOVES - len(side.moves), 'move')} left" if side.is_open else ""
