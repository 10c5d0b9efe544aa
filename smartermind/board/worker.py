"""One thread for all that touches the file or thinks, so that no key ever has to wait."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import TypeVar

from smartermind.errors import Refusal, Why
from smartermind.store import locks
from smartermind.store.file import Store

T = TypeVar("T")


class Worker:
    """A thread that does its jobs in the order in which they were given."""

    def __init__(self, store: Store) -> None:
        self.at_work = Lock()
        """Held during each job. Any other holder knows that the worker has not locked the file."""
        self.is_waiting = False
        """Whether a job is waiting for another program's lock on the file."""
        self.lost_a_change = False
        """Whether a job that was to change the file was still waiting when the player left."""
        self._store, self._thread, self._is_closing = store, ThreadPoolExecutor(1), False
        store.close()  # A connection belongs to the thread that opened it.
        store.patience, store.on_wait = locks.ATTEMPT, lambda: None

    def do(self, job: Callable[[], T], is_change: bool = False) -> "asyncio.Future[T]":
        """Queue a job, to be retried while the file is locked. `is_change` says that it writes."""
        return asyncio.wrap_future(self._thread.submit(self._persist, job, is_change))

    def close(self) -> None:
        """Run the queued jobs, giving up on any that finds the file locked, and close the file."""
        self._is_closing = True
        self._thread.submit(self._store.close)
        self._thread.shutdown()

    def _persist(self, job: Callable[[], T], is_change: bool) -> T:
        try:
            while True:
                try:
                    with self.at_work:
                        return job()
                except Refusal as refusal:
                    if refusal.why is not Why.BUSY:
                        raise
                    if self._is_closing:
                        self.lost_a_change |= is_change
                        raise
                self.is_waiting = True
                time.sleep(locks.BREATHER)
        finally:
            self.is_waiting = False
