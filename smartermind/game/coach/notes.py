"""What a player has jotted down about a board. Nobody else sees it, and nothing is worked out."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple
from unicodedata import bidirectional, category

from smartermind.game.coach.clues import Deduction, Says


class Cell(NamedTuple):
    """A place in the notes' grid of colors by holes."""

    color: int
    hole: int | None = None
    """The hole, counted from 0, or None for the code as a whole."""


class Mark(StrEnum):
    OUT = "-"
    IN = "+"


_AFTER = {None: Mark.OUT, Mark.OUT: Mark.IN, Mark.IN: None}


class Notes(NamedTuple):
    marks: Mapping[Cell, Mark] = {}
    text: str = ""

    @property
    def ruled_out(self) -> frozenset[int]:
        marked_out = (cell for cell, mark in self.marks.items() if mark is Mark.OUT)
        return frozenset(color for color, hole in marked_out if hole is None)

    @property
    def fixed(self) -> dict[int, int]:
        """A map from each hole to the color that is marked IN there, if there is one."""
        marked_in = (cell for cell, mark in self.marks.items() if mark is Mark.IN)
        return {hole: color for color, hole in marked_in if hole is not None}

    def marked(self, cell: Cell, mark: Mark | None) -> "Notes":
        """Return the notes with a cell's mark set or removed, less any marks that contradict it.

        >>> notes = Notes().marked(Cell(0, 1), Mark.IN).marked(Cell(2, 1), Mark.IN)
        >>> notes.fixed, notes.marked(Cell(2), Mark.OUT).fixed
        ({1: 2}, {})
        """
        marks = {other: kept for other, kept in self.marks.items() if other != cell}
        if mark:
            marks = {c: m for c, m in marks.items() if not _contradict({cell: mark, c: m})}
            marks[cell] = mark
        return self._replace(marks=marks)

    def cycled(self, cell: Cell) -> "Notes":
        """Return the notes with a cell's mark moved on: to out, then in, then none."""
        return self.marked(cell, _AFTER[self.marks.get(cell)])

    def with_change(self, before: "Notes", after: "Notes") -> "Notes":
        """Return these notes with the edit from `before` to `after`. Clashing texts are joined.

        >>> Notes(text="red?").with_change(Notes(), Notes(text="no blue")).text
        'red? no blue'
        """
        notes = self
        for cell in before.marks.keys() | after.marks.keys():
            if before.marks.get(cell) != after.marks.get(cell):
                notes = notes.marked(cell, after.marks.get(cell))
        if after.text in (before.text, self.text):
            return notes
        both = f"{self.text} {after.text.removeprefix(before.text).strip()}".strip()
        return notes._replace(text=after.text if self.text == before.text else both)

    def with_facts(self, facts: Iterable[Deduction]) -> "Notes":
        notes = self
        for color, says, hole, _ in facts:
            mark = Mark.IN if says in (Says.AT, Says.PRESENT) else Mark.OUT
            notes = notes.marked(Cell(color, None if hole is None else hole - 1), mark)
        return notes


def is_text(character: str) -> bool:
    """Tell whether a note may have this character: no control, line break or direction change."""
    turns_the_line = bidirectional(character) in ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
    return category(character) not in ("Cc", "Cs", "Zl", "Zp") and not turns_the_line


def _contradict(two: Mapping[Cell, Mark]) -> bool:
    """Tell whether two marks clash: two colors in one hole, or a ruled-out color in a hole."""
    notes = Notes(two)
    in_holes = [cell for cell, mark in two.items() if mark is Mark.IN and cell.hole is not None]
    return len(notes.fixed) < len(in_holes) or not notes.ruled_out.isdisjoint(notes.fixed.values())
