"""The verbs that play a match."""

from smartermind.errors import Refusal, Why
from smartermind.game.notation import is_number, read_number, split_match
from smartermind.game.settings import PEGS, read_level, read_settings
from smartermind.game.views import View
from smartermind.service import challenges
from smartermind.service.player import Code, Player
from smartermind.verbs.request import Answer, Request, Verbs, show_match

ASK = "-"  # typed in place of a code


def new(player: Player, request: Request) -> Answer:
    opponent = request.words[0] if request.words else None
    settings = read_settings(request.pegs, request.colors, request.repeats)
    level, code = read_level(request.level), code_of(request)
    return _after_code(player, challenges.new(player, opponent, settings, level, code, request.key))


def rematch(player: Player, request: Request) -> Answer:
    return _after_code(
        player, challenges.rematch(player, match_of(player, request), code_of(request))
    )


def accept(player: Player, request: Request) -> Answer:
    return _after_code(player, player.accept(match_of(player, request), code_of(request)))


def decline(player: Player, request: Request) -> Answer:
    return show_match(player.decline(match_of(player, request)))


def setcode(player: Player, request: Request) -> Answer:
    number, typed = _split(player, request)
    if typed is None and request.ask_code:
        typed = ASK
    return _after_code(player, player.set_code(number, code_of(request._replace(code=typed)) or ""))


def guess(player: Player, request: Request) -> Answer:
    number, typed = _split(player, request)
    return show_match(player.guess(number, typed or "", request.move))


def status(player: Player, request: Request) -> Answer:
    return show_match(player.status(match_of(player, request)))


def giveup(player: Player, request: Request) -> Answer:
    return show_match(player.give_up(match_of(player, request), request.confirm))


def match_of(player: Player, request: Request) -> int | None:
    """The match that a request's words name, or else the one that it is about."""
    return _split(player, request)[0]


def code_of(request: Request) -> Code | None:
    if request.code != ASK:
        return request.code
    if not request.ask_code:
        raise Refusal(Why.NOT_ALLOWED, 'A code cannot be asked for here: write it, or "random".')
    return request.ask_code()


def _after_code(player: Player, view: View) -> Answer:
    """The answer of a verb that may have set a code."""
    answer = show_match(view)
    if other := player.same_code_in(view):
        return answer._replace(
            warning=f"Warning: you use the same code against {view.rival} in match {other}. "
            "If they solve or give up either match, they will know it."
        )
    return answer


def _split(player: Player, request: Request) -> tuple[int | None, str | None]:
    """The match, and the pegs if any were typed."""
    words = request.words
    if not words:
        number, typed = None, None
    elif request.verb == "guess" or (request.verb == "setcode" and not _is_match(player, request)):
        number, typed = split_match(words)
    else:
        number, typed = read_number(words[0]), None
    return request.about if number is None else number, typed


def _is_match(player: Player, request: Request) -> bool:
    """A lone number is a match if it is too short for a code, or if the player is in that match."""
    word, *more = request.words
    if more or not is_number(word):
        return False
    return len(word) < PEGS[0] or (int(word[0]) != 0 and player.plays_in(read_number(word) or 0))


VERBS: Verbs = {
    verb.__name__: verb for verb in (new, rematch, accept, decline, setcode, guess, status, giveup)
}
