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
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp
from typing import BinaryIO

from smartermind.errors import Refusal, Unusable, Why
from smartermind.store import faults, locks
from smartermind.store.admin.backup import backup
from smartermind.store.admin.check import check
from smartermind.store.file import Store, as_uri

_KEPT = "before-restore"
_UNSOUND = 'is no sound backup, so nothing was restored: "admin check" with it as --db says why'


def kept_copies(table: Path) -> list[Path]:
    """The files in which earlier restores have kept what they replaced."""
    start = f"{table.name}.{_KEPT}-"
    return sorted(file for file in table.parent.iterdir() if file.name.startswith(start))


@contextmanager
def checked_copy(file: Path, table: Path) -> Iterator[Store]:
    """A temporary copy of a sound backup, in today's format. The backup stays as it is."""
    if os.path.exists(file) and os.path.exists(table) and file.samefile(table):
        raise Refusal(Why.USAGE, "That is the table itself: give the backup to restore.")
    with TemporaryDirectory() as folder, closing(Store(Path(folder, "copy.db"))) as copy:
        with closing(Store(file, may_upgrade=False)) as source:
            if not os.path.exists(file):
                raise faults.fault(file, "does not exist: check the backup's name")
            try:
                check(source)
            except Unusable as fault:
                if fault.why is Why.BUSY:
                    raise
                raise faults.fault(file, _UNSOUND) from None
            backup(source, copy.path)
        yield copy


def going_back(table: Store, copy: Store) -> list[int] | None:
    """The matches that the backup lacks, or has in another state. None if the table is ruined."""
    matches = "SELECT id, challenger, last_event FROM"
    with _unless_ruined():
        table.rows("ATTACH ? AS backup", as_uri(copy.path))
        try:
            differing = table.rows(f"{matches} main.matches EXCEPT {matches} backup.matches")
        finally:
            table.close()
        return [number for number, *_ in differing]
    return None


def restore(table: Store, copy: Store) -> Path | None:
    """Put the copy in the table's place. Returns the file that keeps what was there, if any."""
    with _unless_ruined():
        _carry_over(table, copy)
    table.close()
    path = table.path.resolve()
    if not (table.personal or path.parent.is_dir()):
        raise faults.fault(table.path, 'has lost its folder: make that with "admin init" first')
    with table.guard():
        Store(path, personal=table.personal).touch()
        if not path.is_file():
            raise faults.fault(table.path, faults.NOT_A_FILE)
        # Closing this would release SQLite's locks too, so it stays open until the end.
        with path.open("r+b") as old:
            kept = None
            try:
                with _locked(table) as connection:
                    kept = _keep(old, path)
                    copy.connect().backup(connection)
            except sqlite3.DatabaseError as error:
                if locks.error_code(error) not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    raise
                kept = kept or _keep(old, path)
                old.truncate(0)  # SQLite discards any journal that it finds beside an empty file.
                with _locked(table) as connection:
                    copy.connect().backup(connection)
            return kept


def _carry_over(table: Store, copy: Store) -> None:
    """What must not go back in time: ids that are used up, and replaced reply addresses."""
    with copy.write():
        for name, last in table.rows("SELECT name, seq FROM sqlite_sequence"):
            copy.rows("DELETE FROM sqlite_sequence WHERE name = ? AND seq < ?", name, last)
            if not copy.value("SELECT 1 FROM sqlite_sequence WHERE name = ?", name):
                copy.insert("sqlite_sequence", {"name": name, "seq": last})
        for row in table.rows("SELECT token, old_token FROM mail_tokens WHERE old_token NOT NULL"):
            copy.rows("UPDATE mail_tokens SET token = ?1, old_token = ?2 WHERE token = ?2", *row)


@contextmanager
def _unless_ruined() -> Iterator[None]:
    try:
        yield
    except Unusable as fault:
        if fault.why is Why.BUSY:
            raise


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


def _keep(old: BinaryIO, path: Path) -> Path | None:
    """Copy the table's bytes to a file beside it, with its owner and mode if that is allowed."""
    found = os.fstat(old.fileno())
    if not found.st_size:
        return None
    prefix = f"{path.name}.{_KEPT}-{time.strftime('%Y-%m-%d')}-"
    descriptor, name = mkstemp(prefix=prefix, dir=path.parent)
    try:
        with open(descriptor, "wb") as kept:
            shutil.copyfileobj(old, kept)
            kept.flush()
            os.fsync(descriptor)
            if sys.platform != "win32":
                with suppress(PermissionError):  # Then it stays ours alone.
                    os.fchown(descriptor, -1 if os.geteuid() else found.st_uid, found.st_gid)
                    os.fchmod(descriptor, stat.S_IMODE(found.st_mode))
    except BaseException:
        os.unlink(name)
        raise
    return Path(name)
