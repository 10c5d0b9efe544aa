"""Finding the numbers of matches. No search reads more rows because the table is large."""

from collections.abc import Iterator, Sequence
from typing import Literal

from smartermind.game.match import State
from smartermind.game.notation import LARGEST
from smartermind.game.settings import Settings
from smartermind.store.file import Store

PAGE = 26  # Two pages have the 50 matches of a list, and the one that shows that there are more.
DueColumn = Literal["due_at", "tick_at"]
_ROLES = ("challenger", "opponent")
_IS_RUNNING = "state IN ('pending', 'active')"


def of_player(
    store: Store,
    player: str,
    states: Sequence[State],
    with_open: bool = False,
    rival: str | None = None,
) -> Iterator[list[int]]:
    """Yield pages of a player's match numbers, newest first. `with_open` adds open challenges.

    Each branch of the query is one range of an index, already in order, so SQLite reads no more
    than a page however many matches the player has.
    """
    branches = [
        f"{role} = ?1 AND state = '{state}'" + ("" if rival is None else f" AND +{other} = ?2")
        for role, other in (_ROLES, _ROLES[::-1])
        for state in states
    ]
    if with_open:
        branches.append("opponent IS NULL AND state = 'pending'")
    union = " UNION ".join(f"SELECT id FROM matches WHERE {test} AND id < ?3" for test in branches)
    return _pages(store, union, player, rival)


def of_everyone(store: Store, with_ended: bool) -> Iterator[list[int]]:
    """Yield pages of the numbers of all running matches, or of all matches, newest first."""
    running = "" if with_ended else " INDEXED BY matches_running"
    test = "" if with_ended else " AND due_at IS NOT NULL"
    return _pages(store, f"SELECT id FROM matches{running} WHERE id < ?1{test}")


def most_urgent(store: Store, player: str, most: int) -> list[int]:
    """List the numbers of up to `most` of a player's running matches, soonest due first."""
    query = _in_either_role("id, due_at", _IS_RUNNING)
    return store.column(f"{query} ORDER BY due_at, id LIMIT ?2", player, most)


def changed_since(store: Store, player: str, event: int) -> list[int]:
    """List the numbers of a player's matches that have an event with an id above `event`."""
    return store.column(_in_either_role("id", "last_event > ?2"), player, event)


def last_finished(store: Store, player: str, most: int) -> list[int]:
    # A plus stops SQLite from using a column's index. Here the one on last_event is better.
    query = _in_either_role("id, last_event", "+state = 'finished'")
    return store.column(f"{query} ORDER BY last_event DESC LIMIT ?2", player, most)


def by_key(store: Store, challenger: str, key: bytes) -> int | None:
    """Find the match that the challenger made with this key, which makes a retry safe."""
    sql = "SELECT min(id) FROM matches INDEXED BY matches_key WHERE key = ? AND challenger = ?"
    number: int | None = store.value(sql, key, challenger)
    return number


def pending(
    store: Store, challenger: str, invited: str, settings: Settings, now: int
) -> int | None:
    """Find the oldest challenge from `challenger` to `invited`, of this size, not yet lapsed."""
    number: int | None = store.value(
        "SELECT min(id) FROM matches WHERE challenger = ? AND state = 'pending' AND invited = ?"
        " AND (pegs, colors, repeats) = (?, ?, ?) AND +due_at > ?",
        *(challenger, invited, *settings, now),
    )
    return number


def open_challenges_of(store: Store, challenger: str) -> list[int]:
    sql = "SELECT id FROM matches WHERE challenger = ? AND state = 'pending' AND invited IS NULL"
    return store.column(f"{sql} ORDER BY id DESC", challenger)


def plays_in(store: Store, player: str, number: int) -> bool:
    sql = "SELECT 1 FROM matches WHERE id = ? AND ? IN (challenger, opponent)"
    return store.has_row(sql, number, player)


def count_pending(store: Store, challenger: str, now: int) -> int:
    # The plus keeps SQLite from the index on due_at, which covers every player's running matches.
    sql = "SELECT count(*) FROM matches WHERE challenger = ? AND state = 'pending' AND +due_at > ?"
    return int(store.value(sql, challenger, now))


def due(store: Store, column: DueColumn, now: int) -> list[int]:
    """List the matches whose time in this column has come, earliest first."""
    sql = f"SELECT id FROM matches WHERE {column} <= ? ORDER BY {column}"
    return store.column(sql, now)


def due_of_player(store: Store, player: str, column: DueColumn, now: int) -> list[int]:
    query = _in_either_role("id", f"{_IS_RUNNING} AND +{column} <= ?2")
    return store.column(query, player, now)


def last_closed(store: Store, player: str, rival: str | None) -> int | None:
    """Find the match in which the player's board closed last, among their latest matches."""
    latest = _in_either_role("id, last_event", "ifnull(?2, ?1) IN (+challenger, +opponent)")
    number: int | None = store.value(
        "SELECT match_id FROM events WHERE kind = 'board_closed' AND player = ?1 AND match_id IN"
        f" (SELECT id FROM ({latest} ORDER BY last_event DESC LIMIT {PAGE})) ORDER BY id DESC",
        *(player, rival),
    )
    return number


def last_event(store: Store) -> int:
    return store.value("SELECT max(id) FROM events") or 0


def running_against(store: Store, player: str, rival: str) -> list[int]:
    query = _in_either_role("id", f"{_IS_RUNNING} AND ?2 IN (+challenger, +opponent)")
    return store.column(query, player, rival)


def in_pages(numbers: Sequence[int], size: int = PAGE) -> Iterator[Sequence[int]]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _in_either_role(columns: str, test: str) -> str:
    """Build a query over the matches of player ?1, with a branch for each role's indexes."""
    return " UNION ALL ".join(
        f"SELECT {columns} FROM matches WHERE {role} = ?1 AND {test}" for role in _ROLES
    )


def _pages(store: Store, query: str, *values: object) -> Iterator[list[int]]:
    """Yield a query's match numbers in pages, newest first. The query's last ? bounds the id."""
    below = LARGEST
    while page := store.column(f"{query} ORDER BY id DESC LIMIT {PAGE}", *values, below):
        yield page
        below = page[-1]
