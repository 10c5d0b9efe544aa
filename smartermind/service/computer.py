"""The computer's turn, which follows each move of its opponent."""

from smartermind.errors import Refusal, Unusable
from smartermind.game import agenda, rules
from smartermind.game.match import Match
from smartermind.game.names import COMPUTER
from smartermind.service.changes import Act, change, settle
from smartermind.service.clock import clock
from smartermind.store import matches
from smartermind.store.file import Store


def let_computer_move(store: Store, match: Match) -> Match:
    """Play the computer's due moves and return the match. Under the write lock, play none."""
    while agenda.computer_must_move(match) and not store.locked:
        try:
            match = change(store, match.id, _choose_computer_move(match))
        except Unusable:  # The move stays owed, and the next command to load the match makes it.
            break
        except Refusal:  # Time ran out, or another process moved first.
            match = settle(store, matches.load(store, match.id), clock())
    return match


def _choose_computer_move(match: Match) -> Act:
    from smartermind.solver.computer import choose

    assert match.computer
    strength, seed = match.computer.strength, match.computer.seed
    moves, theirs = match.moves(COMPUTER), match.moves(match.challenger)
    is_last_chance = len(theirs) == len(moves) + 1 and theirs[-1].solves
    pegs = choose(strength, match.settings, moves, seed, must_solve=is_last_chance)
    return lambda match, now: rules.guess(match, COMPUTER, now, pegs, number=len(moves) + 1)
