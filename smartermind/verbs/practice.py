"""The verbs that think with the solver."""

from smartermind.render import data, match
from smartermind.render.review import as_json, as_text
from smartermind.service import practice
from smartermind.service.player import Player
from smartermind.verbs.playing import match_of
from smartermind.verbs.request import Answer, Request, Verbs


def hint(player: Player, request: Request) -> Answer:
    guess, possible = practice.hint(player, match_of(player, request))
    return Answer(
        lambda: {"guess": data.colors(guess), "possible": possible},
        lambda style: match.hint(guess, possible, style),
    )


def review(player: Player, request: Request) -> Answer:
    view, verdicts = practice.review(player, match_of(player, request), request.progress)
    return Answer(
        lambda: as_json(view, verdicts()), lambda style: as_text(view, verdicts(), style), view
    )


VERBS: Verbs = {"hint": hint, "review": review}
