"""Handling each new message of a mailbox once."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import accumulate

from smartermind.game.match import DAY
from smartermind.mail import inbox
from smartermind.mail.inbox import Arrival, Outcome
from smartermind.mail.reading.body import MOST_BYTES
from smartermind.mail.servers.failures import Failure
from smartermind.mail.servers.imap import Mailbox, Withheld
from smartermind.mail.servers.login import ServerUrl
from smartermind.render.data import timestamp
from smartermind.service.clock import clock
from smartermind.service.mail.settings import MailSettings
from smartermind.store.file import Store
from smartermind.store.mail import office, outbox
from smartermind.store.mail.office import Bookmark

RETRY_FOR = DAY  # short enough for the host to hear of a lost move before the match runs out


def fetch(store: Store, settings: MailSettings, url: ServerUrl) -> Iterator[Outcome]:
    """Pass new messages to `inbox.receive`, and yield the outcomes. Retry withheld ones later.

    Record how far the mailbox is read, so that overdue matches stop waiting for unread mail.
    The bookmark moves after each message. After a crash, that message is seen as a duplicate.
    """
    name, started = url.mailbox, clock()
    office.note_fetch_started(store, started)
    with closing(Mailbox(url)) as mailbox:
        bookmark = find_bookmark(store, mailbox)
        if bookmark != office.bookmark(store, name):
            office.start_bookmark(store, name, bookmark)
        yield from _retry_withheld(store, settings, mailbox)
        uids = new_uids(mailbox, bookmark)
        for uid, oldest_unread in zip(uids, _oldest_arrivals(mailbox, uids), strict=True):
            office.note_read_until(store, name, min(oldest_unread, started))
            try:
                yield _fetch_and_handle(store, settings, mailbox, uid, is_retry=False)
            except Withheld:
                office.note_withheld(store, name, uid, clock())
            bookmark = bookmark._replace(last_uid=uid)
            office.set_bookmark(store, name, bookmark)
        # An old message must not be taken later, if someone marks it as unread.
        if bookmark.last_uid < bookmark.old_until:
            office.set_bookmark(store, name, bookmark._replace(last_uid=bookmark.old_until))
    with store.write():
        office.note_read_until(store, name, started)
        office.note_fetch_finished(store, clock())


def _oldest_arrivals(mailbox: Mailbox, uids: list[int]) -> list[int]:
    """Return, for each UID, the earliest arrival time of it and those after it, or 0 if unknown.

    UIDs are not in order of arrival: a message that is moved out of the spam folder gets a new one.
    """
    arrivals: dict[int, int] = {}
    with suppress(Failure):  # One bad message must not delay the others.
        arrivals.update(mailbox.arrivals(uids))
    return list(accumulate((arrivals.get(uid, 0) for uid in reversed(uids)), min))[::-1]


def find_bookmark(store: Store, mailbox: Mailbox) -> Bookmark:
    """Return how far the mailbox is read. If it was never fetched, all mail in it counts as old.

    If the server has renumbered its messages, start over: mail from before the first fetch is old.
    """
    stored = office.bookmark(store, mailbox.url.mailbox)
    if not stored:
        return Bookmark(mailbox.validity, 0, mailbox.newest, clock())
    if stored.validity == mailbox.validity:
        return stored
    arrivals = mailbox.arrivals(mailbox.uids_after(0))
    new = (uid for uid, at in arrivals if at > stored.first_fetched_at)
    first_new = min(new, default=mailbox.newest + 1)
    return Bookmark(mailbox.validity, 0, first_new - 1, stored.first_fetched_at)


def new_uids(mailbox: Mailbox, bookmark: Bookmark) -> list[int]:
    """Return the UIDs past the bookmark. Mail from before the first fetch counts only if unread."""
    _, last_uid, old_until, _ = bookmark
    unread = mailbox.uids_after(last_uid, only_unread=True) if last_uid < old_until else []
    old = [uid for uid in unread if uid <= old_until]
    return old + mailbox.uids_after(max(last_uid, old_until))


def _retry_withheld(store: Store, settings: MailSettings, mailbox: Mailbox) -> Iterator[Outcome]:
    url = mailbox.url
    for uid, since in office.withheld(store, url.mailbox):
        why_dropped = ""
        try:
            if mailbox.has_message(uid):
                yield _fetch_and_handle(store, settings, mailbox, uid, is_retry=True)
        except Withheld as words:
            if clock() - since < RETRY_FOR:
                continue
            why_dropped = (
                f"{url.place} has not handed over message {uid} of {mailbox.folder} since "
                f"{timestamp(since)} ({words}). Look for it there, and ask its sender to resend it"
            )
        with store.write():
            office.forget_withheld(store, url.mailbox, uid)
            if why_dropped:
                outbox.note_drop(store, settings.address, why_dropped)


def _fetch_and_handle(
    store: Store, settings: MailSettings, mailbox: Mailbox, uid: int, is_retry: bool
) -> Outcome:
    raw, arrived_at = mailbox.message(uid, MOST_BYTES + 1)
    return inbox.receive(store, settings, raw, Arrival(arrived_at or clock(), is_retry)).outcome
