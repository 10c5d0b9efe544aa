"""The clock's work in leagues: timing out a round's matches, and ending pauses."""

from smartermind.service.changes import change_each
from smartermind.service.clock import clock
from smartermind.store.file import Store
from smartermind.store.leagues import queries


def settle_league(store: Store, league: str) -> None:
    change_each(store, queries.due_matches(store, league, clock()))
    end_pauses(store)


def end_pauses(store: Store) -> None:
    """Begin the matches that have waited for a league's pause to end."""
    for league in queries.leagues_whose_pause_is_over(store, clock()):
        from smartermind.service.leagues import rounds

        with store.write():
            rounds.move_on(store, league)
