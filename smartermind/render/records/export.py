"""Matches, boards and moves as flat rows, for CSV or JSON lines.

A spreadsheet takes no name for a formula, since each starts with a letter, digit or underscore.
"""

import re
from collections.abc import Iterator, Sequence

from smartermind.game.pegs import spell
from smartermind.game.views import Event, View
from smartermind.render import data

_SIDE_COLUMNS = [
    f"{role}_{column}"
    for role in ("challenger", "opponent")
    for column in ("board", "moves", "code")
]
MATCH_COLUMNS = [
    *("id", "state", "pegs", "colors", "repeats", "challenger", "opponent", "level"),
    *("league", "void"),
    *("created_at", "accepted_at", "finished_at", "winner", *_SIDE_COLUMNS),
]
MOVE_COLUMNS = ["match", "player", "move", "guess", "black", "white", "at"]
BOARD_COLUMNS = [
    *("match", "league", "round", "pegs", "colors", "repeats", "player", "opponent"),
    *("board", "moves", "result", "forfeit", "rated", "decided_at"),
]
_NAME_COLUMNS = ("challenger", "opponent", "winner", "player", "league")
_EXCEL_WOULD_CONVERT = re.compile(
    r"\d|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[.-]?\d"
)


def match_row(view: View) -> list[object]:
    row: list[object] = [
        *(view.id, view.state, *view.settings, view.challenger, view.opponent, view.level),
        *(view.league, view.void),
        *map(data.timestamp, (view.created_at, view.accepted_at, view.finished_at)),
        view.result and view.result.winner,
    ]
    for side in view.sides:
        row += [side.board, len(side.moves), side.code and spell(side.code)]
    return row if view.opponent else [*row, None, 0, None]


def board_rows(view: View) -> Iterator[list[object]]:
    """Yield a row of BOARD_COLUMNS for each player, once the match is accepted."""
    if view.accepted_at is None:
        return
    is_rated = not (view.strength or view.void or view.forfeits)
    for side, rival in (view.sides, view.sides[::-1]):
        outcomes = {side.name: "win", None: "draw", rival.name: "loss"}
        yield [
            *(view.id, view.league, view.round, *view.settings, side.name, rival.name),
            *(side.board, len(side.moves), view.result and outcomes[view.result.winner]),
            *(side.name in view.forfeits, is_rated, data.timestamp(view.decided_at)),
        ]


def move_row(number: int, event: Event) -> list[object]:
    assert event.move
    guess, black, white, at = event.move
    return [event.match, event.player, number, spell(guess), black, white, data.timestamp(at)]


def csv_cells(row: list[object]) -> list[object]:
    return [str(cell).lower() if isinstance(cell, bool) else cell for cell in row]


def excel_cells(columns: Sequence[str], row: list[object]) -> list[object]:
    """Prepare a row for Excel: times in its format, and names like 007 or may-1 kept as text."""
    cells = csv_cells(row)
    for index, (column, cell) in enumerate(zip(columns, row, strict=True)):
        if isinstance(cell, str) and column in _NAME_COLUMNS and _EXCEL_WOULD_CONVERT.match(cell):
            cells[index] = f'="{cell}"'
        elif isinstance(cell, str) and (column == "at" or column.endswith("_at")):
            cells[index] = cell.replace("T", " ").removesuffix("Z")
    return cells
