"""Marking the grid of colors by holes. It is a mode, in which a color's key marks that color."""

from collections.abc import Callable, Iterator
from functools import partial

from smartermind.game import notation
from smartermind.game.coach.notes import Cell, Notes
from smartermind.play.keypad import Click, Key, Message
from smartermind.play.sitting import Sitting


class Marking:
    def __init__(self, sitting: Sitting, save: Callable[[Notes, Notes], object]) -> None:
        self.sitting, self._save = sitting, save
        self.cursor: Cell | None = None
        """The cell that is being marked. None while the keys fill the row."""
        self._changes: list[tuple[Notes, Notes]] = []
        """The notes before and after each change that can be undone."""

    def start(self) -> None:
        self.cursor = Cell(0)

    def stop(self) -> None:
        self.cursor = None

    def keys(self, cursor: Cell) -> Iterator[Key]:
        yield Key("escape", "Done", self.stop)
        yield Key(" ", "Mark", partial(self.mark, cursor))
        yield Key("f7", "Undo", self.undo)
        yield Key("f8", "Clear grid", partial(self.change, self.sitting.notes._replace(marks={})))
        yield from (Key(key, "", self.stop) for key in ("x", "enter"))
        yield Key("left", "", partial(self._move, cursor, 0, -1))
        yield Key("right", "", partial(self._move, cursor, 0, 1))
        yield Key("up", "", partial(self._move, cursor, -1, 0))
        yield Key("down", "", partial(self._move, cursor, 1, 0))

    def other(self, cursor: Cell, key: str | Click) -> None:
        """Cycle the mark of a typed or clicked color in this column. Other clicks end marking."""
        color = key.color if isinstance(key, Click) else notation.color_of(key)
        if color is not None and color < self.sitting.position.settings.colors:
            self.mark(Cell(color, cursor.hole))
        elif isinstance(key, Click):
            self.stop()

    def mark(self, cell: Cell) -> None:
        self.cursor = cell
        self.change(self.sitting.notes.cycled(cell))

    def change(self, notes: Notes) -> None:
        if notes != self.sitting.notes:
            self._changes.append((self.sitting.notes, notes))
            self._save(self.sitting.notes, notes)

    def advice(self, cursor: Cell) -> Message:
        where = "the code" if cursor.hole is None else f"hole {cursor.hole + 1}"
        return Message(
            f"Type a color once if it is not in {where}, and twice if it is. "
            "The arrows go to the holes."
        )

    def undo(self) -> None:
        if self._changes:
            before, after = self._changes.pop()
            self._save(after, before)

    def _move(self, cursor: Cell, down: int, right: int) -> None:
        pegs, colors, _ = self.sitting.position.settings
        columns = [None, *range(pegs)]
        hole = columns[(columns.index(cursor.hole) + right) % len(columns)]
        self.cursor = Cell((cursor.color + down) % colors, hole)
