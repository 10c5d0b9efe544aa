"""The format of the file, as named migrations.

A released migration never changes. To change the format, add one and raise `header.FORMAT`.
"""

import sqlite3
import time
from contextlib import closing, suppress
from functools import cache

from sqlite_utils import Database, Migrations
from sqlite_utils.db import quote_identifier

migrations = Migrations("smartermind")


def wrap(connection: sqlite3.Connection) -> Database:
    return Database(connection, execute_plugins=False)


def is_intact(db: Database) -> bool:
    """Tell whether the file has every SQL table, column and index that the migrations make."""
    return _todays_parts() <= _parts(db)


@cache
def _todays_parts() -> set[object]:
    with closing(sqlite3.connect(":memory:")) as blank:
        migrations.apply(model := wrap(blank))
        return _parts(model)


def _parts(db: Database) -> set[object]:
    columns = (
        (table.name, *column) for table in db.tables for column in table.columns_dict.items()
    )
    return {*db.execute("SELECT name FROM sqlite_master"), *columns}


# Format 1


@migrations()
def matches_and_events(db: Database) -> None:
    matches = db.create_table(
        "matches",
        {
            "id": int,
            "pegs": int,
            "colors": int,
            "repeats": int,
            "challenger": str,
            "invited": str,
            "level": str,
            "challenger_spare": str,
            "opponent_spare": str,
            # The columns below follow from the events, and are kept only to find matches quickly.
            "opponent": str,
            "state": str,
            "due_at": int,
            "tick_at": int,
        },
        pk="id",
        not_null={"pegs", "colors", "repeats", "challenger", "challenger_spare", "opponent_spare"},
    )
    matches.create_index(["challenger", "state"])
    matches.create_index(["opponent", "state"])
    db.execute("CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL")
    db.execute("CREATE INDEX matches_tick ON matches (tick_at) WHERE tick_at IS NOT NULL")

    events = db.create_table(
        "events",
        {
            "id": int,
            "match_id": int,
            "kind": str,
            "at": int,
            "player": str,
            "guess": str,
            "black": int,
            "white": int,
            "board": str,
            "code": str,
        },
        pk="id",
        not_null={"match_id", "kind", "at"},
        foreign_keys=[("match_id", "matches", "id")],
    )
    events.create_index(["match_id"])
    db.execute("CREATE INDEX results ON events (at) WHERE kind = 'decided'")


@migrations()
def mail(db: Database) -> None:
    db.create_table(
        "mail_office", {"id": int, "address": str, "allowed": str, "notified": int}, "id"
    )
    # The addresses that have replied.
    db.create_table("mail_players", {"address": str, "stopped": int}, pk="address")
    tokens = db.create_table(
        "mail_tokens",
        # A match_id of 0 is no match. `told` is the last event that an answer has covered.
        {"token": str, "address": str, "match_id": int, "told": int},
        pk="token",
    )
    tokens.create_index(["address", "match_id"], unique=True)
    db.create_table("mail_seen", {"digest": str, "at": int}, pk="digest").create_index(["at"])
    outbox = db.create_table(
        "mail_outbox",
        {
            "id": int,
            "address": str,
            "purpose": str,
            "topic": str,
            "match_id": int,
            "note": str,
            "thread": str,
            "listing": str,
            "message_id": str,
            "done_at": int,
        },
        pk="id",
    )
    outbox.create_index(["address"])
    outbox.create_index(["done_at"])


# Format 2


@migrations()
def mail_threads_and_mailboxes(db: Database) -> None:
    db.table("mail_tokens").add_column("first_word", str).add_column("subject", str)
    outbox = db.table("mail_outbox")
    outbox.add_column("words", str).add_column("subject", str)
    outbox.add_column("queued_at", int).add_column("deferred_at", int)
    db.create_table(
        "mail_drops", {"address": str, "reason": str, "count": int}, pk=("address", "reason")
    )
    db.create_table(
        "mail_bookmarks",
        {
            "mailbox": str,
            "validity": int,
            "last_uid": int,
            "old_until": int,
            "first_fetched_at": int,
        },
        pk="mailbox",
    )


@migrations()
def dice_keys_news_and_notes(db: Database) -> None:
    db.table("matches").add_column("dice", str).add_column("key", bytes)
    db.execute("UPDATE matches SET dice = hex(randomblob(16)) WHERE level IS NOT NULL")
    db.execute("CREATE INDEX matches_key ON matches (key, challenger) WHERE key IS NOT NULL")
    db.execute("CREATE INDEX matches_running ON matches (id) WHERE due_at IS NOT NULL")

    # `last_event` follows from the events, and finds the matches in which something has happened.
    db.table("matches").add_column("last_event", int)
    db.execute(
        "UPDATE matches SET last_event = (SELECT max(id) FROM events WHERE match_id = matches.id)"
    )
    db.table("matches").create_index(["challenger", "last_event"])
    db.table("matches").create_index(["opponent", "last_event"])

    # This index has all that the standings need of an event, so they read no page of `events`.
    db.execute("DROP INDEX results")
    db.execute(
        "CREATE INDEX results ON events (at, id, match_id, player, kind) WHERE kind = 'decided'"
    )

    db.create_table("news_read", {"player": str, "event": int}, pk="player")
    db.create_table(
        "notes",
        {"player": str, "match_id": int, "ruled_out": str, "text": str},
        pk=("player", "match_id"),
        foreign_keys=[("match_id", "matches", "id")],
    )


@migrations()
def leagues(db: Database) -> None:
    db.create_table(
        "leagues",
        {
            "id": int,
            "name": str,
            "kind": str,
            "organizer": str,
            "pegs": int,
            "colors": int,
            "repeats": int,
            "games": int,
            "state": str,
            "round": int,
        },
        pk="id",
    ).create_index(["name"], unique=True)
    db.create_table(
        "league_players",
        # `seat` is the order of joining or of seeding, and NULL for one who left before the start.
        {"league": str, "player": str, "seat": int, "left_in": int},
        pk=("league", "player"),
        foreign_keys=[("league", "leagues", "name")],
    ).create_index(["player"])
    db.create_table(
        "league_news",
        {
            "id": int,
            "player": str,
            "league": str,
            "round": int,
            "at": int,
            "unread": int,
            "unmailed": int,
        },
        pk="id",
        foreign_keys=[("league", "leagues", "name")],
    )
    db.execute("CREATE INDEX league_news_unread ON league_news (player) WHERE unread")
    db.execute("CREATE INDEX league_news_unmailed ON league_news (id) WHERE unmailed")

    matches = db.table("matches")
    matches.add_column("void", int).add_column("league", str).add_column("round", int)
    # `outcome` follows from the events, and spares a large league from reading them all.
    matches.add_column("outcome", str)
    db.execute("CREATE INDEX matches_league ON matches (league, round) WHERE league IS NOT NULL")


# Format 3


@migrations()
def strengths(db: Database) -> None:
    db.table("matches").add_column("strength", int)
    # `beaten` is the strength again, if the challenger won. It follows from the events.
    db.table("matches").add_column("beaten", int)
    db.execute(
        "UPDATE matches SET strength = "
        "CASE level WHEN 'easy' THEN 2 WHEN 'normal' THEN 5 ELSE 6 END"
        " WHERE level IS NOT NULL"
    )
    db.execute(
        "UPDATE matches SET beaten = strength WHERE strength IS NOT NULL AND challenger IN"
        " (SELECT player FROM events WHERE match_id = matches.id AND kind = 'decided')"
    )
    db.execute(
        "CREATE INDEX matches_beaten ON matches (challenger, beaten)"
        " WHERE beaten IS NOT NULL AND void IS NOT 1"
    )


@migrations()
def puzzles(db: Database) -> None:
    db.create_table("daily_codes", {"date": str, "code": str, "seed": str}, pk="date")
    puzzles = db.create_table(
        "puzzles",
        {
            "id": int,
            "player": str,
            "date": str,  # NULL for solo
            "pegs": int,
            "colors": int,
            "repeats": int,
            "code": str,
            "seed": str,
            "deadline": int,
            "board": str,
            "moves": str,  # the guesses, with a space between them
            "times": str,  # of the moves, as a JSON list
            "ruled_out": str,
            "note": str,
        },
        pk="id",
    )
    puzzles.create_index(["player", "date"], unique=True)
    puzzles.create_index(["date"])
    db.execute(
        "CREATE INDEX puzzles_solved ON puzzles (player, date, board) WHERE board = 'solved'"
    )


@migrations()
def mail_buttons_and_status(db: Database) -> None:
    db.table("mail_office").add_column("last_fetch", int)
    db.table("mail_outbox").add_column("offers", str)
    players = db.table("mail_players")
    players.add_column("last_heard", int).add_column("not_understood", int)
    players.add_column("last_event", int)  # the table's last, once their latest mail was handled
    db.create_table("mail_bounces", {"address": str}, pk="address")


@migrations()
def reminders_of_invitations(db: Database) -> None:
    db.table("mail_tokens").add_column("remind_at", int)
    db.execute("CREATE INDEX mail_reminders ON mail_tokens (remind_at) WHERE remind_at IS NOT NULL")
    db.execute(
        "UPDATE mail_tokens SET remind_at = (SELECT due_at - 4 * 86400 FROM matches"
        " WHERE id = match_id AND invited = address AND state = 'pending')"
    )


@migrations()
def withheld_mail(db: Database) -> None:
    columns = {"mailbox": str, "uid": int, "since": int}
    db.create_table("mail_withheld", columns, pk=("mailbox", "uid"))


@migrations()
def longer_rounds_forfeits_and_returns(db: Database) -> None:
    for name in ("leagues", "matches"):
        db.table(name).add_column("days", int, not_null_default=3)
        db.table(name).add_column("deal", int, not_null_default=0)
    # `forfeits` is 1 for the challenger plus 2 for the opponent, or NULL if nobody can forfeit.
    db.table("matches").add_column("forfeits", int)
    # `away` is JSON: the rounds in which a player left and came back, for each time that they did.
    db.table("league_players").add_column("removed", int).add_column("away", str)
    db.table("league_news").add_column("kind", str)
    db.execute("UPDATE league_news SET kind = CASE WHEN round THEN 'round' ELSE 'ended' END")
    db.execute("CREATE INDEX league_invitations ON league_news (league) WHERE kind = 'invited'")
    db.execute("CREATE INDEX leagues_open ON leagues (id) WHERE state = 'open'")


@migrations()
def bookmarks_for_the_tables_news(db: Database) -> None:
    columns = {"player": str, "event": int, "announcement": int}
    db.create_table("table_news_read", columns, pk="player")
    db.execute("CREATE INDEX league_news_for_all ON league_news (id) WHERE player = ''")


# Format 4


@migrations()
def how_far_the_mailbox_is_read(db: Database) -> None:
    db.table("mail_office").add_column("fetch_started", int).add_column("read_until", int)
    db.execute("UPDATE mail_office SET fetch_started = last_fetch, read_until = last_fetch")


@migrations()
def marks_and_hints(db: Database) -> None:
    db.table("notes").add_column("marks", str)
    db.table("puzzles").add_column("marks", str).add_column("hinted", int)
    db.table("matches").add_column("hinted", int)


@migrations()
def seeds(db: Database) -> None:
    """Rename `seed` to `par_secret`, and add a new `seed`, which existing codes do not have."""
    for name in ("daily_codes", "puzzles"):
        db.execute(f"ALTER TABLE {name} RENAME COLUMN seed TO par_secret")
        db.table(name).add_column("seed", str)


@migrations()
def pauses(db: Database) -> None:
    db.table("leagues").add_column("paused_until", int)
    db.execute("CREATE INDEX leagues_paused ON leagues (paused_until) WHERE paused_until NOT NULL")


# Format 5


@migrations()
def random_codes(db: Database) -> None:
    db.table("events").add_column("is_random", int)


@migrations()
def pauses_stop_the_clocks(db: Database) -> None:
    """Add pauses to matches. A league's pause that is under way stops their clocks from now on."""
    db.table("matches").add_column("pauses", str)  # JSON: the start and the end of each
    now = int(time.time())
    paused = db.execute("SELECT name, paused_until FROM leagues WHERE paused_until > ?", [now])
    for league, until in paused.fetchall():
        db.execute(
            "UPDATE matches SET pauses = :pauses, due_at = due_at + (due_at > :now) * :length,"
            " tick_at = tick_at + (tick_at > :now) * :length"
            " WHERE league = :league AND state = 'active'",
            {"pauses": f"[[{now}, {until}]]", "now": now, "length": until - now, "league": league},
        )


@migrations()
def replaced_reply_addresses(db: Database) -> None:
    db.table("mail_tokens").add_column("old_token", str)
    db.execute("CREATE INDEX mail_old_tokens ON mail_tokens (old_token) WHERE old_token NOT NULL")


@migrations()
def erasures(db: Database) -> None:
    """Add a table that lists each forgotten player until the file's free space is cleared."""
    db.create_table("erasures", {"new_name": str})


@migrations()
def when_mail_was_set_up(db: Database) -> None:
    """Add the time of mail's set-up. It stays NULL in an upgrade, so no waiting mail is skipped."""
    db.table("mail_office").add_column("set_up_at", int)


@migrations()
def daily_notes(db: Database) -> None:
    """Move notes on a daily code out of its board, so that they can come before its first move."""
    columns = dict.fromkeys(("player", "date", "ruled_out", "marks", "text"), str)
    db.create_table("daily_notes", columns, pk=("player", "date"))
    has_notes = "date NOT NULL AND coalesce(ruled_out, marks, note) NOT NULL"
    db.execute(
        "INSERT INTO daily_notes SELECT player, date, ruled_out, marks, note FROM puzzles"
        f" WHERE {has_notes}"
    )
    db.execute(
        f"UPDATE puzzles SET (ruled_out, marks, note) = (NULL, NULL, NULL) WHERE {has_notes}"
    )


@migrations()
def no_stored_level(db: Database) -> None:
    """Drop the computer's level, which follows from its strength."""
    indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = 'matches'"
    kept = dict(db.execute(indexes).fetchall())
    for name in kept:  # `transform` cannot carry over a partial index.
        db.execute(f"DROP INDEX {quote_identifier(name)}")
    db.table("matches").transform(drop={"level"})
    for sql in kept.values():
        with suppress(sqlite3.OperationalError):  # A host's own index may be on that column.
            db.execute(sql)


@migrations()
def ids_are_never_used_again(db: Database) -> None:
    """Make ids AUTOINCREMENT, since someone may still have the id of a deleted or lost row."""
    for name in ("matches", "events", "puzzles", "league_news", "mail_outbox"):
        listed = "SELECT sql FROM sqlite_master WHERE tbl_name = ? ORDER BY type != 'table'"
        table, *indexes = (sql for (sql,) in db.execute(listed, [name]).fetchall())
        columns = table[table.index("(") :].replace("PRIMARY KEY", "PRIMARY KEY AUTOINCREMENT")
        db.execute(f"CREATE TABLE new {columns}")
        db.execute(f"INSERT INTO new SELECT * FROM {name}")
        db.execute(f"DROP TABLE {name}")
        db.execute(f"ALTER TABLE new RENAME TO {name}")
        for index in indexes:
            db.execute(index)


# Format 6


@migrations()
def restores(db: Database) -> None:
    db.table("matches").add_column("restores", str)
    db.create_table("backup_date", {"id": int, "at": int}, pk="id")


@migrations()
def refused_mail_backs_off(db: Database) -> None:
    db.table("mail_outbox").add_column("tried_at", int).add_column("refusal", str)


@migrations()
def matches_at_one_keyboard(db: Database) -> None:
    db.table("matches").add_column("at_one_keyboard", int)
