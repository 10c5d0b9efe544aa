"""Copying the file while people play."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import mkstemp

from smartermind.store import faults
from smartermind.store.file import Store


def backup(store: Store, target: Path) -> None:
    """Copy the file as it is at one instant, for its maker alone. Writers wait meanwhile.

    The copy gets its name only once it is whole, so a kill leaves nothing that looks like one.
    """
    source, copy = store.connect(), Store(target)
    if os.path.lexists(target):
        raise faults.fault(target, "already exists: give the backup the name of a new file")
    if not os.path.isdir(target.parent):
        raise faults.fault(target, "has no folder to go in: make that first, or choose another")
    if target.name.endswith(("-journal", "-wal", "-shm")):
        raise faults.fault(target, "has a name that SQLite may delete: choose another")
    with copy.guard():
        descriptor, name = mkstemp(prefix=".unfinished-backup-", dir=target.parent)
        os.close(descriptor)
    try:
        # The read lock is taken first, since Python's backup would wait for it for ever.
        with store.snapshot(), copy.guard():
            with closing(sqlite3.connect(name)) as connection:
                source.backup(connection)
            os.rename(name, target)
    finally:
        Path(name).unlink(missing_ok=True)
