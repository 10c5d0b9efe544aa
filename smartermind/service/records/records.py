"""What the table has recorded: its events, the standings, and each player's record."""

from collections import Counter
from collections.abc import Callable, Iterator

from smartermind.game.match import BoardState, Kind
from smartermind.game.notation import LARGEST
from smartermind.game.records.standings import Record, rate
from smartermind.game.records.stats import Stats, against_each, by_size
from smartermind.game.settings import Settings
from smartermind.game.views import ONLOOKER, Event, View, view
from smartermind.service.clock import clock
from smartermind.service.loading import current, each_current
from smartermind.service.puzzles import daily_stats
from smartermind.service.upkeep import settle
from smartermind.store import puzzles, search
from smartermind.store.file import Store
from smartermind.store.records import events, export, results

POLL = 0.2  # seconds between looks for a new event


def follow(
    store: Store,
    after: int,
    match: int | None,
    player: str | None,
    wait: float,
    sleep: Callable[[float], object],
) -> Iterator[Event]:
    """Yield the events above id `after`, except restores, of `match` and `player` if given.

    If there are none, wait up to `wait` seconds for some.
    """
    if match is not None:
        current(store, match)  # which refuses an unknown match
    while True:
        settle(store)
        last, found = search.last_event(store), False
        for event in events.between(store, after, last, match, player):
            if event.kind is not Kind.RESTORED:  # Scripts know a fixed list of kinds.
                found = True
                yield event
        if found or wait <= 0:
            return
        sleep(min(POLL, wait))
        after, wait = max(after, last), wait - POLL


def last_event(store: Store) -> int:
    return events.last_id_ever(store)


def standings(store: Store, times: range = range(LARGEST)) -> dict[str, Record]:
    settle(store)
    return rate(results.between_people(store, times))


def stats_of(store: Store, name: str) -> Stats:
    record = standings(store).get(name, Record())
    played = results.of_player(store, name)
    highest = max(beaten(store, name).values(), default=0)
    opponents, solo = against_each(name, played), by_size(puzzles.closed_solos(store, name))
    return Stats(name, record, opponents, by_size(played), highest, daily_stats(store, name), solo)


def rating_change(store: Store, view: View) -> tuple[float, float]:
    """Return the viewer's rating before and after a rated match."""
    so_far = list(results.between_people(store, range(LARGEST), last_match=view.id))
    before, after = (rate(part).get(view.you, Record()).rating for part in (so_far[:-1], so_far))
    return before, after


def recent_solves(store: Store, name: str) -> Counter[int]:
    """Count the player's latest solved boards, of any kind, by their number of moves."""
    return Counter(results.recent_solves(store, name))


def solo_solves(store: Store, name: str) -> Counter[int]:
    """Count the player's solved solo boards by their number of moves, leaving out replays."""
    solos = puzzles.closed_solos(store, name)
    return Counter(solo.moves for solo in solos if solo.closed_as == BoardState.SOLVED)


def beaten(store: Store, name: str) -> dict[Settings, int]:
    return results.beaten(store, name)


def last_size(store: Store, name: str) -> Settings:
    """Return the size of the match or solo that the player last played, ignoring daily codes."""
    solo = puzzles.last_solo_with_a_move(store, name)
    games = [solo and (solo.moves[-1].at, solo.settings), results.last_played(store, name)]
    return max(filter(None, games), key=lambda game: game[0], default=(0, Settings()))[1]


def has_finished_a_game(store: Store, name: str) -> bool:
    return results.has_closed_a_board(store, name)


def all_matches(store: Store) -> Iterator[View]:
    """Yield all undamaged matches, oldest first, as an onlooker sees them."""
    settle(store)
    matches = each_current(store, export.match_numbers(store), skip_damaged=True)
    return (view(match, ONLOOKER, clock()) for match in matches)


def all_moves(store: Store) -> Iterator[tuple[int, Event]]:
    store.connect()  # so that a bad file is refused before anything is printed
    return export.moves(store)
