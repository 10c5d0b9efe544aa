"""Copying the file while people play."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from smartermind.store import faults
from smartermind.store.file import Store


def backup(store: Store, target: Path) -> None:
    """Copy the file as it is at one instant, for its maker alone. Writers wait meanwhile."""
    source, copy = store.connect(), Store(target)
    if os.path.lexists(target):
        raise faults.fault(target, "already exists: give the backup the name of a new file")
    if not os.path.isdir(target.parent):
        raise faults.fault(target, "has no folder to go in: make that first, or choose another")
    with copy.guard():
        os.close(os.open(target, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    try:
        # The read lock is taken first, since Python's backup would wait for it for ever.
        with store.snapshot(), copy.guard(), closing(sqlite3.connect(target)) as connection:
            source.backup(connection)
    except BaseException:
        target.unlink()
        raise
