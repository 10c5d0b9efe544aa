"""Emptying the outbox. A letter is marked as gone only once a transport has taken it."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from smartermind.errors import Damaged, Refusal, Unusable, Why, printable
from smartermind.mail import notices
from smartermind.mail.compose import compose
from smartermind.mail.delivery import Deferred, Rejected, Transport
from smartermind.mail.letters import Letter
from smartermind.mail.office import Office
from smartermind.mail.queue import waiting
from smartermind.service.changes import clock
from smartermind.service.player import Player
from smartermind.store import mail as mailroom
from smartermind.store.file import Store
from smartermind.store.locks import PATIENCE


@dataclass
class Report:
    sent: int = 0
    dropped: int = 0
    """Refused for good by the server, or no longer wanted."""
    delay: str = ""
    """Why some mail must wait."""


def deliver(store: Store, office: Office, transport: Transport) -> Report:
    notices.collect(store, office)
    report = Report()
    held: set[str] = set()  # once a letter waits, later ones to its address wait behind it
    with _one_sender(store):
        for number, word, letter in waiting(store):
            address = letter.address
            if address in held:
                continue
            try:
                transport(office.address, address, _message(store, office, letter, word))
                report.sent += 1
            except Damaged as damage:  # the letter waits until its match is restored
                store.skipped.add(str(damage))
                continue
            except Rejected:
                report.dropped += 1
            except Deferred as reason:
                report.delay = str(reason)
                held.add(address)
                continue
            except OSError as reason:
                report.delay = printable(reason.strerror or reason)
                break
            mailroom.mark_done(store, number, clock())
    return report


def _message(store: Store, office: Office, letter: Letter, word: str) -> bytes:
    """A letter that is no longer wanted, or cannot be drawn, must not hold up the others."""
    address = letter.address
    if not office.serves(address) or (letter.is_notice and mailroom.has_stopped(store, address)):
        raise Rejected
    token = mailroom.token(store, address, letter.match)
    try:
        return compose(Player(store, address), office, letter, word, token)
    except Unusable:
        raise
    except Refusal:
        raise Rejected from None


@contextmanager
def _one_sender(store: Store) -> Iterator[None]:
    """Lock the file's folder, so that no letter leaves twice and no move waits for a server."""
    with store.guard():
        folder = os.open(store.path.resolve().parent, os.O_RDONLY)
    try:
        for _ in range(PATIENCE * 20):
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                time.sleep(1 / 20)
        else:
            raise Unusable(Why.BUSY, "Another process is still sending the mail: try again.")
        yield
    finally:
        os.close(folder)
