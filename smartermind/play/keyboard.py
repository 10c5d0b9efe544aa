"""Two at one keyboard. Only a match that was begun that way, or its rematch, is handed over."""

from smartermind.game.match import State
from smartermind.game.views import View
from smartermind.service.mail.settings import plays_by_mail
from smartermind.service.player import Player
from smartermind.store import matches


def other_player(player: Player, view: View) -> Player | None:
    """Return the opponent, if they are at this keyboard. On a shared table nobody ever is."""
    store, rival = player.store, view.yours and view.rival
    is_marked = store.personal and matches.is_at_one_keyboard(store, view.id)
    return Player(store, rival) if rival and is_marked and not plays_by_mail(store, rival) else None


def accept_for_both(player: Player, view: View) -> View:
    """Accept a challenge for its opponent, if at this keyboard. Return the player's new view."""
    if view.state is State.PENDING and (other := other_player(player, view)):
        other.accept(view.id, None)
    return player.status(view.id)
