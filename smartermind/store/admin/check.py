"""Checking every page and every match of a file."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from smartermind.errors import Damaged, Refusal, Unusable, Why
from smartermind.game.leagues.rounds import Rounds
from smartermind.store import faults, matches, puzzles, schema
from smartermind.store.admin.backup import backup
from smartermind.store.file import Store
from smartermind.store.leagues import leagues

MOST_NAMED = 20  # damaged matches, leagues and puzzles


def check(store: Store) -> int:
    """Refuse a file with any damage, and count its matches. It reads a copy, so play goes on."""
    with TemporaryDirectory() as folder, closing(Store(Path(folder, "copy.db"))) as copy:
        backup(store, copy.path)
        try:
            cause = _flaw(copy)
        except Unusable:  # its message would name the copy
            cause = faults.DAMAGED
        if cause:
            raise faults.fault(store.path, cause)
        damaged: list[int | str] = [*_damaged_matches(copy), *_damaged_leagues(copy)]
        damaged += puzzles.damaged(copy)
        if damaged:
            named = (str(faults.damage(store.path, what)) for what in damaged[:MOST_NAMED])
            more = [f"So are {len(damaged) - MOST_NAMED:,} more."] if damaged[MOST_NAMED:] else []
            raise Unusable(Why.STORAGE, "\n".join([*named, *more]))
        return int(copy.value("SELECT count(*) FROM matches"))


def _flaw(store: Store) -> str | None:
    """What is wrong with the file as a whole."""
    with store.utils() as db:
        if db.triggers:
            return "has an SQL trigger, which could give codes away: drop it"
        is_whole = (
            store.rows("PRAGMA integrity_check") == [("ok",)]
            and not store.rows("PRAGMA foreign_key_check")
            and schema.is_intact(db)
        )
    return None if is_whole else faults.DAMAGED


def _damaged_matches(store: Store) -> list[int]:
    """The matches that do not load, or that a search would not find where they belong."""
    damaged = []
    with store.utils() as db:
        for row in db.table("matches").rows_where(select=f"id, {matches.DERIVED}"):
            number, *derived = row.values()
            try:
                if matches.derived(matches.load(store, number)) != tuple(derived):
                    damaged.append(number)
            except Damaged:
                damaged.append(number)
    return damaged


def _damaged_leagues(store: Store) -> list[str]:
    """The leagues that do not load, or that should have moved on."""
    damaged = []
    for name in leagues.names(store):
        try:
            league = leagues.load(store, name)
            if Rounds(league).play_on() != (league, []):
                damaged.append(f"the league {name}")
        except Refusal:
            damaged.append(f"the league {name}")
    return damaged
