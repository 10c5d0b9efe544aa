"""Two at one keyboard. Whoever plays on a personal file is at it, unless they play by mail."""

from smartermind.game.match import State
from smartermind.game.views import View
from smartermind.service.mail.settings import plays_by_mail
from smartermind.service.player import Player
from smartermind.store.file import Store


def is_here(store: Store, person: str) -> bool:
    return store.personal and not plays_by_mail(store, person)


def other_player(player: Player, view: View) -> Player | None:
    """The opponent, if both players are people at this keyboard."""
    if not (view.yours and view.rival) or view.strength:
        return None
    are_here = all(is_here(player.store, side.name) for side in view.sides)
    return Player(player.store, view.rival) if are_here else None


def accept_for_both(player: Player, view: View) -> View:
    """Start a challenge of the player's at once, if its opponent is at this keyboard."""
    if view.state is State.PENDING and (other := other_player(player, view)):
        other.accept(view.id, None)
    return player.status(view.id)
