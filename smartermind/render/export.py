"""Matches and moves as flat rows, for CSV or JSON lines.

No cell can be taken for a formula: a name starts with a letter, a digit or an underscore.
"""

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


def move_row(number: int, event: Event) -> list[object]:
    assert event.move
    guess, black, white, at = event.move
    return [event.match, event.player, number, spell(guess), black, white, data.timestamp(at)]


def csv_cells(row: list[object]) -> list[object]:
    return [str(cell).lower() if isinstance(cell, bool) else cell for cell in row]
