"""The verbs that say what waits for a player, and what has happened."""

from functools import cache, partial

from smartermind.render import data, lists
from smartermind.render.layout import lines
from smartermind.render.style import Style
from smartermind.service.lists import inbox, newest_first
from smartermind.service.player import Player
from smartermind.verbs.request import Answer, Request, Verbs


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
    new = sentences(
        found.matches,
        found.includes,
        [news for news in found.announcements if news.at >= found.since],
    )
    return Answer(
        lambda: {"news": [{"match": match, "text": text} for match, text in new]},
        lambda _: lines(*(text for _, text in new)),
        after_showing=lambda: mark_read(player, found),
    )


VERBS: Verbs = {"list": list_matches, "news": news}
