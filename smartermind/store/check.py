"""Checking every page and every match of a file."""

from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from smartermind.errors import Unusable
from smartermind.game import rules
from smartermind.game.match import Match
from smartermind.store import faults, matches
from smartermind.store.backup import backup
from smartermind.store.file import Store


def check(store: Store) -> int:
    """Check every page and match, and count the matches. It reads a copy, so play goes on."""
    with TemporaryDirectory() as folder:
        copy = Store(Path(folder, "copy.db"))
        backup(store, copy.path)
        with closing(copy), closing(Store(Path(folder, "none.db"), personal=True)) as blank:
            cause = faults.DAMAGED
            with suppress(Unusable):  # which would name the copy
                if copy.rows("SELECT 1 FROM sqlite_master WHERE type = 'trigger'"):
                    cause = "holds an SQL trigger, which could give codes away: drop it"
                elif _is_whole(copy, blank):
                    return int(copy.value("SELECT count(*) FROM matches"))
    raise faults.fault(store.path, cause)


def _is_whole(store: Store, blank: Store) -> bool:
    with store.utils() as db, blank.utils() as model:
        return (
            db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            and not db.execute("PRAGMA foreign_key_check").fetchall()
            and all(db.table(t.name).columns_dict == t.columns_dict for t in model.tables)
            and all(
                _adds_up(matches.load(store, row.pop("id")), tuple(row.values()))
                for row in db.table("matches").rows_where(select=f"id, {matches.DERIVED}")
            )
        )


def _adds_up(match: Match, derived: tuple[object, ...]) -> bool:
    """The markers are those that the codes give, and the match is filed where it belongs."""
    for player in match.players:
        for guess, *markers, _ in match.moves(player):
            code = match.code(match.rival(player)) or ()
            if len(code) != len(guess) or rules.score(code, guess) != tuple(markers):
                return False
    return derived == matches.derived(match)
