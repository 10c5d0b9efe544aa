"""What the table keeps about a player, beside their matches."""

from smartermind.game.pegs import spell, unspell
from smartermind.game.views import Notes
from smartermind.store.file import Store

MOST_NAMES = 2000  # of each role, that are searched for one like a misspelt name


def has_played(store: Store, name: str) -> bool:
    """Whether they have ever challenged anyone, or accepted. Being challenged does not count."""
    return bool(
        store.value(
            "SELECT 1 FROM matches WHERE challenger = ?1 UNION ALL SELECT 1 FROM matches"
            " WHERE opponent = ?1 AND state IN ('active', 'finished') LIMIT 1",
            name,
        )
    )


def names(store: Store) -> set[str]:
    """The names in matches. It hops along an index from each name to the next."""
    return {
        name
        for role in ("challenger", "opponent")
        for (name,) in store.rows(
            f"WITH RECURSIVE hop(name) AS (SELECT min({role}) FROM matches UNION ALL"
            f" SELECT (SELECT min({role}) FROM matches WHERE {role} > name) FROM hop"
            f" WHERE name IS NOT NULL LIMIT {MOST_NAMES}) SELECT name FROM hop"
        )
        if isinstance(name, str)
    }


def news_read(store: Store, name: str) -> int | None:
    """The last event that `news` has told them of, if they have ever asked."""
    event: int | None = store.value("SELECT event FROM news_read WHERE player = ?", name)
    return event


def set_news_read(store: Store, name: str, event: int) -> None:
    with store.write():
        store.rows("REPLACE INTO news_read VALUES (?, ?)", name, event)


def notes(store: Store, name: str, match: int) -> Notes:
    sql = "SELECT ruled_out, text FROM notes WHERE player = ? AND match_id = ?"
    for ruled_out, text in store.rows(sql, name, match):
        with store.decoding(match):
            return Notes(frozenset(unspell(ruled_out)), str(text))
    return Notes()


def set_notes(store: Store, name: str, match: int, notes: Notes) -> None:
    ruled_out = spell(tuple(sorted(notes.ruled_out)))
    with store.write():
        store.rows("REPLACE INTO notes VALUES (?, ?, ?, ?)", name, match, ruled_out, notes.text)
