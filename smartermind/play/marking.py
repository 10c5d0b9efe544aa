"""The keys that mark the grid of colors by holes."""

from collections.abc import Callable, Iterator
from functools import partial

from smartermind.game import notation
from smartermind.game.notes import Cell, Mark, Notes
from smartermind.play.keypad import Click, Key, Message
from smartermind.play.sitting import Sitting


class Marking:
    def __init__(self, sitting: Sitting, save: Callable[[Notes], object]) -> None:
        self.sitting, self._save = sitting, save
        self.cursor: Cell | None = None
        """None while the keys fill the row."""

    def start(self) -> None:
        self.cursor = Cell(0)

    def stop(self) -> None:
        self.cursor = None

    def keys(self, cursor: Cell) -> Iterator[Key]:
        yield Key(" ", "Mark", partial(self.cycle, cursor))
        yield Key("escape", "Done", self.stop)
        yield from (Key(key, "", self.stop) for key in ("x", "enter", "backspace"))
        yield Key("left", "", partial(self._move, cursor, 0, -1))
        yield Key("right", "", partial(self._move, cursor, 0, 1))
        yield Key("up", "", partial(self._move, cursor, -1, 0))
        yield Key("down", "", partial(self._move, cursor, 1, 0))

    def pick_color(self, cursor: Cell, key: str | Click) -> None:
        """In a hole's column the color is marked there. Else it is ruled out, or brought back."""
        notes = self.sitting.notes
        color = key.color if isinstance(key, Click) else notation.color_of(key)
        if color is None or color >= self.sitting.position.settings.colors:
            return
        if cursor.hole is None:
            self.stop()
            self._save(notes.marked(Cell(color), None if color in notes.ruled_out else Mark.OUT))
        else:
            self.cursor = Cell(color, cursor.hole)
            self.cycle(self.cursor)

    def cycle(self, cell: Cell) -> None:
        self._save(self.sitting.notes.cycled(cell))

    def advice(self, cursor: Cell) -> Message:
        if cursor.hole is None:
            return Message("Type a color to rule it out. Or go to a hole with the arrows.")
        return Message(
            f"Type a color once if it is not in hole {cursor.hole + 1}, and twice if it is. "
            "A third time clears it."
        )

    def _move(self, cursor: Cell, down: int, right: int) -> None:
        pegs, colors, _ = self.sitting.position.settings
        columns = [None, *range(pegs)]
        hole = columns[(columns.index(cursor.hole) + right) % len(columns)]
        self.cursor = Cell((cursor.color + down) % colors, hole)
