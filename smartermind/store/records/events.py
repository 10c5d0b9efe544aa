"""The events of the whole table, read a page at a time with no lock in between."""

from collections.abc import Iterator

from smartermind.game.notation import LARGEST
from smartermind.game.views import Event
from smartermind.store.file import Row, Store
from smartermind.store.rows import PUBLIC_COLUMNS, read_fact

PAGE = 2000
COLUMNS = f"id, match_id, {PUBLIC_COLUMNS}"


def between(
    store: Store, after: int, last: int, match: int | None, player: str | None
) -> Iterator[Event]:
    """Yield undamaged events with after < id <= last, of one match or one player's if given."""
    # A page is a range of ids, so that a search that finds little cannot lock the file for long.
    where, values, page_size = "e.id > ? AND e.id <= ?", list[object](), PAGE
    if match is not None:
        where += " AND match_id = ?"
        values, page_size = [match], LARGEST
    if player is not None:
        where += " AND ? IN (challenger, opponent)"
        values.append(player)
    sql = (
        f"SELECT e.{COLUMNS}, league, round, challenger, {_move_count_sql('challenger')},"
        f" opponent, {_move_count_sql('opponent')}"
        f" FROM events e LEFT JOIN matches m ON m.id = match_id WHERE {where} ORDER BY e.id"
    )
    for start in range(after, last, page_size):
        for row in store.rows(sql, start, min(start + page_size, last), *values):
            league, round, first, firsts_moves, second, seconds_moves = row[-6:]
            if event := read_event(store, row[:-6]):
                if firsts_moves is not None:
                    event = event._replace(moves={first: firsts_moves, second: seconds_moves})
                yield event._replace(league=league, round=round)


def _move_count_sql(role: str) -> str:
    return (
        "CASE kind WHEN 'decided' THEN (SELECT count(*) FROM events earlier WHERE match_id = m.id"
        f" AND kind = 'guessed' AND player = {role} AND earlier.id < e.id) END"
    )


def read_event(store: Store, row: Row) -> Event | None:
    """Read an event from its COLUMNS, or return None if it is damaged."""
    number, match, *public = row
    with store.skipping_damage(), store.decoding(match):
        kind, at, player, _, move, board, _ = read_fact((*public, None, None))
        return Event(number, match, kind, at, player, move, board)
    return None


def last_id_ever(store: Store) -> int:
    """Return the highest event id ever given out, even if a restore has since removed it."""
    return store.value("SELECT seq FROM sqlite_sequence WHERE name = 'events'") or 0


def first_for_the_table(store: Store, since: int) -> int | None:
    """Return the lowest event id of results from `since` on and of open challenges, or None."""
    first: int | None = store.value(
        "SELECT min(id) FROM (SELECT id FROM events INDEXED BY results"
        "  WHERE kind = 'decided' AND at >= ? UNION ALL SELECT id FROM events"
        "  WHERE match_id IN"
        "  (SELECT id FROM matches WHERE opponent IS NULL AND state = 'pending'))",
        since,
    )
    return first


def of_match(store: Store, match: int) -> list[Event]:
    return list(between(store, 0, LARGEST, match, None))
