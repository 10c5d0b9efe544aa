"""Every verb, by the name that players type."""

from collections.abc import Callable

from smartermind.service.player import Player
from smartermind.verbs import looking, playing
from smartermind.verbs.request import Answer, Request

VERBS: dict[str, Callable[[Player, Request], Answer]] = {
    "new": playing.new,
    "rematch": playing.rematch,
    "accept": playing.accept,
    "decline": playing.decline,
    "setcode": playing.setcode,
    "guess": playing.guess,
    "status": playing.status,
    "giveup": playing.giveup,
    "list": looking.list_matches,
    "news": looking.news,
    "stats": looking.stats,
    "share": looking.share,
    "hint": looking.hint,
    "review": looking.review,
    "standings": lambda player, request: looking.standings(player.store, request, player.name),
}


def run(player: Player, request: Request) -> Answer:
    if request.verb.startswith("league "):
        from smartermind.verbs import leagues  # here, so that no other verb pays to load them

        return leagues.run(player, request)
    return VERBS[request.verb](player, request)
