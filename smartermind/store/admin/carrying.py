"""Comparing a table with the backup that replaces it, and carrying over what must not go back."""

from collections.abc import Iterator

from smartermind.game.names import is_former, is_name
from smartermind.store.file import Store

_SPARES = "challenger_spare || opponent_spare"
# The columns that name a player, each with a value that identifies its row in both files.
_NAMES = [
    ("matches", "challenger", _SPARES),
    ("matches", "opponent", _SPARES),
    ("puzzles", "player", "par_secret"),
    ("leagues", "organizer", "name"),
]


def are_related(table: Store, copy: Store) -> bool:
    """Tell whether two files were created at one instant, and match 1 agrees if both have it."""
    birth = "SELECT applied_at FROM _sqlite_migrations ORDER BY rowid LIMIT 1"
    first = {file.value(f"SELECT {_SPARES} FROM matches WHERE id = 1") for file in (table, copy)}
    return table.value(birth) == copy.value(birth) and len(first - {None}) <= 1


def changed_matches(table: Store, after: int) -> list[int]:
    return table.column("SELECT id FROM matches WHERE last_event > ? ORDER BY id", after)


def forgotten(table: Store, copy: Store) -> Iterator[str]:
    """Yield the backup's names of the players whom the table has since forgotten."""
    for name, column, mark in _NAMES:
        sql = f"SELECT id, {mark}, {column} FROM {name} WHERE {column} GLOB 'former-*'"
        for *row, former in table.rows(sql):
            old = copy.value(f"SELECT {column} FROM {name} WHERE id = ? AND {mark} = ?", *row)
            if is_former(str(former)) and is_name(old) and not is_former(old):
                yield old


def pauses(table: Store, now: int) -> list[tuple[str, int]]:
    """List each league that is paused now, with the end of its pause."""
    sql = "SELECT name, paused_until FROM leagues WHERE typeof(paused_until) = 'integer'"
    return table.rows(f"{sql} AND paused_until > ?", now)


def carry_used_ids(table: Store, copy: Store) -> None:
    """Keep the copy from giving out any id that the table has already used."""
    for name, last in table.rows("SELECT name, seq FROM sqlite_sequence"):
        copy.rows("DELETE FROM sqlite_sequence WHERE name = ? AND seq < ?", name, last)
        if not copy.value("SELECT 1 FROM sqlite_sequence WHERE name = ?", name):
            copy.insert("sqlite_sequence", {"name": name, "seq": last})


def carry_mail(table: Store, copy: Store) -> None:
    """Give the copy the table's mail set-up, replaced reply addresses, opt-outs and mail seen."""
    notified = copy.value("SELECT notified FROM mail_office")
    copy.rows("DELETE FROM mail_withheld")
    for name in ("mail_office", "mail_players", "mail_seen", "mail_bookmarks", "mail_withheld"):
        for row in table.rows(f"SELECT * FROM {name}"):
            copy.rows(f"REPLACE INTO {name} VALUES ({', '.join('?' * len(row))})", *row)
    copy.rows("UPDATE mail_office SET notified = ifnull(?, notified)", notified)
    for row in table.rows("SELECT token, old_token FROM mail_tokens WHERE old_token NOT NULL"):
        copy.rows("UPDATE mail_tokens SET token = ?1, old_token = ?2 WHERE token = ?2", *row)


def end_holds(copy: Store) -> None:
    """Stop the copy's matches from waiting for the mailbox to be read."""
    copy.rows("UPDATE mail_office SET fetch_started = NULL")
