"""Putting a backup in a table's place, while people play.

The copy goes into the table's own file, through SQLite and under its lock. So the owner and the
mode stay, a kill leaves the old table or the new one, and no leftover journal can undo it.
"""

import os
import shutil
import sqlite3
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from sqlite3 import SQLITE_CORRUPT, SQLITE_ERROR, SQLITE_NOTADB, SQLITE_READONLY
from typing import BinaryIO

from smartermind.errors import Refusal, Why
from smartermind.store import faults, locks
from smartermind.store.admin.check import damaged_parts, temporary_copy
from smartermind.store.file import Store

_KEPT = "before-restore"
# Bad bytes in the schema give 0 (no code), and a bad version in the header gives the last two.
_RUINED_CODES = (0, SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR, SQLITE_READONLY)


def kept_copies(table: Path) -> list[Path]:
    """List the files in which earlier restores have kept what they replaced."""
    start = f"{table.name}.{_KEPT}-"
    return sorted(file for file in table.parent.iterdir() if file.name.startswith(start))


@contextmanager
def checked_copy(file: Path, table: Path) -> Iterator[tuple[Store, list[str]]]:
    """Yield an upgraded, temporary copy of the backup `file`, and the names of damaged parts."""
    if not os.path.exists(file):
        raise faults.fault(file, "does not exist: check the backup's name")
    if os.path.exists(table) and file.samefile(table):
        raise Refusal(Why.USAGE, "That is the table itself: give the backup to restore.")
    with ExitStack() as stack:
        try:
            copy = stack.enter_context(temporary_copy(file))
            damaged = damaged_parts(copy, called=file)
        except faults.Ruined as ruin:
            advice = "restore an unchanged file from admin backup"
            raise faults.fault(file, f"{ruin.flaw}. Nothing was restored: {advice}") from None
        yield copy, damaged


def restore(table: Store, copy: Store, prepare: Callable[[Store | None], object]) -> Path | None:
    """Put the copy in the table's place, and return the file that keeps the old table, if any.

    Just before, and under the same lock, `prepare` is given the old table, or None if it is empty.
    """
    path = table.path.resolve()
    if not (table.personal or path.parent.is_dir()):
        raise faults.fault(table.path, 'has lost its folder: make that with "admin init" first')
    with table.guard():
        Store(path, personal=table.personal).touch()
        if not path.is_file():
            raise faults.fault(table.path, faults.NOT_A_FILE)
        # Closing this file would release SQLite's locks too, so it stays open until the end.
        with path.open("r+b") as old:
            kept = None
            try:
                with _locked(table) as connection:
                    kept = _keep(old, path, prepare)
                    copy.connect().backup(connection)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if locks.error_code(error) not in _RUINED_CODES:
                    raise
                kept = kept or _keep(old, path, prepare)
                old.truncate(0)  # SQLite discards any journal that it finds beside an empty file.
                with _locked(table) as connection:
                    copy.connect().backup(connection)
            return kept


@contextmanager
def _locked(table: Store) -> Iterator[sqlite3.Connection]:
    """Shut out every other process, with no transaction open, since a backup begins its own."""
    with closing(table.connect_unchecked()) as connection:
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA journal_mode = DELETE")  # which clears away a WAL file
        connection.execute("BEGIN EXCLUSIVE")
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("ROLLBACK")
        Path(f"{table.path.resolve()}-shm").unlink(missing_ok=True)  # what is left of a WAL file
        yield connection


def _keep(old: BinaryIO, path: Path, prepare: Callable[[Store | None], object]) -> Path | None:
    """Copy the table's bytes to a file beside it, let `prepare` read that, and return its path.

    The file gets the table's owner and mode if that is allowed, and its name only once it is whole.
    """
    found = os.fstat(old.fileno())
    if not found.st_size:
        prepare(None)
        return None
    unfinished = path.with_name(f".{path.name}.unfinished-copy")
    unfinished.unlink(missing_ok=True)  # A killed restore may have left it.
    try:
        with open(unfinished, "xb", opener=partial(os.open, mode=0o600)) as kept:
            shutil.copyfileobj(old, kept)
            kept.flush()
            os.fsync(kept.fileno())
            if sys.platform != "win32":
                with suppress(PermissionError):  # Then the copy stays ours alone.
                    os.fchown(kept.fileno(), -1 if os.geteuid() else found.st_uid, found.st_gid)
                    os.fchmod(kept.fileno(), stat.S_IMODE(found.st_mode))
        with closing(Store(unfinished, if_older="read a copy")) as table:
            prepare(table)
        name = f"{path.name}.{_KEPT}-{time.strftime('%Y-%m-%d')}-{os.urandom(4).hex()}"
        return unfinished.rename(path.with_name(name))
    finally:
        unfinished.unlink(missing_ok=True)
