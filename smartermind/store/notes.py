"""A player's notes on a match or a puzzle.

Colors that are out of the code have a column of their own, as initials. The other marks are words
such as R+ (red is in the code), G+2 (green is in hole 2) and B-1 (blue is not in hole 1).
"""

from smartermind.game.notes import Cell, Mark, Notes
from smartermind.game.pegs import spell, unspell
from smartermind.game.settings import PEGS
from smartermind.store import puzzles
from smartermind.store.file import Row, Store
from smartermind.store.rows import require


def of_match(store: Store, name: str, match: int) -> Notes:
    sql = "SELECT ruled_out, marks, text FROM notes WHERE player = ? AND match_id = ?"
    with store.decoding(match):
        return next(map(_read, store.rows(sql, name, match)), Notes())


def save_for_match(store: Store, name: str, match: int, notes: Notes) -> None:
    sql = "REPLACE INTO notes (ruled_out, marks, text, player, match_id) VALUES (?, ?, ?, ?, ?)"
    with store.write():
        store.rows(sql, *_as_row(notes), name, match)


def of_puzzle(store: Store, number: int) -> Notes:
    sql = "SELECT ruled_out, marks, note FROM puzzles WHERE id = ?"
    with store.decoding(f"puzzle {number}"):
        return next(map(_read, store.rows(sql, number)), Notes())


def save_for_puzzle(store: Store, name: str, number: int, notes: Notes) -> None:
    sql = "UPDATE puzzles SET ruled_out = ?, marks = ?, note = ? WHERE id = ?"
    with store.write():
        puzzles.load(store, name, number)  # It refuses a board that is no longer theirs.
        store.rows(sql, *_as_row(notes), number)


def _read(row: Row) -> Notes:
    ruled_out, words, text = (str(value or "") for value in row)
    marks = {Cell(color): Mark.OUT for color in unspell(ruled_out)}
    for word in words.split():
        [color], hole = unspell(word[0]), int(word[2:]) - 1 if word[2:] else None
        require(hole in (None, *range(PEGS[-1])))
        marks[Cell(color, hole)] = Mark(word[1:2])
    return Notes(marks, text)


def _as_row(notes: Notes) -> Row:
    words = [
        f"{spell((color,))}{mark}{'' if hole is None else hole + 1}"
        for (color, hole), mark in notes.marks.items()
        if hole is not None or mark is Mark.IN
    ]
    return spell(tuple(sorted(notes.ruled_out))), " ".join(words), notes.text
