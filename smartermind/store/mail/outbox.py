"""Letters that wait or were lately sent, and the dropped mail that is not yet reported."""

from collections.abc import Mapping, Sequence

from smartermind.game.match import HOUR
from smartermind.store.file import Row, Store
from smartermind.store.mail.correspondents import random_token

_FIELDS = (
    *("address", "purpose", "topic", "match", "note"),
    *("thread", "listing", "words", "subject", "offers"),
)
_COLUMN_OF = {"match": "match_id"}
_COLUMNS = ", ".join(["message_id", *(_COLUMN_OF.get(field, field) for field in _FIELDS)])


def add(store: Store, letter: Mapping[str, object], now: int) -> str:
    """Queue a letter, and return the random part of its Message-ID."""
    id_token = random_token()
    row = {_COLUMN_OF.get(field, field): letter[field] for field in _FIELDS}
    store.insert("mail_outbox", row | {"message_id": id_token, "queued_at": now})
    return id_token


def next_waiting(store: Store, after: int) -> Row | None:
    """Return the number and _COLUMNS of the first unsent letter numbered above `after`, or None."""
    sql = f"SELECT id, {_COLUMNS} FROM mail_outbox WHERE done_at IS NULL AND id > ? ORDER BY id"
    return next(iter(store.rows(f"{sql} LIMIT 1", after)), None)


def count_waiting(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM mail_outbox WHERE done_at IS NULL"))


def waiting_about(store: Store, address: str, match: int) -> list[tuple[str, str]]:
    """List (purpose, topic) of each unsent, never refused letter to this address on this match."""
    return store.rows(
        "SELECT purpose, topic FROM mail_outbox"
        " WHERE address = ? AND match_id = ? AND done_at IS NULL AND deferred_at IS NULL",
        *(address, match),
    )


def purposes(store: Store, address: str, now: int, age: int) -> list[str]:
    """List the purposes of letters queued to `address` in the last `age` seconds, newest first."""
    return store.column(
        "SELECT purpose FROM mail_outbox WHERE address = ?1"
        " AND abs(coalesce(queued_at, done_at, ?2) - ?2) <= ?3 ORDER BY id DESC",
        *(address, now, age),
    )


def last_offers(store: Store, address: str) -> str:
    """Return the commands that the latest letter to this address offered, one to a line."""
    sql = "SELECT offers FROM mail_outbox WHERE address = ? ORDER BY id DESC LIMIT 1"
    return str(store.value(sql, address) or "")


def remove(store: Store, number: int) -> None:
    store.rows("DELETE FROM mail_outbox WHERE id = ?", number)


def mark_done(store: Store, number: int, now: int) -> None:
    store.rows("UPDATE mail_outbox SET done_at = ? WHERE id = ?", now, number)


def forget_sent(store: Store, now: int, age: int) -> None:
    """Delete letters sent over `age` seconds ago, or dated that far ahead by a wrong clock."""
    for test, time in [("<", now - age), (">", now + age)]:
        store.rows(f"DELETE FROM mail_outbox WHERE done_at {test} ?", time)


def is_resting(store: Store, number: int, now: int) -> bool:
    """Tell whether to put off a letter: its refusals span an hour, the last under an hour ago."""
    sql = "SELECT tried_at - deferred_at >= ?1 AND abs(?2 - tried_at) < ?1 FROM mail_outbox"
    return bool(store.value(f"{sql} WHERE id = ?3", HOUR, now, number))


def note_refusal(store: Store, number: int, now: int, reason: str) -> int:
    """Record that a server refused this letter, and return when that first happened."""
    store.rows(
        "UPDATE mail_outbox SET deferred_at = min(coalesce(deferred_at, ?1), ?1), tried_at = ?1,"
        " refusal = ?2 WHERE id = ?3",
        *(now, reason, number),
    )
    return int(store.value("SELECT deferred_at FROM mail_outbox WHERE id = ?", number) or now)


def note_drop(store: Store, address: str, reason: str) -> None:
    """Count a mail that was given up for this reason, to be reported to the operator."""
    store.rows(
        "INSERT INTO mail_drops VALUES (?, ?, 1)"
        " ON CONFLICT (address, reason) DO UPDATE SET count = count + 1",
        address,
        reason,
    )


def drops(store: Store) -> list[tuple[str, str, int]]:
    """List the address, reason and count of each kind of dropped mail that is not yet reported."""
    return store.rows("SELECT address, reason, count FROM mail_drops ORDER BY rowid")


def forget_drops(store: Store, reported: Sequence[tuple[str, str, int]]) -> None:
    with store.write():
        for drop in reported:
            store.rows("DELETE FROM mail_drops WHERE (address, reason, count) = (?, ?, ?)", *drop)
