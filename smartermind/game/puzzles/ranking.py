"""Who is ahead at the daily code, over some dates."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from smartermind.game.match import BoardState
from smartermind.game.puzzles.puzzle import Score

USUAL_DAYS = 7


class Ranked(NamedTuple):
    name: str
    points: int
    played: int
    solved: int
    mean: float | None
    """The mean number of moves on the solved boards."""


class Ranking(NamedTuple):
    since: date
    until: date
    players: list[Ranked]


def rank(scores: Iterable[Score]) -> list[Ranked]:
    """Rank players with a closed board by points. A solve earns 10 minus its moves, at least 1."""
    boards = defaultdict(list)
    for score in scores:
        if score.board is not BoardState.PLAYING:
            boards[score.name].append(score)
    ranked = []
    for name, closed in boards.items():
        solves = [score.moves for score in closed if score.board is BoardState.SOLVED]
        points = sum(max(10 - moves, 1) for moves in solves)
        mean = round(sum(solves) / len(solves), 2) if solves else None
        ranked.append(Ranked(name, points, len(closed), len(solves), mean))
    return sorted(ranked, key=lambda player: (-player.points, player.name))
