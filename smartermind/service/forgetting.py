"""Forgetting someone who has left. Their past results still count, under another name."""

from collections.abc import Callable
from itertools import count

from smartermind.errors import Refusal, Why
from smartermind.game.league.facts import LeagueState
from smartermind.game.match import RUNNING, State
from smartermind.service import leagues, puzzles
from smartermind.service.changes import each_current
from smartermind.service.mail_settings import load_mail_settings
from smartermind.service.player import Player
from smartermind.store import forgetting, mail, players, search
from smartermind.store import puzzles as stored_puzzles
from smartermind.store.file import Store


def is_in_the_file(store: Store, name: str) -> bool:
    settings = load_mail_settings(store)
    is_allowed = bool(settings and "@" in name and name in settings.allowed)
    return is_allowed or forgetting.holds(store, name)


def forget(store: Store, name: str, remove_keys: Callable[[], object]) -> str:
    """Returns the new name. A run that is killed can be repeated, since each ends with VACUUM."""
    try:
        if not is_in_the_file(store, name):  # No other is suggested: a wrong one is lost for good.
            raise Refusal(
                Why.BAD_NAME,
                f"The file does not hold the name {name}. If it is not forgotten already, check "
                "its spelling: a player by mail goes by their whole address.",
            )
        remove_keys()  # Once the file has forgotten the name, a second run would not come here.
        with store.write():
            return _forget(Player(store, name))
    finally:
        forgetting.vacuum(store)


def _forget(player: Player) -> str:
    store, name = player.store, player.name
    if settings := load_mail_settings(store):
        others = [entry for entry in settings.allowed if entry != name or "@" not in name]
        mail.save_settings(store, settings.address, others)
    # Leagues come first, or the result of a board that is given up would bring another match.
    for league in forgetting.leagues_of(store, name):
        _withdraw_from(player, league)
    _end_matches(player)
    puzzles.daily(player, with_par=False)  # which records a timeout that is due
    forgetting.close_puzzles(store, name)
    names = (f"former-{number}" for number in count(1))
    new_name = next(free for free in names if not forgetting.holds(store, free))
    forgetting.erase(store, name, new_name)
    players.rename(store, name, new_name)
    stored_puzzles.rename(store, name, new_name)
    return new_name


def _withdraw_from(player: Player, name: str) -> None:
    league = leagues.show(player, name).league
    if league.state is LeagueState.OPEN and league.organizer == player.name:
        leagues.cancel(player, name)
    elif player.name in league.players and not league.has_ended:
        leagues.leave(player, name, None)


def _end_matches(player: Player) -> None:
    pages = list(search.of_player(player.store, player.name, RUNNING))
    for match in list(each_current(player.store, pages)):
        if match.state is State.PENDING:
            player.decline(match.id)
        elif player.name in match.still_playing:
            player.give_up(match.id)
