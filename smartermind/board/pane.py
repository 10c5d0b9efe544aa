"""The one widget that draws: lines of text, of which only what changes is sent again."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

_BLANK = Text()


class Pane(Widget):
    """A rectangle of text. Its size never depends on its lines, so nothing moves by itself."""

    def __init__(self, paint: Callable[[Size], Sequence[Text]], id: str) -> None:
        """Make a pane that shows the lines that `paint` returns for its size. Extra ones scroll."""
        super().__init__(id=id)
        self.top = 0
        """The number of the first line in sight."""
        self.hidden_lines = 0
        self._paint = paint
        self._shown: dict[int, tuple[Text, Strip]] = {}

    def on_resize(self) -> None:
        self._shown.clear()
        self.redraw()

    def redraw(self) -> None:
        if not (self.display and self.size):
            return
        lines, (width, height) = self._paint(self.size), self.size
        self.hidden_lines = max(len(lines) - height, 0)
        self.top = min(max(self.top, 0), self.hidden_lines)
        for y in range(height):
            line = lines[self.top + y] if self.top + y < len(lines) else _BLANK
            before, old = self._shown.get(y, (None, None))
            if before is None or before != line or before.style != line.style:
                new = Strip(Text.assemble(line).render(self.app.console)).adjust_cell_length(width)
                self._shown[y] = line, new
                start, end = _difference(old, new) if old else (0, width)
                self.refresh(Region(start, y, max(end - start, 1), 1))

    def scroll_by(self, lines: int) -> None:
        self.top += lines

    def render_line(self, y: int) -> Strip:
        strip = self._shown[y][1] if y in self._shown else Strip.blank(self.size.width)
        return strip.apply_style(self.rich_style)


def _difference(old: Strip, new: Strip) -> tuple[int, int]:
    """Return the start and end columns of the part that differs between two lines."""

    def shared(first: list[Segment], second: list[Segment]) -> int:
        same = takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
        return sum(segment.cell_length for segment, _ in same)

    before, after = list(old), list(new)
    return shared(before, after), new.cell_length - shared(before[::-1], after[::-1])
