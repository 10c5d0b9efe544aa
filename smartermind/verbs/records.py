"""The verbs that look at a player's record."""

from functools import cache

from smartermind.game.names import read_person
from smartermind.game.notation import read_days
from smartermind.render import data, lists, match
from smartermind.render.stats import as_json, as_text
from smartermind.service import records
from smartermind.service.player import Player
from smartermind.solver.means import HARD_MEANS
from smartermind.store.file import Store
from smartermind.verbs.playing import match_of
from smartermind.verbs.request import Answer, Request, Verbs


def stats(player: Player, request: Request) -> Answer:
    name = read_person(request.words[0]) if request.words else player.name
    found = cache(lambda: records.stats_of(player.store, name))
    return Answer(lambda: as_json(found()), lambda style: as_text(found(), HARD_MEANS, style))


def share(player: Player, request: Request) -> Answer:
    text = match.to_share(player.closed_board(match_of(player, request)))
    return Answer(lambda: {"text": text}, lambda _: text)


def standings(store: Store, request: Request, you: str = "") -> Answer:
    """It needs no player, so it also works for an account that has no name."""
    times = read_days(request.listing.since, request.listing.until)
    rated = cache(lambda: records.standings(store, times))
    return Answer(
        lambda: data.standings(rated()),
        lambda style: lists.standings(rated(), style, request.most_rows, you),
    )


VERBS: Verbs = {
    "stats": stats,
    "share": share,
    "standings": lambda player, request: standings(player.store, request, player.name),
}
