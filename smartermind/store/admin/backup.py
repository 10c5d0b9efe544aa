"""Copying a file while people play, and the date that a backup carries."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import mkstemp

from smartermind.store import faults
from smartermind.store.admin.check import damaged_parts
from smartermind.store.file import Store

FIRST_FORMAT_WITH_A_DATE = 6
_TIMES = [
    ("backup_date", "at"),
    ("events", "at"),
    ("league_news", "at"),
    ("puzzles", "CAST(substr(times, -11) AS INTEGER)"),  # the last in its JSON list
    ("mail_seen", "at"),
    ("mail_office", "fetch_started"),
]


def backup(table: Path, target: Path, now: int) -> list[str]:
    """Copy the table to a new, private file, and return the names of any damaged parts.

    The copy is kept despite such parts, but not if it is unfinished or damaged as a whole.
    """
    if os.path.lexists(target):
        raise faults.fault(target, "already exists: give the backup the name of a new file")
    if not os.path.isdir(target.parent):
        raise faults.fault(target, "has no folder to go in: make that first, or choose another")
    if target.name.endswith(("-journal", "-wal", "-shm")):
        raise faults.fault(target, "has a name that SQLite may delete: choose another")
    guard = Store(target).guard
    with guard():
        descriptor, name = mkstemp(prefix=".unfinished-backup-", dir=target.parent)
        os.close(descriptor)
    try:
        Store.copy(table, Path(name), called=target)
        with closing(Store(Path(name), if_older="read a copy")) as copy:
            damaged = damaged_parts(copy, called=table)
        with guard(), closing(sqlite3.connect(name)) as file:
            if file.execute("PRAGMA user_version").fetchone()[0] >= FIRST_FORMAT_WITH_A_DATE:
                file.executescript(f"REPLACE INTO backup_date VALUES (1, {now})")
        with guard():
            os.rename(name, target)
        return damaged
    finally:
        Path(name).unlink(missing_ok=True)


def made_at(copy: Store, now: int) -> int:
    """Return the latest time in a backup, its own date included, that is not after `now`."""
    times = (
        copy.value(f"SELECT max({time}) FROM {table} WHERE {time} BETWEEN 1 AND ?", now)
        for table, time in _TIMES
    )
    return int(max(filter(None, times), default=now))


def remove_date(copy: Store) -> None:
    copy.rows("DELETE FROM backup_date")
