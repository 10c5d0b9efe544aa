"""Erasing what the file has about one person, apart from their results."""

import re

from smartermind.store.file import Store

_ADDRESS_TABLES = ("mail_players", "mail_tokens", "mail_outbox", "mail_drops", "mail_bounces")
_NAME_COLUMNS = [
    ("matches", "challenger"),
    ("matches", "opponent"),
    ("leagues", "organizer"),
    *((table, "player") for table in ("puzzles", "league_players", "league_news")),
    *((table, "player") for table in ("daily_notes", "news_read", "table_news_read")),
    *((table, "address") for table in _ADDRESS_TABLES),
]
# Where a mail to someone else may name the person: the table, the column, and a test of the row.
_TEXT_COLUMNS = [
    ("mail_tokens", "subject", "1"),
    ("mail_outbox", "subject", "1"),
    ("mail_outbox", "note", "1"),
    ("mail_outbox", "offers", "1"),
    ("mail_outbox", "words", "topic = 'stats'"),
    ("mail_drops", "reason", "1"),
]


def has_name(store: Store, name: str) -> bool:
    return any(
        store.has_row(f"SELECT 1 FROM {table} WHERE {column} = ? LIMIT 1", name)
        for table, column in _NAME_COLUMNS
    )


def leagues_of(store: Store, name: str) -> list[str]:
    """List the unended leagues that this player organizes, is in, or left after the start."""
    return store.column(
        "SELECT name FROM leagues WHERE state IN ('open', 'running') AND (organizer = ?1 OR name IN"
        " (SELECT league FROM league_players WHERE player = ?1 AND seat IS NOT NULL))",
        name,
    )


def close_puzzles(store: Store, name: str) -> None:
    """Delete the player's open puzzles that have no move, and give up the other open ones."""
    store.rows("DELETE FROM puzzles WHERE player = ? AND board = 'playing' AND moves = ''", name)
    store.rows("UPDATE puzzles SET board = 'gave_up' WHERE player = ? AND board = 'playing'", name)


def erase(store: Store, name: str, new_name: str) -> None:
    """Delete a player's notes and challenge keys, and list `new_name` as waiting for `vacuum`."""
    store.rows("INSERT INTO erasures VALUES (?)", new_name)
    for table in ("notes", "daily_notes"):
        store.rows(f"DELETE FROM {table} WHERE player = ?", name)
    store.rows(
        "UPDATE puzzles SET (ruled_out, marks, note) = (NULL, NULL, NULL) WHERE player = ?", name
    )
    store.rows("UPDATE matches SET key = NULL WHERE challenger = ?", name)


def erase_mail(store: Store, name: str, new_name: str) -> None:
    """Delete the mail records of `name`, and replace it with `new_name` in mail to others."""
    for table in _ADDRESS_TABLES:
        store.rows(f"DELETE FROM {table} WHERE address = ?", name)
    whole_name = re.compile(rf"(?<![\w.+@'-]){re.escape(name)}(?![\w+@-]|\.\w)")
    for table, column, rows in _TEXT_COLUMNS:
        select = f"SELECT rowid, {column} FROM {table} WHERE {rows} AND instr({column}, ?)"
        for row, text in store.rows(select, name):
            update = f"UPDATE OR REPLACE {table} SET {column} = ? WHERE rowid = ?"
            store.rows(update, whole_name.sub(new_name, str(text)), row)


def unfinished(store: Store) -> list[str]:
    """List the new names of the forgotten players whose data may still lie in free space."""
    return store.column("SELECT new_name FROM erasures")


def vacuum(store: Store) -> None:
    """Write the file afresh, if its free space may still have someone who was erased."""
    if erased := unfinished(store):
        store.rows("VACUUM")
        for new_name in erased:
            store.rows("DELETE FROM erasures WHERE new_name = ?", new_name)
