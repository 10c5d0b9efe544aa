"""What the table has recorded: its events, the standings, and each player's record."""

from collections import Counter
from collections.abc import Callable, Iterator

from smartermind.game.notation import LARGEST
from smartermind.game.standings import Record, rate
from smartermind.game.stats import Stats, stats
from smartermind.game.views import ONLOOKER, Event, View, view
from smartermind.service.changes import current, each_current
from smartermind.service.clock import clock
from smartermind.service.puzzles import daily_stats
from smartermind.service.upkeep import settle
from smartermind.store import events, export, results
from smartermind.store.file import Store

POLL = 0.2  # seconds between looks for a new event


def follow(
    store: Store,
    after: int,
    match: int | None,
    player: str | None,
    wait: float,
    sleep: Callable[[float], object],
) -> Iterator[Event]:
    """What has happened since event `after`. If nothing has, wait so many seconds for it."""
    if match is not None:
        current(store, match)
    while True:
        settle(store)
        last, found = events.last_id(store), False
        for event in events.between(store, after, last, match, player):
            found = True
            yield event
        if found or wait <= 0:
            return
        sleep(min(POLL, wait))
        after, wait = max(after, last), wait - POLL


def last_event(store: Store) -> int:
    return events.last_id(store)


def standings(store: Store, times: range = range(LARGEST)) -> dict[str, Record]:
    settle(store)
    return rate(results.between_people(store, times))


def stats_of(store: Store, name: str) -> Stats:
    record = standings(store).get(name, Record())
    played = results.of_player(store, name)
    return stats(name, record, played, ladder(store, name), daily_stats(store, name))


def recent_solves(store: Store, name: str) -> Counter[int]:
    """How many of the player's latest boards, of any kind, were solved in each number of moves."""
    return Counter(results.recent_solves(store, name))


def ladder(store: Store, name: str) -> int:
    """The highest strength of the computer that the player has beaten, or 0."""
    return results.highest_beaten(store, name)


def all_matches(store: Store) -> Iterator[View]:
    """Oldest first, as an onlooker sees them."""
    settle(store)
    pages = export.match_numbers(store)
    return (
        view(match, ONLOOKER, clock()) for match in each_current(store, pages, skip_damaged=True)
    )


def all_moves(store: Store) -> Iterator[tuple[int, Event]]:
    store.connect()  # so that a bad file is refused before anything is printed
    return export.moves(store)
