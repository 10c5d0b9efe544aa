"""Copying the file while people play."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from smartermind.store import faults
from smartermind.store.file import Store
from smartermind.store.locks import unstoppable


def backup(store: Store, target: Path) -> None:
    """Copy the file as it is at one instant, for its maker alone. Writers wait meanwhile."""
    source, copy = store.connect(), Store(target)
    if os.path.lexists(target):
        raise faults.fault(target, "already exists: choose another name for the backup")
    with copy.guard():
        os.close(os.open(target, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    with unstoppable():
        _copy(store, source, copy)


def _copy(store: Store, source: sqlite3.Connection, copy: Store) -> None:
    try:
        # Take the read lock first: Python's backup would wait for it for ever.
        store.rows("BEGIN")
        store.rows("SELECT count(*) FROM sqlite_master")
        with copy.guard(), closing(sqlite3.connect(copy.path)) as connection:
            source.backup(connection)
    except BaseException:
        copy.path.unlink()
        raise
    finally:
        source.rollback()
