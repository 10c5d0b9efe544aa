"""The verbs that only look."""

from functools import cache, partial

from smartermind.game.names import read_person
from smartermind.game.notation import read_days
from smartermind.render import data, lists, match
from smartermind.render.layout import lines
from smartermind.render.style import Style
from smartermind.service import practice, records
from smartermind.service.lists import inbox, newest_first
from smartermind.service.player import Player
from smartermind.store.file import Store
from smartermind.verbs.playing import match_of
from smartermind.verbs.request import Answer, Request


def list_matches(player: Player, request: Request) -> Answer:
    """Text is an inbox, in order of urgency. JSON is always newest first."""
    wanted = request.listing
    for_people = cache(partial(newest_first if wanted.everyone else inbox, player, wanted))

    def as_json() -> data.Json:
        views, more = newest_first(player, wanted)
        return {"matches": list(map(data.match, views)), "more": more}

    def as_text(style: Style) -> str:
        views, more = for_people()
        return lists.matches(views, more, style, wanted) if views or not wanted.waiting else ""

    return Answer(as_json, as_text)


def news(player: Player, request: Request) -> Answer:
    from smartermind.render.news import sentences
    from smartermind.service.news import mark_read, unread

    found = unread(player)
    new = sentences(found.matches, found.includes, found.announcements)
    return Answer(
        lambda: {"news": [{"match": match, "text": text} for match, text in new]},
        lambda _: lines(*(text for _, text in new)),
        after_showing=lambda: mark_read(player, found),
    )


def stats(player: Player, request: Request) -> Answer:
    from smartermind.render.stats import as_json, as_text
    from smartermind.solver.means import HARD_MEANS

    name = read_person(request.words[0]) if request.words else player.name
    found = cache(lambda: records.stats_of(player.store, name))
    return Answer(lambda: as_json(found()), lambda style: as_text(found(), HARD_MEANS, style))


def share(player: Player, request: Request) -> Answer:
    text = match.to_share(player.closed_board(match_of(player, request)))
    return Answer(lambda: {"text": text}, lambda _: text)


def hint(player: Player, request: Request) -> Answer:
    guess, possible = practice.hint(player, match_of(player, request))
    return Answer(
        lambda: {"guess": data.colors(guess), "possible": possible},
        lambda style: match.hint(guess, possible, style),
    )


def review(player: Player, request: Request) -> Answer:
    from smartermind.render.review import as_json, as_text

    view, verdicts = practice.review(player, match_of(player, request), request.progress)
    return Answer(
        lambda: as_json(view, verdicts()), lambda style: as_text(view, verdicts(), style), view
    )


def standings(store: Store, request: Request, you: str = "") -> Answer:
    """It needs no player, so it also works for an account that has no name."""
    times = read_days(request.listing.since, request.listing.until)
    rated = cache(lambda: records.standings(store, times))
    return Answer(
        lambda: data.standings(rated()),
        lambda style: lists.standings(rated(), style, request.most_rows, you),
    )
