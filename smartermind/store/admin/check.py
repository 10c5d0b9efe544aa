"""Checking every page and every match of a file."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from smartermind.errors import Damaged, Refusal, Unusable, Why
from smartermind.game.leagues.rounds import Rounds
from smartermind.store import faults, matches, puzzles, schema
from smartermind.store.faults import Ruined
from smartermind.store.file import Store
from smartermind.store.leagues import leagues

MOST_NAMED = 20  # damaged matches, leagues and puzzles


def check(path: Path) -> int:
    """Refuse a file with any damage, or count its matches. A copy is read, so play goes on."""
    with temporary_copy(path) as copy:
        if damaged := damaged_parts(copy, called=path):
            named = (str(faults.damage(path, what)) for what in damaged[:MOST_NAMED])
            unnamed = len(damaged) - MOST_NAMED
            more = [f"So are {unnamed:,} more."] if unnamed > 0 else []
            raise Unusable(Why.STORAGE, "\n".join([*named, *more]))
        return int(copy.value("SELECT count(*) FROM matches"))


@contextmanager
def temporary_copy(path: Path) -> Iterator[Store]:
    """Copy a file, so that it can be upgraded and changed while the original stays as it is."""
    with TemporaryDirectory() as folder, closing(Store(Path(folder, "copy-in-TMPDIR.db"))) as copy:
        Store.copy(path, copy.path)
        yield copy


def damaged_parts(copy: Store, called: Path) -> list[str]:
    """Name the damaged matches, leagues, puzzles and orphan rows in a copy of the file `called`.

    Refuse a file that has an SQL trigger, or whose pages or schema are damaged.
    """
    try:
        with copy.utils() as db:
            if db.triggers:
                raise faults.fault(
                    called, "has an SQL trigger, which could give codes away: drop it"
                )
            if copy.rows("PRAGMA integrity_check") != [("ok",)] or not schema.is_intact(db):
                raise Ruined(called, faults.DAMAGED)
        strays = (f"row {row} of {name}" for name, row, *_ in copy.rows("PRAGMA foreign_key_check"))
        return [*_damaged_matches(copy), *_damaged_leagues(copy), *puzzles.damaged(copy), *strays]
    except Ruined as ruin:
        raise Ruined(called, ruin.flaw) from None


def _damaged_matches(store: Store) -> Iterator[str]:
    """Name the matches that do not load, or whose derived columns disagree with their facts."""
    with store.utils() as db:
        for row in db.table("matches").rows_where(select=f"id, {matches.DERIVED}"):
            number, *derived = row.values()
            with suppress(Damaged):
                if matches.derived(matches.load(store, number)) == tuple(derived):
                    continue
            yield f"match {number}"


def _damaged_leagues(store: Store) -> Iterator[str]:
    """Name the leagues that do not load, or that should have moved on."""
    for name in leagues.names(store):
        with suppress(Refusal):
            league = leagues.load(store, name)
            if Rounds(league).play_on() == (league, []):
                continue
        yield f"the league {name}"
