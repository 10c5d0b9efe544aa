"""One player's record: against each opponent, and in each size of game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from smartermind.game.match import BoardState, Result
from smartermind.game.puzzle import DailyStats
from smartermind.game.settings import Settings
from smartermind.game.standings import Record


class Played(NamedTuple):
    """What anyone may know of one player's part in a match."""

    settings: Settings
    rival: str
    strength: int | None
    result: Result | None
    closed_as: BoardState | None
    moves: int


class HeadToHead(NamedTuple):
    name: str
    strength: int | None
    wins: int
    draws: int
    losses: int


class SizeStats(NamedTuple):
    settings: Settings
    boards: int
    """Those that are closed and have a move."""
    solves: list[int]
    """The moves that each solved board took, oldest first."""


class Stats(NamedTuple):
    name: str
    record: Record
    opponents: list[HeadToHead]
    """In the order in which they were first met."""
    sizes: list[SizeStats]
    ladder: int
    """The highest strength of the computer that they have beaten, or 0."""
    daily: DailyStats


def stats(
    name: str, record: Record, matches: Sequence[Played], ladder: int, daily: DailyStats
) -> Stats:
    """The most played sizes come first."""
    winners: dict[tuple[str, int | None], Counter[str | None]] = defaultdict(Counter)
    boards: dict[Settings, list[Played]] = defaultdict(list)
    for match in matches:
        if match.result:
            winners[match.rival, match.strength][match.result.winner] += 1
        if match.closed_as and match.moves:
            boards[match.settings].append(match)
    opponents = [
        HeadToHead(rival, strength, won[name], won[None], won[rival])
        for (rival, strength), won in winners.items()
    ]
    sizes = [
        SizeStats(
            settings, len(closed), [b.moves for b in closed if b.closed_as == BoardState.SOLVED]
        )
        for settings, closed in sorted(boards.items(), key=lambda entry: -len(entry[1]))
    ]
    return Stats(name, record, opponents, sizes, ladder, daily)
