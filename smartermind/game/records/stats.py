"""One player's record: against each opponent, and in each size of game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from smartermind.game.match import BoardState
from smartermind.game.puzzles.puzzle import DailyStats
from smartermind.game.records.standings import Played, Record
from smartermind.game.settings import Settings


class HeadToHead(NamedTuple):
    name: str
    strength: int | None
    wins: int
    draws: int
    losses: int


class SizeStats(NamedTuple):
    settings: Settings
    boards: int
    """The number of closed boards that have at least one move."""
    solves: list[int]
    """The moves that each solved board took, oldest first."""


class Stats(NamedTuple):
    name: str
    record: Record
    opponents: list[HeadToHead]
    """The record against each opponent, in the order in which they were first met."""
    sizes: list[SizeStats]
    ladder: int
    """The highest strength of the computer that the player has beaten, or 0."""
    daily: DailyStats
    solo: list[SizeStats]


def against_each(name: str, matches: Sequence[Played]) -> list[HeadToHead]:
    winners: dict[tuple[str, int | None], Counter[str | None]] = defaultdict(Counter)
    for match in matches:
        if match.result:
            winners[match.rival, match.strength][match.result.winner] += 1
    return [
        HeadToHead(rival, strength, won[name], won[None], won[rival])
        for (rival, strength), won in winners.items()
    ]


def by_size(games: Sequence[Played]) -> list[SizeStats]:
    """Tally the closed boards with at least one move, for each size of game, most played first."""
    boards: dict[Settings, list[Played]] = defaultdict(list)
    for game in games:
        if game.closed_as and game.moves:
            boards[game.settings].append(game)
    return [
        SizeStats(
            settings, len(closed), [b.moves for b in closed if b.closed_as == BoardState.SOLVED]
        )
        for settings, closed in sorted(boards.items(), key=lambda entry: -len(entry[1]))
    ]
