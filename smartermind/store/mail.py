"""The tables of play by mail: the office, reply addresses, mail seen, and the outbox."""

import os
from collections.abc import Iterator, Sequence

from smartermind.game.match import DAY, Kind
from smartermind.store import events
from smartermind.store.file import Row, Store

TOKEN_LENGTH = 24  # hexadecimal digits: 96 random bits

_LETTER = "message_id, address, purpose, topic, match_id, note, thread, listing"


def office(store: Store) -> tuple[str, tuple[str, ...]] | None:
    """The game's address, and who is allowed to play through it."""
    rows = store.rows("SELECT address, allowed FROM mail_office")
    return (rows[0][0], tuple(rows[0][1].split())) if rows else None


def open_office(store: Store, address: str, allowed: Sequence[str]) -> None:
    """Notices start from now: what happened before the first set-up is not mailed."""
    store.rows(
        "INSERT INTO mail_office VALUES (1, ?1, ?2, ?3)"
        " ON CONFLICT (id) DO UPDATE SET address = ?1, allowed = ?2",
        address,
        " ".join(allowed),
        events.last_id(store),
    )


# Who is writing


def token(store: Store, address: str, match: int | None) -> str:
    sql = "SELECT token FROM mail_tokens WHERE address = ? AND match_id = ?"
    return str(store.value(sql, address, match or 0))


def token_match(store: Store, token: str, address: str) -> int | None:
    """The match of this address's token, 0 if it has none, and None if it is not theirs."""
    sql = "SELECT match_id FROM mail_tokens WHERE token = ? AND address = ?"
    match: int | None = store.value(sql, token, address)
    return match


def first_sight(store: Store, digest: str, now: int) -> bool:
    """A message is remembered for a year. Mail servers give up on one within days."""
    store.rows("DELETE FROM mail_seen WHERE at < ?", now - 365 * DAY)
    store.rows("INSERT OR IGNORE INTO mail_seen VALUES (?, ?)", digest, now)
    return bool(store.value("SELECT changes()"))


def note_reply(store: Store, address: str) -> None:
    store.rows("INSERT OR IGNORE INTO mail_players VALUES (?, 0)", address)


def set_stopped(store: Store, address: str, stopped: bool) -> None:
    store.rows("UPDATE mail_players SET stopped = ? WHERE address = ?", stopped, address)


def has_stopped(store: Store, address: str) -> bool:
    return bool(store.value("SELECT stopped FROM mail_players WHERE address = ?", address))


# The outbox


def has_replied(store: Store, address: str) -> bool:
    return bool(store.value("SELECT 1 FROM mail_players WHERE address = ?", address))


def forget_sent(store: Store, before: int) -> None:
    store.rows("DELETE FROM mail_outbox WHERE done_at < ?", before)


def purposes(store: Store, address: str) -> list[str]:
    """Of the letters to this address that wait or are not yet forgotten, newest first."""
    sql = "SELECT purpose FROM mail_outbox WHERE address = ? ORDER BY id DESC"
    return [purpose for (purpose,) in store.rows(sql, address)]


def add_letter(store: Store, letter: Row, told: int) -> None:
    """`told` is the last event that the letter makes it needless to send a notice of."""
    store.rows(
        f"INSERT INTO mail_outbox ({_LETTER}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(_random_word(), *letter),
    )
    store.rows(
        "INSERT INTO mail_tokens VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (address, match_id) DO UPDATE SET told = max(told, ?4)",
        *(_random_word(), letter[0], letter[3] or 0, told),
    )


def waiting(store: Store) -> Iterator[Row]:
    """The number and the columns of each letter that has not left, oldest first."""
    number = 0
    while rows := store.rows(
        f"SELECT id, {_LETTER} FROM mail_outbox"
        " WHERE done_at IS NULL AND id > ? ORDER BY id LIMIT 1",
        number,
    ):
        number = rows[0][0]
        yield rows[0]


def count_waiting(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM mail_outbox WHERE done_at IS NULL"))


def mark_done(store: Store, number: int, now: int) -> None:
    with store.write():
        store.rows("UPDATE mail_outbox SET done_at = ? WHERE id = ?", now, number)


# Notices


def has_news(store: Store) -> bool:
    return bool(store.value("SELECT notified FROM mail_office") < events.last_id(store))


def take_news(store: Store, most: int) -> list[tuple[int, int, Kind, str | None]]:
    """Move on by so many events, and give those that may need a notice: id, match, kind, player.

    Of a match's two `code_set` events only the second is given, as guessing starts with it.
    """
    after = store.value("SELECT notified FROM mail_office")
    last = min(after + most, events.last_id(store))
    store.rows("UPDATE mail_office SET notified = ?", last)
    rows = store.rows(
        "SELECT e.id, match_id, kind, player FROM events e JOIN matches m ON m.id = match_id"
        " WHERE e.id > ? AND e.id <= ? AND (challenger LIKE '%@%' OR opponent LIKE '%@%')"
        " AND (kind != 'code_set' OR EXISTS (SELECT 1 FROM events"
        "  WHERE match_id = m.id AND kind = 'code_set' AND id < e.id)) ORDER BY e.id",
        after,
        last,
    )
    kinds = {kind.value: kind for kind in Kind}
    return [(event, match, kinds[kind], by) for event, match, kind, by in rows if kind in kinds]


def last_told(store: Store, address: str, match: int) -> int:
    sql = "SELECT told FROM mail_tokens WHERE address = ? AND match_id = ?"
    return store.value(sql, address, match) or 0


def _random_word() -> str:
    return os.urandom(TOKEN_LENGTH // 2).hex()
