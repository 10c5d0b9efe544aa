"""Several matches at once. A damaged one is passed over."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from smartermind.game.match import DAY, RUNNING, State
from smartermind.game.views import Listing, View
from smartermind.service import choosing
from smartermind.service.changes import clock, each_current
from smartermind.service.player import Player
from smartermind.store import search

MOST_RANKED = 500  # running matches of one player that are put in order of urgency
RECENT = 3 * DAY
MOST_RECENT = 10  # results


def newest_first(player: Player, wanted: Listing) -> tuple[list[View], bool]:
    """Your matches and the open challenges, or everyone's matches, and whether there are more."""
    ended, waiting, limit, everyone, *_ = wanted
    player.catch_up_with_leagues()
    states = tuple(State) if ended and not waiting else RUNNING
    if everyone and not waiting:
        pages = search.of_everyone(player.store, ended)
    else:
        pages = search.of_player(player.store, player.name, states, with_open=not waiting)
    views = (
        view
        for view in _views(player, pages)
        if view.state in (states if view.yours or everyone else [State.PENDING])
        and (view.waits_for_you or not waiting)
    )
    return _first(views, limit)


def inbox(player: Player, wanted: Listing) -> tuple[list[View], bool]:
    """Your running matches by urgency, then those that have ended, then the open challenges."""
    store, running = player.store, by_urgency(player, wanted.limit)
    if wanted.waiting:
        return _first((view for view in running if view.waits_for_you), wanted.limit)
    if wanted.ended:
        ended = _views(
            player, search.of_player(store, player.name, (State.FINISHED, State.CANCELLED))
        )
    else:
        ended = (
            view
            for view in _views(player, [search.last_finished(store, player.name, MOST_RECENT)])
            if view.finished_at and view.finished_at >= clock() - RECENT
        )
    open_challenges = (
        view
        for view in _views(player, search.of_player(store, player.name, (), with_open=True))
        if view.state is State.PENDING and not view.yours
    )
    return _first(chain(running, ended, open_challenges), wanted.limit)


def by_urgency(player: Player, enough: int = MOST_RANKED) -> list[View]:
    """Your running matches. Those that wait for you come first, and of them the first due.

    It stops loading once more than `enough` wait for you.
    """
    player.catch_up_with_leagues()
    numbers = search.most_urgent(player.store, player.name, max(enough, MOST_RANKED))
    running, waiting = [], 0
    for view in _views(player, search.in_pages(numbers)):
        if view.state in RUNNING:
            running.append(view)
            waiting += view.waits_for_you
        if waiting > enough:
            break
    return sorted(running, key=lambda view: (not view.waits_for_you, view.due_at, view.id))


def only_running(player: Player) -> View | None:
    """Your one running match, if you have any. It refuses if there are several."""
    match = choosing.only(player.store, player.name, "play", lambda match: match.state in RUNNING)
    return player.view(match) if match else None


def _views(player: Player, pages: Iterable[Sequence[int]]) -> Iterator[View]:
    return map(player.view, each_current(player.store, pages, skip_damaged=True))


def _first(views: Iterator[View], limit: int) -> tuple[list[View], bool]:
    return list(islice(views, limit)), next(views, None) is not None
