"""Preparing a backup for a restore, so that the game goes on from the moment of the backup."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from smartermind.errors import Damaged
from smartermind.game.leagues.facts import LeagueState
from smartermind.game.match import DAY, RUNNING, Fact, Kind, Match, Pause
from smartermind.service import changes
from smartermind.service.admin import forgetting
from smartermind.service.clock import clock
from smartermind.service.leagues import rounds
from smartermind.store import matches, search
from smartermind.store.admin import backup, carrying
from smartermind.store.admin.forgetting import vacuum
from smartermind.store.faults import Ruined
from smartermind.store.file import Store
from smartermind.store.leagues import leagues

TIME_TO_HEAR = DAY  # for which the clocks stay stopped after a restore


class Losses(NamedTuple):
    """What a restore would undo."""

    since: int
    """The time of the backup."""
    matches: list[int] | None = None
    """The matches that have changed since the backup, or None if the table cannot be read."""
    is_same_table: bool = False
    with_a_known_code: tuple[int, ...] = ()
    """The undecided matches of the backup whose code a player has seen since."""
    still_counting: tuple[int, ...] = ()
    """The league matches among those with a known code."""


def losses(path: Path, copy: Store) -> Losses:
    """Work out what restoring the backup `copy` would undo at `path`. Neither file is changed."""
    since = backup.made_at(copy, clock())
    with suppress(Ruined), closing(Store(path, if_older="read a copy")) as table:
        if path.exists() and not carrying.are_related(table, copy):
            return Losses(since, carrying.changed_matches(table, after=0))
        if path.exists():
            changed = carrying.changed_matches(table, search.last_event(copy))
            known = _with_a_known_code(table, copy, since)
            in_leagues = tuple(match.id for match in known if match.league)
            return Losses(since, changed, True, tuple(match.id for match in known), in_leagues)
    return Losses(since)


def prepare(copy: Store, table: Store | None) -> None:
    """Make `copy`, a copy of the backup, ready to replace `table`.

    Pause its matches, and void those whose code has been seen since. Carry over the table's used
    ids, league pauses, forgotten players and mail records.
    """
    now = clock()
    since = backup.made_at(copy, now)
    with copy.write():
        backup.remove_date(copy)
        related = None
        with suppress(Ruined):
            if table:
                carrying.carry_used_ids(table, copy)
                related = table if carrying.are_related(table, copy) else None
        with suppress(Ruined):
            for match in _with_a_known_code(related, copy, since) if related else ():
                matches.set_void(copy, match.id, True)
        for match in _matches_running_at(copy, since):
            _stop_the_clock(copy, match, since, now)
        if related:
            carrying.end_holds(copy)  # A player in a held match could not be forgotten.
            for carry in (_pause_again, _forget_again, carrying.carry_mail):
                with suppress(Ruined):  # If one step meets damage, the next may still work.
                    carry(related, copy)
    vacuum(copy)


def _matches_running_at(copy: Store, at: int) -> Iterator[Match]:
    """Yield the backup's matches that were still running at this time, as they were saved."""
    for page in search.of_everyone(copy, with_ended=False):
        for match in matches.load_page(copy, page, skip_damaged=True):
            if changes.settle(copy, match, at).state in RUNNING:
                yield match


def _with_a_known_code(table: Store, copy: Store, since: int) -> list[Match]:
    """List the backup's undecided, unvoided matches whose code `table` may have shown since."""

    def closed_boards(match: Match) -> int:
        return sum(fact.kind is Kind.BOARD_CLOSED for fact in match.facts)

    return [
        match
        for match in reversed(list(_matches_running_at(copy, since)))
        for later in matches.load_page(table, [match.id], skip_damaged=True)
        if not (match.result or match.void) and later.spares == match.spares
        # A void match counts one more, since an earlier restore has opened a board again.
        if closed_boards(later) + (1 if later.void else 0) > closed_boards(match)
    ]


def _stop_the_clock(copy: Store, match: Match, since: int, now: int) -> None:
    """Pause a match from `since`, the backup's time, to a day from now, and record the restore."""
    if match.deadline and match.deadline <= since:  # A held match may lose its last move.
        since = match.deadline - 1
    restores = (*match.clock.restores, Pause(since, now + TIME_TO_HEAR))
    stopped = match._replace(clock=match.clock._replace(restores=restores))
    matches.save_pauses(copy, stopped)
    matches.save(copy, stopped, stopped.record(Fact(Kind.RESTORED, now)))


def _pause_again(table: Store, copy: Store) -> None:
    """Pause each running league in the backup that is paused at the table now."""
    for name, until in carrying.pauses(table, clock()):
        with suppress(Damaged):
            league = leagues.load(copy, name) if leagues.exists(copy, name) else None
            if league and league.state is LeagueState.RUNNING:
                rounds.play_on(copy, league, league._replace(paused_until=until), clock())


def _forget_again(table: Store, copy: Store) -> None:
    """Erase from the backup each player who has been forgotten since it was made."""
    for name in dict.fromkeys(list(carrying.forgotten(table, copy))):
        forgetting.erase(copy, name)
