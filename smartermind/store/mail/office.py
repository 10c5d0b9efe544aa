"""The game's address, and how far its notices and its mailbox have been worked through."""

from collections.abc import Sequence
from typing import NamedTuple

from smartermind.game.match import LONGEST_HOLD
from smartermind.store import search
from smartermind.store.file import Store


class Bookmark(NamedTuple):
    """How far a mailbox has been fetched."""

    validity: int
    """The mailbox's UIDVALIDITY. The UIDs below mean nothing once this number changes."""
    last_uid: int
    old_until: int
    """The last UID from before the first fetch. Messages up to it count only if unread."""
    first_fetched_at: int


class Fetches(NamedTuple):
    last_started: int | None
    last_finished: int | None
    read_until: int
    """The time before which all mail that arrived has been handled."""

    def are_in_use(self, now: int) -> bool:
        """Tell whether a fetch has started within the last LONGEST_HOLD seconds."""
        return self.last_started is not None and now - self.last_started < LONGEST_HOLD


def settings(store: Store) -> tuple[str, tuple[str, ...]] | None:
    """Return the game's address and who may play through it, or None if mail is not set up."""
    rows = store.rows("SELECT address, allowed FROM mail_office")
    return (rows[0][0], tuple(rows[0][1].split())) if rows else None


def save_settings(store: Store, address: str, allowed: Sequence[str], now: int) -> None:
    """Set up mail, or change it. Events and mail from before the first set-up are passed over."""
    store.rows(
        "INSERT INTO mail_office (id, address, allowed, notified, set_up_at)"
        " VALUES (1, ?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET address = ?1, allowed = ?2",
        *(address, " ".join(allowed), search.last_event(store), now),
    )


def set_up_at(store: Store) -> int:
    return int(store.value("SELECT set_up_at FROM mail_office") or 0)


def addresses_in_play(store: Store) -> list[str]:
    """List the addresses that have a running match, or are still in an open or running league."""
    running = "FROM matches INDEXED BY matches_running WHERE due_at IS NOT NULL"
    return store.column(
        f"SELECT * FROM (SELECT challenger AS name {running} UNION SELECT opponent {running}"
        " UNION SELECT player FROM league_players JOIN leagues ON leagues.name = league"
        " WHERE seat IS NOT NULL AND left_in IS NULL AND state IN ('open', 'running'))"
        " WHERE name LIKE '%@%' ORDER BY name"
    )


def fetches(store: Store) -> Fetches:
    [row] = store.rows("SELECT fetch_started, last_fetch, coalesce(read_until, 0) FROM mail_office")
    return Fetches(*row)


def note_fetch_started(store: Store, at: int) -> None:
    with store.write():
        store.rows("UPDATE mail_office SET fetch_started = ?", at)


def note_fetch_finished(store: Store, at: int) -> None:
    with store.write():
        store.rows("UPDATE mail_office SET last_fetch = ?", at)


def note_read_until(store: Store, mailbox: str, moment: int) -> None:
    """Set `read_until`, which all mailboxes share, unless `mailbox` has an unfetchable message."""
    with store.write():
        if not withheld(store, mailbox):
            store.rows("UPDATE mail_office SET read_until = ?", moment)


def notified(store: Store) -> int:
    """Return the id of the last event that has been looked at for notices."""
    return int(store.value("SELECT notified FROM mail_office"))


def set_notified(store: Store, event: int) -> None:
    store.rows("UPDATE mail_office SET notified = ?", event)


def matches_with_addresses(store: Store, after: int, last: int) -> list[int]:
    """List the matches with an event id in (after, last] and a player whose name has an @."""
    return store.column(
        "SELECT match_id FROM events e JOIN matches m ON m.id = match_id"
        " WHERE e.id > ? AND e.id <= ? AND (challenger LIKE '%@%' OR opponent LIKE '%@%')"
        " GROUP BY match_id ORDER BY min(e.id)",
        after,
        last,
    )


def bookmark(store: Store, mailbox: str) -> Bookmark | None:
    columns = ", ".join(Bookmark._fields)
    rows = store.rows(f"SELECT {columns} FROM mail_bookmarks WHERE mailbox = ?", mailbox)
    return Bookmark(*rows[0]) if rows else None


def set_bookmark(store: Store, mailbox: str, bookmark: Bookmark) -> None:
    with store.write():
        store.rows("REPLACE INTO mail_bookmarks VALUES (?, ?, ?, ?, ?)", mailbox, *bookmark)


def start_bookmark(store: Store, mailbox: str, bookmark: Bookmark) -> None:
    """Set the bookmark of a new or renumbered mailbox, and forget its withheld messages."""
    with store.write():
        store.rows("DELETE FROM mail_withheld WHERE mailbox = ?", mailbox)
        set_bookmark(store, mailbox, bookmark)


def withheld(store: Store, mailbox: str) -> list[tuple[int, int]]:
    """List the UID of each message that could not be fetched, and when it was first tried."""
    return store.rows(
        "SELECT uid, since FROM mail_withheld WHERE mailbox = ? ORDER BY uid", mailbox
    )


def note_withheld(store: Store, mailbox: str, uid: int, now: int) -> None:
    with store.write():
        store.rows("INSERT OR IGNORE INTO mail_withheld VALUES (?, ?, ?)", mailbox, uid, now)


def forget_withheld(store: Store, mailbox: str, uid: int) -> None:
    store.rows("DELETE FROM mail_withheld WHERE mailbox = ? AND uid = ?", mailbox, uid)
