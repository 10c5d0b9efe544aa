"""A player's private notes on a match or a puzzle."""

from smartermind.errors import Refusal, Why
from smartermind.game import checks
from smartermind.game.notes import Notes
from smartermind.game.puzzle import PuzzleView
from smartermind.service.changes import current
from smartermind.service.player import Player
from smartermind.store import notes as stored

LONGEST = 200  # characters


def load(player: Player, number: int) -> Notes:
    return stored.of_match(player.store, player.name, number)


def save(player: Player, number: int, notes: Notes) -> None:
    with player.store.write():
        checks.check_player(current(player.store, number), player.name)
        stored.save_for_match(player.store, player.name, number, _checked(notes))


def load_for_puzzle(player: Player, view: PuzzleView) -> Notes:
    return stored.of_puzzle(player.store, view.id)


def save_for_puzzle(player: Player, view: PuzzleView, notes: Notes) -> None:
    stored.save_for_puzzle(player.store, player.name, view.id, _checked(notes))


def _checked(notes: Notes) -> Notes:
    if len(notes.text) > LONGEST:
        raise Refusal(Why.USAGE, f"A note has at most {LONGEST} characters: shorten it.")
    if not notes.text.isprintable():
        raise Refusal(Why.USAGE, "A note is one line of text: leave out its control characters.")
    return notes
