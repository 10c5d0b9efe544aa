"""Reading all matches and moves, oldest first, a page at a time with no lock in between."""

from collections.abc import Iterator

from smartermind.game.views import Event
from smartermind.store.file import Row, Store
from smartermind.store.records import events

PAGE = 500

_MOVE_NUMBER = (
    "(SELECT count(*) FROM events earlier WHERE earlier.match_id = events.match_id"
    " AND earlier.kind = 'guessed' AND earlier.player = events.player AND earlier.id <= events.id)"
)


def match_numbers(store: Store) -> Iterator[list[int]]:
    return ([number for (number,) in page] for page in _pages(store, "matches", "id", "1"))


def moves(store: Store) -> Iterator[tuple[int, Event]]:
    """Yield (move number on its board, event) for the moves of all matches, in order of play."""
    for page in _pages(store, "events", f"{events.COLUMNS}, {_MOVE_NUMBER}", "kind = 'guessed'"):
        for row in page:
            if event := events.read_event(store, row[:-1]):
                yield row[-1], event


def _pages(store: Store, name: str, columns: str, where: str) -> Iterator[list[Row]]:
    after = 0
    while True:
        with store.utils() as db:
            found = db.table(name).rows_where(
                f"id > ? AND {where}", [after], order_by="id", select=columns, limit=PAGE
            )
            page = [tuple(row.values()) for row in found]
        if not page:
            return
        yield page
        after = page[-1][0]
