"""Finding the numbers of matches. No search reads more rows because the table is large."""

from collections.abc import Iterator, Sequence
from typing import Literal

from smartermind.game.match import Match, State
from smartermind.game.names import is_name
from smartermind.game.notation import LARGEST
from smartermind.game.settings import Settings
from smartermind.game.views import OpenLeague
from smartermind.store.file import Store

PAGE = 26  # Two pages hold the 50 matches of a list, and the one that shows that there are more.
_ROLES = ("challenger", "opponent")
_IS_RUNNING = "state IN ('pending', 'active')"


def of_player(
    store: Store,
    player: str,
    states: Sequence[State],
    with_open: bool = False,
    rival: str | None = None,
) -> Iterator[list[int]]:
    """Pages of the numbers of a player's matches, and if asked of open challenges, newest first.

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
    """Pages of the numbers of all running matches, or of all matches, newest first."""
    running = "" if with_ended else " INDEXED BY matches_running"
    test = "" if with_ended else " AND due_at IS NOT NULL"
    return _pages(store, f"SELECT id FROM matches{running} WHERE id < ?1{test}")


def most_urgent(store: Store, player: str, most: int) -> list[int]:
    """A player's running matches, with the one that is due first at the start."""
    query = _in_either_role("id, due_at", _IS_RUNNING)
    return _numbers(store, f"{query} ORDER BY due_at, id LIMIT ?2", player, most)


def changed_since(store: Store, player: str, event: int) -> list[int]:
    """A player's matches that have an event after this one."""
    return _numbers(store, _in_either_role("id", "last_event > ?2"), player, event)


def last_finished(store: Store, player: str, most: int) -> list[int]:
    # A plus stops SQLite from using a column's index. Here the one on last_event is better.
    query = _in_either_role("id, last_event", "+state = 'finished'")
    return _numbers(store, f"{query} ORDER BY last_event DESC LIMIT ?2", player, most)


def by_key(store: Store, challenger: str, key: bytes) -> int | None:
    sql = "SELECT min(id) FROM matches INDEXED BY matches_key WHERE key = ? AND challenger = ?"
    number: int | None = store.value(sql, key, challenger)
    return number


def pending(
    store: Store, challenger: str, invited: str, settings: Settings, now: int
) -> int | None:
    """The oldest challenge of this kind that has not lapsed."""
    number: int | None = store.value(
        "SELECT min(id) FROM matches WHERE challenger = ? AND state = 'pending' AND invited = ?"
        " AND (pegs, colors, repeats) = (?, ?, ?) AND +due_at > ?",
        *(challenger, invited, *settings, now),
    )
    return number


def open_challenges_of(store: Store, challenger: str) -> list[int]:
    sql = "SELECT id FROM matches WHERE challenger = ? AND state = 'pending' AND invited IS NULL"
    return _numbers(store, f"{sql} ORDER BY id DESC", challenger)


def plays_in(store: Store, player: str, number: int) -> bool:
    sql = "SELECT 1 FROM matches WHERE id = ? AND ? IN (challenger, opponent)"
    return bool(store.value(sql, number, player))


def count_pending(store: Store, challenger: str, now: int) -> int:
    # The plus keeps SQLite from the index on due_at, which covers every player's running matches.
    sql = "SELECT count(*) FROM matches WHERE challenger = ? AND state = 'pending' AND +due_at > ?"
    return int(store.value(sql, challenger, now))


def due(store: Store, column: Literal["due_at", "tick_at"], now: int) -> list[int]:
    sql = f"SELECT id FROM matches WHERE {column} <= ? ORDER BY {column}"
    return _numbers(store, sql, now)


def due_of_player(store: Store, player: str, now: int) -> list[int]:
    return _numbers(store, _in_either_role("id", f"{_IS_RUNNING} AND +due_at <= ?2"), player, now)


def due_in_league(store: Store, league: str, now: int) -> list[int]:
    sql = "SELECT id FROM matches INDEXED BY matches_due WHERE due_at <= ? AND league = ?"
    return _numbers(store, sql, now, league)


def running_in_league(store: Store, league: str) -> list[int]:
    return _numbers(store, "SELECT id FROM matches WHERE league = ? AND +state = 'active'", league)


def in_same_pairing(store: Store, match: Match) -> list[int]:
    """The other matches that these two play in this round of their league."""
    return _numbers(
        store,
        "SELECT id FROM matches WHERE league = ? AND round = ? AND id != ?"
        " AND ? IN (+challenger, +opponent)",
        *(match.league, match.round, match.id, match.challenger),
    )


def leagues_whose_pause_is_over(store: Store, now: int) -> list[str]:
    return [name for (name,) in store.rows("SELECT name FROM leagues WHERE paused_until <= ?", now)]


def leagues_with_work_due(store: Store, player: str, now: int) -> list[str]:
    """The player's running leagues in which the clock has something to do."""
    rows = store.rows(
        "SELECT name FROM league_players p CROSS JOIN leagues l ON name = p.league"
        " WHERE player = ?1 AND state = 'running' AND (paused_until <= ?2 OR EXISTS (SELECT 1"
        " FROM matches m WHERE m.league = name AND m.round = l.round AND +due_at <= ?2))",
        player,
        now,
    )
    return [name for (name,) in rows]


def leagues_to_join(store: Store, player: str, most: int) -> list[OpenLeague]:
    """Those that the player is invited to and has not left, and then the newest."""
    rows = store.rows(
        "SELECT name, days, EXISTS (SELECT 1 FROM league_news WHERE league = name"
        "  AND kind = 'invited' AND player = ?1) AND NOT EXISTS (SELECT 1 FROM league_players"
        "  WHERE league = name AND player = ?1) AS is_invited FROM leagues WHERE state = 'open'"
        " AND NOT EXISTS (SELECT 1 FROM league_players WHERE league = name AND player = ?1"
        "  AND seat IS NOT NULL)"
        " ORDER BY is_invited DESC, id DESC LIMIT ?2",
        *(player, most),
    )
    return [OpenLeague(*row) for row in rows if is_name(row[0])]


def leagues_of(store: Store, player: str) -> list[str]:
    """Those that the player has a place in, and that have not ended."""
    rows = store.rows(
        "SELECT name FROM league_players CROSS JOIN leagues ON name = league"
        " WHERE player = ? AND seat IS NOT NULL AND state IN ('open', 'running') ORDER BY id DESC",
        player,
    )
    return [name for (name,) in rows if is_name(name)]


def holds_up_league(store: Store, league: str, round: int | None, players: Sequence[str]) -> bool:
    """Whether a match is undecided in this pairing, or in a round robin anywhere in the round."""
    return bool(
        store.value(
            "SELECT 1 FROM matches WHERE league = ?1 AND round = ?2 AND outcome IS NULL"
            " AND (+challenger IN (?3, ?4)"
            "  OR (SELECT kind FROM leagues WHERE name = ?1) != 'knockout')",
            *(league, round, *players),
        )
    )


def running_against(store: Store, player: str, rival: str) -> list[int]:
    query = _in_either_role("id", f"{_IS_RUNNING} AND ?2 IN (+challenger, +opponent)")
    return _numbers(store, query, player, rival)


def in_pages(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    return (numbers[start : start + PAGE] for start in range(0, len(numbers), PAGE))


def _in_either_role(columns: str, test: str) -> str:
    """A query over the matches of player ?1. Each role has indexes of its own."""
    return " UNION ALL ".join(
        f"SELECT {columns} FROM matches WHERE {role} = ?1 AND {test}" for role in _ROLES
    )


def _pages(store: Store, query: str, *values: object) -> Iterator[list[int]]:
    """The query's last parameter is the number that a page's matches lie below."""
    below = LARGEST
    while page := _numbers(store, f"{query} ORDER BY id DESC LIMIT {PAGE}", *values, below):
        yield page
        below = page[-1]


def _numbers(store: Store, sql: str, *values: object) -> list[int]:
    return [row[0] for row in store.rows(sql, *values)]
