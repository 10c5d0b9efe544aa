"""Who plays by mail: their reply addresses, their threads, and the messages seen from them."""

import os
from typing import NamedTuple

from smartermind.game.match import DAY
from smartermind.store.file import Store

TOKEN_LENGTH = 24  # hexadecimal digits: 96 random bits
ALWAYS_REMEMBERED = 100_000  # messages

# A thread's second reply address, for a mail that asks for no move, differs in its first character.
# The second can be no longer than the first, which may already fill an address.
_FIRST, _FIRST_FOR_NO_MOVE = "0123456789abcdef", "ghijklmnopqrstuv"


class ReplyAddress(NamedTuple):
    token: str
    owner: str
    match: int | None
    is_replaced: bool
    """Whether a new address has replaced this one, which then no longer lets anyone play."""
    takes_no_bare_move: bool
    """Whether the address came with a mail that did not ask for a move."""


class Thread(NamedTuple):
    """All the mail to one address about one match, or about none."""

    token: str
    first_id_token: str | None
    """The random part of the Message-ID of the thread's first letter."""
    subject: str | None
    """The subject of the thread's latest notice."""
    told: int
    """The last event that an answer has covered, and that so needs no notice."""


class Status(NamedTuple):
    """How mail to and from one address is going."""

    address: str
    last_heard: int | None
    waiting: int
    """The number of letters to this address that have not been sent."""
    not_understood: int
    """The number of the address's latest replies in a row that did nothing."""
    stopped: bool
    bounced: bool
    refusal: str | None
    """The reason why a server last refused a letter that still waits."""


def token_for_no_move(token: str) -> str:
    """Return a thread's second reply token, which goes on a mail that asks for no move."""
    return token[:1].translate(str.maketrans(_FIRST, _FIRST_FOR_NO_MOVE)) + token[1:]


def by_token(store: Store, token: str) -> ReplyAddress | None:
    stored = token[:1].translate(str.maketrans(_FIRST_FOR_NO_MOVE, _FIRST)) + token[1:]
    sql = (
        "SELECT ?1, address, nullif(match_id, 0), token != ?1, ?2 FROM mail_tokens"
        " WHERE token = ?1 OR old_token = ?1"
    )
    return next((ReplyAddress(*row) for row in store.rows(sql, stored, stored != token)), None)


def replace_tokens(store: Store) -> None:
    with store.write():
        for token in store.column("SELECT token FROM mail_tokens"):
            sql = "UPDATE mail_tokens SET token = ?1, old_token = ?2 WHERE token = ?2"
            store.rows(sql, random_token(), token)


def thread(store: Store, address: str, match: int | None) -> Thread | None:
    sql = (
        "SELECT token, first_word, subject, told FROM mail_tokens"
        " WHERE address = ? AND match_id = ?"
    )
    return next((Thread(*row) for row in store.rows(sql, address, match or 0)), None)


def note_letter(
    store: Store, address: str, match: int | None, id_token: str | None, subject: str, told: int
) -> None:
    """Record a letter in the thread of this address and match, and start the thread if it is new.

    The thread keeps its first `id_token`, its latest nonempty `subject` and its highest `told`.
    """
    store.rows(
        "INSERT INTO mail_tokens (token, address, match_id, first_word, subject, told)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (address, match_id) DO UPDATE SET"
        " first_word = coalesce(first_word, ?4), subject = coalesce(?5, subject),"
        " told = max(told, ?6)",
        *(random_token(), address, match or 0, id_token, subject or None, told),
    )


def set_reminder(store: Store, address: str, match: int | None, at: int | None) -> None:
    sql = "UPDATE mail_tokens SET remind_at = ? WHERE address = ? AND match_id = ?"
    store.rows(sql, at, address, match)


def due_reminders(store: Store, now: int) -> list[tuple[str, int]]:
    """List the address and the match of each invitation whose reminder is due."""
    return store.rows("SELECT address, match_id FROM mail_tokens WHERE remind_at <= ?", now)


def record_if_new(store: Store, digest: str, now: int) -> bool:
    """Record the digest of a received message, and return whether it is new.

    Each is kept for at least a year, and the latest ALWAYS_REMEMBERED whatever the clock says.
    """
    store.rows(
        # The plus keeps SQLite from the index on `at`, which would walk all that must be kept.
        "DELETE FROM mail_seen WHERE +at < ?1 AND rowid < min("
        " (SELECT max(rowid) FROM mail_seen) - ?2, (SELECT min(rowid) FROM mail_seen) + 10)",
        now - 365 * DAY,
        ALWAYS_REMEMBERED,
    )
    store.rows("INSERT OR IGNORE INTO mail_seen VALUES (?, ?)", digest, now)
    return bool(store.value("SELECT changes()"))


def note_reply(store: Store, address: str, at: int, was_understood: bool) -> None:
    store.rows("INSERT OR IGNORE INTO mail_players (address, stopped) VALUES (?, 0)", address)
    store.rows(
        "UPDATE mail_players SET last_heard = max(coalesce(last_heard, 0), ?),"
        " not_understood = CASE WHEN ? THEN 0 ELSE coalesce(not_understood, 0) + 1 END,"
        " last_event = (SELECT max(id) FROM events) WHERE address = ?",
        *(at, was_understood, address),
    )
    store.rows("DELETE FROM mail_bounces WHERE address = ?", address)


def note_bounce(store: Store, address: str) -> None:
    """Mark an address as bounced, until it next replies."""
    store.rows("INSERT OR IGNORE INTO mail_bounces VALUES (?)", address)


def has_moved_since(store: Store, address: str, match: int, at: int, by_mail_too: bool) -> bool:
    """Tell whether the address's player has a move in the match that is dated after `at`.

    With `by_mail_too`, one dated `at` also counts. Without it, only moves recorded since their last
    mail count: that mail's own move may be dated late, as none predates the match's last event.
    """
    return store.has_row(
        "SELECT 1 FROM events WHERE match_id = ?2 AND player = ?1 AND kind = 'guessed'"
        " AND CASE WHEN ?4 THEN at >= ?3 ELSE at > ?3 AND id >"
        "  (SELECT total(last_event) FROM mail_players WHERE address = ?1) END",
        *(address, match, at, by_mail_too),
    )


def statuses(store: Store) -> list[Status]:
    rows = store.rows(
        "SELECT t.address, last_heard,"
        " (SELECT count(*) FROM mail_outbox o WHERE o.address = t.address AND done_at IS NULL),"
        " coalesce(not_understood, 0), stopped, t.address IN mail_bounces, (SELECT refusal FROM"
        "  mail_outbox o WHERE o.address = t.address AND done_at IS NULL ORDER BY tried_at DESC)"
        " FROM (SELECT DISTINCT address FROM mail_tokens) t LEFT JOIN mail_players USING (address)"
        " ORDER BY t.address"
    )
    found = map(Status._make, rows)
    return [row._replace(stopped=bool(row.stopped), bounced=bool(row.bounced)) for row in found]


def has_replied(store: Store, address: str) -> bool:
    return store.has_row("SELECT 1 FROM mail_players WHERE address = ?", address)


def set_stopped(store: Store, address: str, stopped: bool) -> None:
    store.rows(
        "INSERT INTO mail_players (address, stopped) VALUES (?1, ?2)"
        " ON CONFLICT (address) DO UPDATE SET stopped = ?2",
        *(address, stopped),
    )


def has_stopped(store: Store, address: str) -> bool:
    return bool(store.value("SELECT stopped FROM mail_players WHERE address = ?", address))


def random_token() -> str:
    return os.urandom(TOKEN_LENGTH // 2).hex()
