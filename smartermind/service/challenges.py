"""Starting a match: a new challenge, or a rematch."""

from smartermind.errors import Refusal, Why
from smartermind.game import checks, rules
from smartermind.game.match import Match, State
from smartermind.game.names import COMPUTER, check_not_former, read_name
from smartermind.game.notation import Which
from smartermind.game.pegs import Choice
from smartermind.game.settings import NORMAL, Settings, check_settings
from smartermind.game.views import View
from smartermind.service import chance, choosing
from smartermind.service.changes import change
from smartermind.service.clock import clock, real_time
from smartermind.service.loading import current
from smartermind.service.player import Code, Player
from smartermind.store import matches, search

MOST_PENDING = 100
LONGEST_KEY = 200


def new(
    player: Player,
    opponent: str | None,
    settings: Settings,
    strength: int | None = None,
    code: Code | None = None,
    key: str | None = None,
    at_one_keyboard: bool = False,
) -> View:
    """Challenge `opponent`, or anyone if None. A repeat with the same `key` makes no new match."""
    store, stored_key = player.store, None if key is None else _encode_key(key)
    opponent = None if opponent is None else check_not_former(read_name(opponent))
    if opponent == COMPUTER:
        strength = strength or NORMAL
    elif strength:
        raise Refusal(
            Why.BAD_SETTINGS,
            "Only the computer has a level.",
            "To race it",
            f"new computer --level {strength}",
        )
    draft = chance.draft(check_settings(settings), player.name, opponent, strength)
    checks.check_not_against_self(draft)
    choice = None if code is None else player.read_code(draft, code, rules.challenge)
    store.create()
    with store.write():
        earlier = stored_key and search.by_key(store, player.name, stored_key)
        if not earlier:
            return player.view(_save_challenge(player, draft, choice, stored_key, at_one_keyboard))
    match = current(store, earlier)
    if (match.invited, match.settings, match.strength) != (opponent, settings, strength):
        raise Refusal(
            Why.NOT_ALLOWED,
            f"That key made match {match.id}, with another opponent or other settings: "
            "use a new key.",
        )
    return player.view(match)


def rematch(player: Player, which: Which, code: Code | None) -> View:
    """Challenge a past rival again. If one such challenge is pending, accept or return that."""
    store, name = player.store, player.name
    last = player.choose_newest(which, lambda match: match.result, "decided match")
    checks.check_player(last, name)
    if not last.result:
        problem = f"Match {last.id} has no result, so there is no rematch."
        raise checks.see_status(Why.WRONG_STATE, problem, last)
    rival, settings = check_not_former(last.rival(name)), last.settings
    draft = chance.draft(settings, name, rival, last.strength)
    choice = None if code is None else player.read_code(draft, code, rules.challenge)

    def accept_and_set_code(match: Match, now: int) -> Match:
        now = real_time(now)
        if match.challenger != name:
            match = rules.accept(match, name, now, None)
        if choice and not match.code(name):
            match = rules.set_code(match, name, now, choice)
        return match

    with store.write():
        theirs = search.pending(store, rival, name, settings, clock())
        if pending := theirs or search.pending(store, name, rival, settings, clock()):
            return player.view(change(store, pending, accept_and_set_code))
        at_one_keyboard = matches.is_at_one_keyboard(store, last.id)
        return player.view(_save_challenge(player, draft, choice, None, at_one_keyboard))


def pending_to(player: Player, opponent: str, settings: Settings) -> int | None:
    return search.pending(player.store, player.name, opponent, settings, clock())


def also_pending(player: Player, view: View) -> View | None:
    between = choosing.mine(player.store, player.name, [State.PENDING], view.rival)
    others = (match for match in between if match.state is State.PENDING and match.id != view.id)
    return next(map(player.view, others), None) if view.rival else None


def rematch_on_offer(player: Player, view: View) -> int | None:
    """Return the number of the rival's challenge that a rematch would accept, if there is one."""
    if not (view.result and view.yours and view.rival):
        return None
    return search.pending(player.store, view.rival, player.name, view.settings, clock())


def _save_challenge(
    player: Player, draft: Match, code: Choice | None, key: bytes | None, at_one_keyboard: bool
) -> Match:
    store = player.store
    if not draft.strength and search.count_pending(store, player.name, clock()) >= MOST_PENDING:
        raise Refusal(
            Why.LIMIT,
            f"You have {MOST_PENDING} pending challenges, which is the most.",
            "Withdraw one",
            "decline MATCH",
        )
    match = rules.challenge(draft, real_time(clock()), code)
    return matches.add(store, match, key, at_one_keyboard)


def _encode_key(key: str) -> bytes:
    if not 1 <= len(key) <= LONGEST_KEY:
        raise Refusal(Why.USAGE, f"--key takes 1 to {LONGEST_KEY} characters.")
    return key.encode(errors="surrogatepass")  # an argument need not be valid UTF-8
