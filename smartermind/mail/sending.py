"""Sending the outbox. A letter is marked as sent only once a transport has taken it."""

import fcntl
import os
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from smartermind.errors import Refusal, Unusable
from smartermind.game.match import DAY
from smartermind.mail import notices
from smartermind.mail.posting import QueuedLetter, waiting
from smartermind.mail.servers.delivery import Bounced, Refused, Transport
from smartermind.mail.servers.failures import Failure
from smartermind.mail.writing.compose import compose
from smartermind.service.clock import clock
from smartermind.service.mail.settings import MailSettings
from smartermind.service.player import Player
from smartermind.store import locks
from smartermind.store.file import Store
from smartermind.store.mail import correspondents, outbox

GIVE_UP_DAYS = 14  # on a letter that the server keeps refusing


class _Unwanted(Exception):
    """The letter should not or cannot be sent, so it is dropped without asking a server."""


@dataclass
class Report:
    """The counts of letters that one run has sent and dropped."""

    sent: int = 0
    dropped: int = 0
    delay: str = ""
    """The reason why some mail must wait, in whole sentences."""


def deliver(
    store: Store,
    settings: MailSettings,
    transport: Transport,
    may_wait: bool = True,
    tries_all: bool = False,
) -> Report:
    """Queue due notices, send waiting letters unless the transport fails, and return the counts.

    One process sends at a time. Another waits a while if `may_wait`, or else leaves its mail to it.
    A letter that has been refused for an hour is tried only once an hour, unless `tries_all`.
    """
    report, last_tried = Report(), 0
    while True:
        patience = locks.PATIENCE if may_wait else 0
        with closing(transport), _only_sender(store, patience) as is_our_turn:
            if not is_our_turn:
                if may_wait:
                    report.delay = "It is left to another process that is still sending."
                return report
            notices.collect(store, settings)
            try:
                for queued in waiting(store, last_tried):
                    last_tried = queued.number
                    if not tries_all and outbox.is_resting(store, queued.number, clock()):
                        continue
                    with store.skipping_damage():  # the letter waits until that is mended
                        _send_and_record(store, settings, transport, queued, report)
            except (Failure, OSError) as error:
                failure = error if isinstance(error, Failure) else transport.failure(error)
                report.delay = str(failure)
                return report
        # Another process may have left its mail to us just before we released the lock.
        may_wait = False
        if not (notices.are_due(store) or outbox.next_waiting(store, last_tried)):
            return report


@contextmanager
def reporting_drops(store: Store) -> Iterator[list[tuple[str, str, int]]]:
    """Yield the address, reason and count of dropped mail, and forget it if the block succeeds."""
    drops = outbox.drops(store)
    yield drops
    if drops:
        outbox.forget_drops(store, drops)


def _send_and_record(
    store: Store, settings: MailSettings, transport: Transport, queued: QueuedLetter, report: Report
) -> None:
    number, address, why_dropped, is_bounce = queued.number, queued.letter.address, "", False
    try:
        transport.send(settings.address, address, _message(store, settings, queued))
    except (_Unwanted, Bounced) as reason:
        why_dropped, is_bounce = str(reason), isinstance(reason, Bounced)
    except Refused as reason:
        with store.write():
            since = outbox.note_refusal(store, number, clock(), str(reason))
        if clock() - since < GIVE_UP_DAYS * DAY:
            report.delay = str(transport.failure(reason, address))
            return
        why_dropped = f"{reason}, and has for {GIVE_UP_DAYS} days"
    with store.write():
        outbox.mark_done(store, number, clock())
        if why_dropped:
            outbox.note_drop(store, address, why_dropped)
        if is_bounce:
            correspondents.note_bounce(store, address)
    if why_dropped:
        report.dropped += 1
    else:
        report.sent += 1


def _message(store: Store, settings: MailSettings, queued: QueuedLetter) -> bytes:
    """Return a letter as a message, or raise _Unwanted if it must not or cannot be sent."""
    _, id_token, letter = queued
    thread = correspondents.thread(store, letter.address, letter.match)
    if not thread or not settings.serves(letter.address):
        raise _Unwanted("it is no longer allowed to play")
    if letter.is_notice and correspondents.has_stopped(store, letter.address):
        raise _Unwanted("it has asked for no more notices")
    try:
        return compose(Player(store, letter.address), settings, letter, id_token, thread)
    except Unusable:
        raise
    except Refusal as refusal:
        raise _Unwanted(f"the mail cannot be written ({refusal.why})") from None


@contextmanager
def _only_sender(store: Store, patience: float) -> Iterator[bool]:
    """Try for `patience` seconds to take the lock on sending, and yield whether that worked.

    The lock is apart from SQLite's, so that no letter leaves twice and no move waits for a server.
    On Linux it is on the file's first byte, which SQLite never locks. `flock` would cover SQLite's
    bytes too on NFS and on other systems, so other systems lock the folder.
    No transaction may be open, since closing the file would drop its lock.
    """
    path = store.path.resolve()
    with store.guard():
        is_linux = sys.platform == "linux"
        descriptor = os.open(path, os.O_RDWR) if is_linux else os.open(path.parent, os.O_RDONLY)
    try:
        yield any(_try_to_lock(descriptor, attempt) for attempt in range(1 + round(patience * 20)))
    finally:
        os.close(descriptor)


def _try_to_lock(descriptor: int, attempt: int) -> bool:
    time.sleep(1 / 20 if attempt else 0)
    with suppress(BlockingIOError):
        if sys.platform == "linux":
            first_byte = struct.pack("hhqqi", fcntl.F_WRLCK, os.SEEK_SET, 0, 1, 0)
            fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, first_byte)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
