"""A player's private notes on a match or a puzzle.

Saving applies only the difference between `before` and `after`, so two windows on one game keep
each other's marks and words.
"""

from smartermind.errors import Refusal, Why
from smartermind.game import checks
from smartermind.game.coach.notes import Notes, is_text
from smartermind.game.puzzles.puzzle import PuzzleView
from smartermind.service.loading import current
from smartermind.service.player import Player
from smartermind.store import coach as stored

LONGEST = 200  # characters


def load(player: Player, number: int) -> Notes:
    return stored.notes_of_match(player.store, player.name, number)


def save(player: Player, number: int, before: Notes, after: Notes) -> None:
    _check_note_text(before, after)
    with player.store.write():
        checks.check_player(current(player.store, number), player.name)
        notes = load(player, number).with_change(before, after)
        stored.save_match_notes(player.store, player.name, number, notes)


def load_for_puzzle(player: Player, view: PuzzleView) -> Notes:
    return stored.notes_of_puzzle(player.store, view)


def save_for_puzzle(player: Player, view: PuzzleView, before: Notes, after: Notes) -> None:
    _check_note_text(before, after)
    player.store.create()
    with player.store.write():
        notes = load_for_puzzle(player, view).with_change(before, after)
        stored.save_puzzle_notes(player.store, view, notes)


def _check_note_text(before: Notes, after: Notes) -> None:
    if len(after.text) > max(LONGEST, len(before.text)):  # Two windows' notes may add up to more.
        raise Refusal(Why.USAGE, f"A note has at most {LONGEST} characters: shorten it.")
    if not all(map(is_text, after.text)):
        raise Refusal(Why.USAGE, "A note is one line of text: leave out its control characters.")
