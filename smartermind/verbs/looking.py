"""The verbs that only look."""

from functools import cache

from smartermind.render import data, lists, match
from smartermind.service import practice, records
from smartermind.service.player import Player
from smartermind.store.file import Store
from smartermind.verbs.playing import match_of
from smartermind.verbs.request import Answer, Request


def list_matches(player: Player, request: Request) -> Answer:
    views, more = player.listing(request.listing)
    waiting = request.listing.waiting
    return Answer(
        lambda: {"matches": list(map(data.match, views)), "more": more},
        lambda style: lists.matches(views, more, style) if views or not waiting else "",
    )


def hint(player: Player, request: Request) -> Answer:
    guess, possible = practice.hint(player, match_of(player, request))
    return Answer(
        lambda: {"guess": data.colors(guess), "possible": possible},
        lambda style: match.hint(guess, possible, style),
    )


def review(player: Player, request: Request) -> Answer:
    from smartermind.render.review import as_json, as_text

    view = practice.match_to_review(player, match_of(player, request))
    verdicts = cache(lambda: practice.review(view, request.progress))
    return Answer(
        lambda: as_json(view, verdicts()), lambda style: as_text(view, verdicts(), style), view
    )


def standings(store: Store, request: Request, you: str = "") -> Answer:
    """It needs no player, so it also works for an account that has no name."""
    rated = records.standings(store)
    return Answer(
        lambda: data.standings(rated),
        lambda style: lists.standings(rated, style, request.most_rows, you),
    )
