"""Waiting until a match needs the player, or has a result."""

from collections.abc import Callable, Iterator

from smartermind.game.agenda import Step
from smartermind.game.match import RUNNING, State
from smartermind.game.notation import Which
from smartermind.game.views import View
from smartermind.service.changes import catch_up_with_leagues
from smartermind.service.clock import clock
from smartermind.service.loading import each_current
from smartermind.service.player import Player
from smartermind.store import search

POLL = 0.5  # seconds between looks at the file


def wait(
    player: Player,
    which: Which,
    on_start: Callable[[list[View]], object],
    sleep: Callable[[float], object],
) -> View:
    """Wait until a match ends or needs the player, and return it.

    If there is anything to wait for, `on_start` is first given the matches that are watched.
    """
    looks = _poll_all_matches(player) if which is None else _poll_one_match(player, which)
    views = next(looks)
    if not _worth_waking_for(views):
        on_start(views)
    while not (found := _worth_waking_for(views)):
        sleep(POLL)
        views = next(looks)
    return found


def _worth_waking_for(views: list[View]) -> View | None:
    """Pick a decided or cancelled match, or else the soonest due that the viewer can act in."""
    to_act_in = (view for view in views if view.next not in (None, Step.WAIT))
    most_urgent = min(to_act_in, key=lambda view: view.due_at or 0, default=None)
    return next(filter(_is_over, views), most_urgent)


def _is_over(view: View) -> bool:
    return bool(view.result) or view.state is State.CANCELLED


def _poll_one_match(player: Player, which: Which) -> Iterator[list[View]]:
    view = player.status(which)
    while True:
        yield [view]
        view = player.status(view.id)


def _poll_all_matches(player: Player) -> Iterator[list[View]]:
    """Yield, at each look, the player's undecided matches and any that has just ended."""
    store, name = player.store, player.name
    views: list[View] = []
    last_event = None
    while True:
        catch_up_with_leagues(store, name)
        seen, last_event = last_event, search.last_event(store)
        # The matches are loaded again only after a new event, or once one of them is due.
        if seen != last_event or search.due_of_player(store, name, "due_at", clock()):
            watched = {view.id for view in views}
            running = (number for page in search.of_player(store, name, RUNNING) for number in page)
            pages = search.in_pages(sorted({*watched, *running}))
            found = map(player.view, each_current(store, pages, skip_damaged=True))
            views = [view for view in found if view.id in watched or not _is_over(view)]
        yield views
