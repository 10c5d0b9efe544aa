"""Players: who they are, how far they have read, and renaming one."""

from smartermind.store.file import Store

MOST_NAMES = 2000  # names per role that are compared with a misspelled name
_IS_SOUND = (  # A damaged bookmark counts as none.
    "player = ? AND typeof(event) = 'integer'"
    " AND event BETWEEN 0 AND (SELECT total(seq) FROM sqlite_sequence WHERE name = 'events')"
)


def has_played(store: Store, name: str) -> bool:
    """Tell whether the player has ever made or accepted a challenge."""
    return store.has_row(
        "SELECT 1 FROM matches WHERE challenger = ?1 UNION ALL SELECT 1 FROM matches"
        " WHERE opponent = ?1 AND state IN ('active', 'finished') LIMIT 1",
        name,
    )


def is_known(store: Store, name: str) -> bool:
    """Tell whether the name is in any match, even a challenge that has no answer yet."""
    sql = "SELECT 1 FROM matches WHERE challenger = ?1 OR opponent = ?1 LIMIT 1"
    return store.has_row(sql, name)


def names(store: Store) -> set[str]:
    """Return the names of up to MOST_NAMES challengers and as many opponents."""
    # The query hops along an index from each name to the next.
    return {
        name
        for role in ("challenger", "opponent")
        for name in store.column(
            f"WITH RECURSIVE hop(name) AS (SELECT min({role}) FROM matches UNION ALL"
            f" SELECT (SELECT min({role}) FROM matches WHERE {role} > name) FROM hop"
            f" WHERE name IS NOT NULL LIMIT {MOST_NAMES}) SELECT name FROM hop"
        )
        if isinstance(name, str)
    }


def news_read(store: Store, name: str) -> int | None:
    """Return the id of the last event that `news` told the player of, or None if none is saved."""
    event: int | None = store.value(f"SELECT event FROM news_read WHERE {_IS_SOUND}", name)
    return event


def set_news_read(store: Store, name: str, event: int) -> None:
    with store.write():
        store.rows("REPLACE INTO news_read VALUES (?, ?)", name, event)


def table_news_read(store: Store, name: str) -> tuple[int, int] | None:
    """Return the ids of the last event and announcement that `news --everyone` told, or None."""
    sql = f"SELECT event, announcement FROM table_news_read WHERE {_IS_SOUND}"
    rows = store.rows(f"{sql} AND typeof(announcement) = 'integer'", name)
    return (rows[0][0], rows[0][1]) if rows else None


def set_table_news_read(store: Store, name: str, event: int, announcement: int) -> None:
    with store.write():
        store.rows("REPLACE INTO table_news_read VALUES (?, ?, ?)", name, event, announcement)


def have_met(store: Store, first: str, second: str) -> bool:
    """Tell whether two players were ever in one match, or both have a place in one league."""
    return store.has_row(
        "SELECT 1 FROM matches WHERE challenger = ?1 AND opponent = ?2"
        " UNION ALL SELECT 1 FROM matches WHERE challenger = ?2 AND opponent = ?1"
        " UNION ALL SELECT 1 FROM league_players WHERE player IN (?1, ?2) AND seat IS NOT NULL"
        " GROUP BY league HAVING count(*) = 2",
        first,
        second,
    )


def rename(store: Store, old: str, new: str) -> tuple[int, int]:
    """Give one name's matches and leagues to another, and return how many of each changed."""
    theirs = "SELECT id FROM matches WHERE challenger = ?1 OR opponent = ?1"
    matches = store.value(f"SELECT count(*) FROM ({theirs})", old)
    leagues = store.value(
        "SELECT count(*) FROM leagues WHERE organizer = ?1 OR name IN"
        " (SELECT league FROM league_players WHERE player = ?1 AND seat IS NOT NULL)",
        old,
    )
    _merge_news(store, old, new)
    for sql in [
        "UPDATE matches SET key = NULL WHERE challenger = ?1"
        " AND key IN (SELECT key FROM matches WHERE challenger = ?2)",
        f"UPDATE events SET player = ?2 WHERE player = ?1 AND match_id IN ({theirs})",
        "UPDATE matches SET invited = ?2 WHERE opponent = ?1 AND invited = ?1",
        "UPDATE matches SET opponent = ?2 WHERE opponent = ?1",
        "UPDATE matches SET challenger = ?2 WHERE challenger = ?1",
        "UPDATE leagues SET organizer = ?2 WHERE organizer = ?1",
        # A place in a league replaces the other name's record of having left before the start.
        "UPDATE OR REPLACE league_players SET player = ?2 WHERE player = ?1 AND seat IS NOT NULL",
        "DELETE FROM league_news WHERE player = ?1 AND kind = 'invited'"
        " AND league IN (SELECT league FROM league_news WHERE player = ?2 AND kind = 'invited')",
        "UPDATE league_news SET player = ?2 WHERE player = ?1",
        "UPDATE OR IGNORE table_news_read SET player = ?2 WHERE player = ?1",
        "UPDATE OR REPLACE notes SET player = ?2 WHERE player = ?1",
    ]:
        store.rows(sql, old, new)
    for name in ("league_players", "table_news_read"):
        store.rows(f"DELETE FROM {name} WHERE player = ?", old)
    return matches, leagues


def _merge_news(store: Store, old: str, new: str) -> None:
    """Merge two names' news bookmarks into the earlier one, so that nothing unread is lost."""
    read = [news_read(store, name) for name in (old, new) if is_known(store, name)]
    store.rows("DELETE FROM news_read WHERE player IN (?, ?)", old, new)
    if read and None not in read:
        set_news_read(store, new, min(event or 0 for event in read))
