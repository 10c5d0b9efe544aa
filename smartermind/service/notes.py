"""A player's private notes on a match."""

from smartermind.errors import Refusal, Why
from smartermind.game import checks
from smartermind.game.views import Notes
from smartermind.service.changes import current
from smartermind.service.player import Player
from smartermind.store import players

LONGEST = 200  # characters


def load(player: Player, number: int) -> Notes:
    return players.notes(player.store, player.name, number)


def save(player: Player, number: int, notes: Notes) -> None:
    checks.check_player(current(player.store, number), player.name)
    if len(notes.text) > LONGEST:
        raise Refusal(Why.USAGE, f"A note has at most {LONGEST} characters: shorten it.")
    if not notes.text.isprintable():
        raise Refusal(Why.USAGE, "A note is one line of text: leave out its control characters.")
    players.set_notes(player.store, player.name, number, notes)
