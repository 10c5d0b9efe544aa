"""Waiting for SQLite's locks, and putting off Ctrl-Z while we hold one."""

import os
import signal
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

PATIENCE = 30  # seconds that a command waits for a lock
ATTEMPT = 0.1  # seconds that SQLite waits at a time, during which Ctrl-C is not heard
BREATHER = 0.03  # seconds between the batches of a long job: longer than a waiter sleeps
WAITING = "Waiting for another program to let go of the file..."


class PatientConnection(sqlite3.Connection):
    """A connection that waits for a lock in short attempts, so it can say so and hear Ctrl-C."""

    patience: float = PATIENCE
    on_wait: Callable[[], object]
    before_transaction: Callable[[], object] | None = None

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        for attempt in range(1, round(self.patience / ATTEMPT)):
            try:
                return self._attempt(sql, parameters)
            except sqlite3.OperationalError as error:
                if error_code(error) != sqlite3.SQLITE_BUSY:
                    raise
                # Printing can block, so it must not happen inside a transaction.
                if attempt == round(1 / ATTEMPT) and not self.in_transaction:
                    self.on_wait()
        return self._attempt(sql, parameters)

    def _attempt(self, sql: str, parameters: Any) -> sqlite3.Cursor:
        if self.before_transaction and not self.in_transaction:
            self.before_transaction()
        # A journal must have the file's permissions from birth, so that after a crash any player
        # can recover it.
        umask = os.umask(0)
        try:
            return super().execute(sql, parameters)
        finally:
            os.umask(umask)


def error_code(error: Exception) -> int:
    """Return SQLite's primary result code, or 0 for an error that Python raised by itself."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def stop_signals() -> set[signal.Signals]:
    """Return the signals with which a terminal stops a job. Do not call this on Windows."""
    return {signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU}


@contextmanager
def unstoppable() -> Iterator[None]:
    """Put off the signals with which a terminal stops a job, until the block ends.

    The signals come from Ctrl-Z, or when any process of a background job uses the terminal.
    If we were stopped with a lock, we would leave everyone else waiting.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stop_signals())
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
