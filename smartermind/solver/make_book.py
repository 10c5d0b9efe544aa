"""Computes book.json: every game's first guess, and the second guesses of the small games.

Run it with `make book` after a change to the search.
"""

import json
from collections.abc import Iterator

import numpy as np

from smartermind.game.pegs import Pegs, spell
from smartermind.game.settings import ALL_SETTINGS, Settings
from smartermind.solver.computer import BOOK, position
from smartermind.solver.search import SMALL_GAME, best_guess
from smartermind.solver.space import Codes, Space

WHOLE_TREE = 20_000  # up to this many secrets, an opening is judged by playing them all


def compute(settings: Settings) -> dict[str, str]:
    space = Space(settings)
    judge = _total_moves if len(space.secrets) <= WHOLE_TREE else _bits_after_two_moves
    opening = min(_openings(settings.pegs), key=lambda guess: judge(space, guess, space.secrets))
    book = {position([]): spell(opening)}
    if space.size <= SMALL_GAME:
        for move, codes in space.parts(opening, space.secrets):
            book[position([move])] = spell(_reply(space, codes, played=1))
    return book


def _openings(pegs: int, color: int = 0, longest: int = 3) -> Iterator[Pegs]:
    """First guesses differ only in how often they repeat colors: RGBY, RRGB, RRGG, RRRG."""
    if not pegs:
        yield ()
    for run in range(1, min(pegs, longest) + 1):
        for rest in _openings(pegs - run, color + 1, run):
            yield (color,) * run + rest


def _reply(space: Space, codes: Codes, played: int) -> Pegs:
    """A booked guess is searched to the end, however long that takes."""
    if played == 1 and space.size <= SMALL_GAME:
        return space.pegs(best_guess(space, codes, played, look_ahead=len(codes)))
    return space.pegs(best_guess(space, codes, played))


def _total_moves(space: Space, guess: Pegs, codes: Codes, played: int = 1) -> float:
    return len(codes) + sum(
        _total_moves(space, _reply(space, part, played), part, played + 1)
        for _, part in space.parts(guess, codes)
    )


def _bits_after_two_moves(space: Space, guess: Pegs, codes: Codes) -> float:
    return sum(
        len(rest) * float(np.log2(len(rest)))
        for _, part in space.parts(guess, codes)
        for _, rest in space.parts(_reply(space, part, played=1), part)
    )


if __name__ == "__main__":
    chapters = {settings.label: compute(settings) for settings in ALL_SETTINGS}
    BOOK.write_text(json.dumps(chapters, indent=1) + "\n")
