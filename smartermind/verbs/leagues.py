"""The verbs of a league. The first word of each request is the league's name."""

from smartermind.game.league.facts import GAMES, LeagueKind
from smartermind.game.league.view import LeagueView
from smartermind.game.settings import read_settings, read_size
from smartermind.render import league
from smartermind.service import leagues
from smartermind.service.player import Player
from smartermind.verbs.request import Answer, Request, Verbs


def league_verb(player: Player, request: Request) -> Answer:
    if request.verb == "league list":
        views = list(leagues.everything(player.store))
        return Answer(
            lambda: {"leagues": list(map(league.outline, views))},
            lambda style: league.listing(views, style),
        )
    view = _act(player, request)
    return Answer(
        lambda: league.as_json(view), lambda style: league.as_text(view, player.name, style)
    )


def _act(player: Player, request: Request) -> LeagueView:
    name, *more = request.words
    match request.verb.removeprefix("league "):
        case "new":
            kind = LeagueKind.KNOCKOUT if request.knockout else LeagueKind.ROUND_ROBIN
            settings = read_settings(request.pegs, request.colors, request.repeats)
            return leagues.new(player, name, kind, settings, read_size(request.games, GAMES))
        case "join":
            return leagues.join(player, name)
        case "leave":
            return leagues.leave(player, name, more[0] if more else None)
        case "start":
            return leagues.start(player, name)
        case "cancel":
            return leagues.cancel(player, name)
    return leagues.show(player, name)


VERBS: Verbs = {"league": league_verb}
