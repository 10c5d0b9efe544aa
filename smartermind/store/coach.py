"""A player's notes on a match or a puzzle.

Colors that are out of the code have a column of their own, as initials. The other marks are words
such as R+ (red is in the code), G+2 (green is in hole 2) and B-1 (blue is not in hole 1).
"""

from smartermind.game.coach.notes import Cell, Mark, Notes
from smartermind.game.pegs import spell, unspell
from smartermind.game.puzzles.puzzle import PuzzleView
from smartermind.game.settings import PEGS
from smartermind.store import puzzles
from smartermind.store.file import Row, Store
from smartermind.store.rows import require


def notes_of_match(store: Store, name: str, match: int) -> Notes:
    sql = "SELECT ruled_out, marks, text FROM notes WHERE player = ? AND match_id = ?"
    with store.decoding(match):
        return next(map(_read, store.rows(sql, name, match)), Notes())


def save_match_notes(store: Store, name: str, match: int, notes: Notes) -> None:
    sql = "REPLACE INTO notes (ruled_out, marks, text, player, match_id) VALUES (?, ?, ?, ?, ?)"
    with store.write():
        store.rows(sql, *_as_row(notes), name, match)


def notes_of_puzzle(store: Store, view: PuzzleView) -> Notes:
    """Load a puzzle's notes. Daily notes go by date, since there is no board until a move."""
    if view.day:
        sql = "SELECT ruled_out, marks, text FROM daily_notes WHERE player = ? AND date = ?"
        rows = store.rows(sql, view.you, view.day.isoformat())
    else:
        rows = store.rows("SELECT ruled_out, marks, note FROM puzzles WHERE id = ?", view.id)
    with store.decoding(f"puzzle {view.id}"):
        return next(map(_read, rows), Notes())


def save_puzzle_notes(store: Store, view: PuzzleView, notes: Notes) -> None:
    with store.write():
        if view.id:
            puzzles.load(store, view.you, view.id)  # to refuse a board that is no longer theirs
        if view.day:
            sql = "REPLACE INTO daily_notes VALUES (?, ?, ?, ?, ?)"
            store.rows(sql, view.you, view.day.isoformat(), *_as_row(notes))
        else:
            sql = "UPDATE puzzles SET ruled_out = ?, marks = ?, note = ? WHERE id = ?"
            store.rows(sql, *_as_row(notes), view.id)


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
