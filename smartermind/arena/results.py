"""What the games add up to: each bot's record, and the races between them."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from math import sqrt
from operator import sub
from typing import NamedTuple

from smartermind.arena.games import FaultKind, Game
from smartermind.arena.plan import Bot, Plan
from smartermind.game.match import UNSOLVED


class Record:
    """One bot's games. It keeps a byte of each, and only the two that a report shows."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.lengths = bytearray()
        self.faults: Counter[FaultKind] = Counter()
        self.first_fault: tuple[int, Game] | None = None
        """With the game's number, from 1, like `worst_game`."""
        self.worst_game: tuple[int, Game] | None = None
        """The first of the longest, among the games that were played with no fault."""
        self.unplayed = 0
        self.seconds = 0.0

    def add(self, game: Game) -> None:
        self.lengths.append(game.length)
        numbered = len(self.lengths), game
        if game.fault:
            self.faults[game.fault.kind] += 1
            self.first_fault = self.first_fault or numbered
        elif not game.guesses:
            self.unplayed += 1
        elif not self.worst_game or self.lengths[-1] > self.worst_game[1].length:
            self.worst_game = numbered

    @property
    def total(self) -> int:
        return sum(self.lengths)

    @property
    def mean(self) -> float:
        return self.total / len(self.lengths)

    @property
    def error(self) -> float | None:
        return standard_error(Counter(self.lengths))

    @property
    def worst(self) -> int:
        return max(self.lengths)

    @property
    def solved(self) -> int:
        return len(self.lengths) - self.lengths.count(UNSOLVED)


class Race(NamedTuple):
    """Two bots compared code by code, from the first one's side."""

    bots: tuple[str, str]
    wins: int
    draws: int
    losses: int
    gap: float
    """The first's mean less the second's."""
    gap_error: float | None


class Results(NamedTuple):
    plan: Plan
    records: list[Record]
    """In the plan's order."""

    @property
    def ranking(self) -> list[Record]:
        return sorted(self.records, key=lambda record: record.total)

    @property
    def races(self) -> list[Race]:
        return [_race(*pair) for pair in combinations(self.records, 2)]

    @property
    def failures(self) -> list[Record]:
        """The programs that --max-mean does not let pass."""
        limit = self.plan.max_mean
        return [
            record
            for record in self.records
            if limit is not None and record.bot.command and (record.faults or record.mean > limit)
        ]


def standard_error(counts: Mapping[int, int]) -> float | None:
    """Of the mean of values that each came up so many times. One value alone has none.

    >>> standard_error({3: 1, 5: 1}), standard_error({4: 1})
    (1.0, None)
    """
    size = sum(counts.values())
    mean = sum(value * times for value, times in counts.items()) / size
    squares = sum((value - mean) ** 2 * times for value, times in counts.items())
    return sqrt(squares / (size - 1) / size) if size > 1 else None


def _race(first: Record, second: Record) -> Race:
    """As in a match, fewer moves win, and two unsolved boards are a draw."""
    gaps = Counter(map(sub, first.lengths, second.lengths))
    return Race(
        bots=(first.bot.name, second.bot.name),
        wins=sum(times for gap, times in gaps.items() if gap < 0),
        draws=gaps[0],
        losses=sum(times for gap, times in gaps.items() if gap > 0),
        gap=(first.total - second.total) / gaps.total(),
        gap_error=standard_error(gaps),
    )
