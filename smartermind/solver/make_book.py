"""Compute book.json: every game's first guess, and later ones where planning beats a live move.

Run it with `make book` after a change to the search. To compute only some chapters, name them:

    python -m smartermind.solver.make_book '4x8 repeats' 4x10
"""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from smartermind.game.match import Move
from smartermind.game.pegs import Pegs, spell
from smartermind.game.settings import ALL_SETTINGS, Settings
from smartermind.solver.computer import BOOK, position
from smartermind.solver.planner import Planner, Widths
from smartermind.solver.search import best_guess
from smartermind.solver.space import Codes, Space

Chapter = dict[str, str]
"""One game's guesses, by position."""

# The games that are planned to the end. The others get only a first guess.
PLANNED = {
    Settings(4, 6, True): Widths(16, 16, 16),
    Settings(4, 7, True): Widths(12, 48, 48),
    Settings(4, 8, True): Widths(8, 64, 200),
    Settings(4, 9, True): Widths(2, 4, 24),
    Settings(4, 10, True): Widths(2, 4, 24),
    Settings(5, 6, True): Widths(2, 2, 12),
    Settings(5, 7, True): Widths(2, 2, 12),
    Settings(5, 8, True): Widths(2, 2, 12),
    Settings(4, 6): Widths(12, 48, 48),
    Settings(4, 7): Widths(12, 200, 200, slack=20),
    Settings(4, 8): Widths(12, 48, 48),
    Settings(4, 9): Widths(4, 16, 64),
    Settings(4, 10): Widths(4, 16, 64),
    Settings(5, 6): Widths(4, 8, 24),
    Settings(5, 7): Widths(2, 4, 24),
    Settings(5, 8): Widths(2, 3, 12),
    Settings(6, 6): Widths(2, 4, 12),
}
TRIAL = Widths(2, 3, 8)  # enough to tell the openings of a game with four pegs apart
WHOLE_TREE = 20_000  # up to this many secrets, an opening is judged by playing them all


def compute(settings: Settings) -> Chapter:
    space = Space(settings)
    opening = _best_opening(space)
    if settings not in PLANNED:
        return {position([]): spell(opening)}
    return _follow(space, Planner(space, PLANNED[settings]), [], opening, space.secrets)[1]


def _follow(
    space: Space, planner: Planner, moves: list[Move], guess: Pegs, codes: Codes
) -> tuple[int, Chapter]:
    """Return the total moves to solve `codes` from this guess on, and the book entries needed."""
    cost, chapter = len(codes), {position(moves): spell(guess)}
    for move, part in space.parts(guess, codes):
        part_cost, entries = _improve(space, planner, [*moves, move], part)
        cost += part_cost
        chapter |= entries
    return cost, chapter


def _improve(
    space: Space, planner: Planner, moves: list[Move], codes: Codes
) -> tuple[int, Chapter]:
    """Return the total moves to solve `codes`, and the book entries that achieve that total."""
    live, planned = _live_guess(space, codes, len(moves)), space.pegs(planner.guess(codes))
    # A second guess is always booked, which saves playing out the largest parts.
    if len(moves) > 1 and live != planned:
        live_cost = _total_moves(space, live, codes, len(moves) + 1)
        if live_cost <= planner.cost(codes):
            return live_cost, {}
    cost, chapter = _follow(space, planner, moves, planned, codes)
    if live == planned:
        del chapter[position(moves)]
    return cost, chapter


def _best_opening(space: Space) -> Pegs:
    openings = _openings(space.settings.pegs)
    if space.settings.pegs == 4:
        planner = Planner(space, TRIAL)
        return min(
            openings, key=lambda guess: planner.cost_with(space.number(guess), space.secrets)
        )
    judge = _total_moves if len(space.secrets) <= WHOLE_TREE else _bits_left_after_two_moves
    return min(openings, key=lambda guess: judge(space, guess, space.secrets))


def _openings(pegs: int, color: int = 0, longest: int = 3) -> Iterator[Pegs]:
    """Yield one first guess for each pattern of repeated colors: RGBY, RRGB, RRGG, RRRG."""
    if not pegs:
        yield ()
    for run in range(1, min(pegs, longest) + 1):
        for rest in _openings(pegs - run, color + 1, run):
            yield (color,) * run + rest


def _live_guess(space: Space, codes: Codes, played: int) -> Pegs:
    return space.pegs(best_guess(space, codes, played))


def _total_moves(space: Space, guess: Pegs, codes: Codes, played: int = 1) -> int:
    """Sum the moves to solve each code from this guess (move `played`) on, using `best_guess`."""
    return len(codes) + sum(
        _total_moves(space, _live_guess(space, part, played), part, played + 1)
        for _, part in space.parts(guess, codes)
    )


def _bits_left_after_two_moves(space: Space, guess: Pegs, codes: Codes) -> float:
    return sum(
        len(rest) * float(np.log2(len(rest)))
        for _, part in space.parts(guess, codes)
        for _, rest in space.parts(_live_guess(space, part, played=1), part)
    )


def main(labels: list[str]) -> None:
    by_label = {settings.label: settings for settings in ALL_SETTINGS}
    games = [by_label[label] for label in labels] or ALL_SETTINGS
    with ProcessPoolExecutor() as pool:
        for settings, chapter in zip(games, pool.map(compute, games), strict=True):
            book = json.loads(BOOK.read_text()) | {settings.label: chapter}
            BOOK.write_text(json.dumps(book, indent=1) + "\n")
            print(f"{settings.label}: {len(chapter)} positions", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
